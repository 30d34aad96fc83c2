"""For whoever runs the server."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from app import metrics
from app.refusal import UnavailableError
from app.web.context import site
from app.web.problems import answer

router = APIRouter(tags=["operations"])


@router.get("/healthz", responses={503: {"description": "The database is away"}})
@router.head("/healthz", include_in_schema=False)
async def health(request: Request) -> Response:
    """200 if the database answers now, and took the latest heartbeat."""
    registry = site(request).registry
    await registry.store.directory.due(0, 1)
    if not registry.clock.reliable:
        raise UnavailableError
    return answer({"status": "ok"})


@router.get("/api/echo")
async def echo(request: Request) -> Response:
    """How the server sees this request, for `tablee doctor`."""
    forwarded = request.headers.get("x-forwarded-for", "").rpartition(",")[2].strip()
    client = request.client.host if request.client else ""
    return answer(
        {"url": site(request).base_url(request), "client": client, "forwarded": forwarded}
    )


@router.get("/metrics", response_class=PlainTextResponse)
async def report(request: Request) -> Response:
    """Prometheus text."""
    metrics.ROOMS.set(len(site(request).registry.loaded))
    return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)
