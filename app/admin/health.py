"""For whoever runs the server."""

import hmac
import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from app.platform import metrics
from app.platform.http.answers import Echo, Health
from app.platform.http.network import is_loopback
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import RefusalError, UnavailableError
from app.platform.site import site
from app.rooms.live.registry import Registry

router = APIRouter(tags=["operations"])
_ADDED_BY_PROXIES = ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")


@router.get("/healthz", responses={503: {"description": "The database is away"}})
@router.head("/healthz", include_in_schema=False)
@returns(Health)
async def health(request: Request) -> Response:
    """200 if the database answers now, and took the latest heartbeat."""
    registry = site(request)[Registry]
    await registry.store.directory.due(0, 1)
    if not registry.clock.reliable:
        raise UnavailableError
    return answer({"status": "ok"})


@router.get("/api/echo")
@returns(Echo)
async def echo(request: Request) -> Response:
    """How the server sees this request, for `tablee doctor`."""
    forwarded = request.headers.get("x-forwarded-for", "").rpartition(",")[2].strip()
    client = request.client.host if request.client else ""
    url, mail = site(request).base_url(request), bool(site(request).settings.smtp_url)
    return answer({"url": url, "client": client, "forwarded": forwarded, "mail": mail})


def _is_from_this_machine(request: Request) -> bool:
    """A proxy on this machine connects from the loopback too, on anyone's behalf."""
    return (
        request.client is not None
        and is_loopback(request.client.host)
        and is_loopback(re.sub(r":[0-9]+$", "", request.headers.get("host", "")))
        and not any(name in request.headers for name in _ADDED_BY_PROXIES)
    )


def _has_token(request: Request) -> bool:
    token = site(request).settings.metrics_token
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if not token or scheme.lower() != "bearer":
        return False
    return hmac.compare_digest(given.strip().encode("latin-1"), token.encode())


@router.get("/metrics", response_class=PlainTextResponse)
async def report(request: Request) -> Response:
    """Prometheus text, for this machine or for the bearer of `TABLEE_METRICS_TOKEN`."""
    if not _is_from_this_machine(request) and not _has_token(request):
        raise RefusalError("not_found", "There is no such route.")
    metrics.ROOMS.set(len(site(request)[Registry].loaded))
    return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)
