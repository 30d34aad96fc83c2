"""Refusals over HTTP, as RFC 9457 problems."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.routing import Match

from app.platform import metrics
from app.platform.http.limits import RateLimitedError
from app.platform.refusal import RefusalError

_STATUSES = {
    401: ("bad_token",),
    403: (
        "bad_origin",
        "bad_password",
        "blocked",
        "circle_closed",
        "not_allowed",
        "not_member",
        "not_host",
        "removed",
        "room_closed",
    ),
    404: (
        "no_such_circle",
        "no_such_code",
        "no_such_tournament",
        "no_such_game",
        "no_such_room",
        "not_found",
    ),
    405: ("method_not_allowed",),
    409: (
        "already_here",
        "limit_reached",
        "no_mail",
        "not_over",
        "not_ready",
        "round_open",
        "tournament_over",
        "not_your_turn",
        "room_full",
        "seat_taken",
    ),
    413: ("too_long",),
    426: ("no_websocket",),
    429: ("rate_limited",),
    503: ("unavailable",),
}
_SLASHED = re.compile(r"(/[\w.-]+)+/+")
_STATUS = {code: status for status, codes in _STATUSES.items() for code in codes}


class MalformedError(RefusalError):
    """A body that is not JSON at all."""


def answer(body: Any, status: int = 200) -> Response:
    """A JSON answer. Text and bytes are JSON already."""
    content = body if isinstance(body, str | bytes) else msgspec.json.encode(body)
    return Response(content, status, {"Cache-Control": "no-store"}, "application/json")


def problem(refusal: RefusalError, **more: object) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    status = 400 if isinstance(refusal, MalformedError) else _STATUS.get(refusal.code, 422)
    title = HTTPStatus(status).phrase
    fields = {"status": status, "code": refusal.code, "detail": refusal.detail}
    response = answer({"type": "about:blank", "title": title, **fields, **more}, status)
    response.headers["Content-Type"] = "application/problem+json"
    if isinstance(refusal, RateLimitedError):
        response.headers["Retry-After"] = str(refusal.retry_after)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _allowed(request: Request) -> str:
    """A path's methods are in several routes, and Starlette names only the first one's."""
    methods = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
    routes = request.app.router.routes
    scopes = {method: {**request.scope, "method": method} for method in methods}
    return ", ".join(
        m for m in methods if any(r.matches(scopes[m])[0] is Match.FULL for r in routes)
    )


def install(app: FastAPI, not_found: Callable[[Request], Response]) -> None:
    @app.exception_handler(RefusalError)
    async def refused(request: Request, refusal: RefusalError) -> Response:
        return problem(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        names = ", ".join(str(fault["loc"][-1]) for fault in error.errors())
        return problem(RefusalError("bad_request", f"This is not a valid {names}."))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            response = problem(RefusalError("method_not_allowed", "This route has other methods."))
            response.headers["Allow"] = _allowed(request)
            return response
        if request.scope["path"].startswith("/api/") and not request.scope["path"].endswith("/"):
            return problem(RefusalError("not_found", "There is no such route."))
        if _SLASHED.fullmatch(request.scope["path"]):  # With no scheme, so that HTTPS stays.
            return RedirectResponse(
                request.url.replace(
                    scheme="", netloc="", path=quote(request.scope["path"].rstrip("/"))
                )
            )
        return not_found(request)
