"""Headers on every answer, and no change on another site's behalf."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.platform.http.problems import problem
from app.platform.http.set_up_warnings import HOST_REWRITTEN
from app.platform.refusal import RefusalError, require
from app.platform.site import host_of, is_secure, site

_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_FOREIGN = (
    "This request came from another site, or a proxy rewrote its Host header. "
    "Whoever runs the server can set TABLEE_PUBLIC_URL."
)
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_HEADERS = [
    _NO_SNIFFING,
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=(), payment=()"),
]
_SECURE_HEADERS = [
    (b"strict-transport-security", b"max-age=31536000"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


def _is_foreign(connection: HTTPConnection) -> bool:
    """A page of another origin sent this. Programs send neither header."""
    origin = connection.headers.get("origin")
    if origin is None:
        return connection.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    origin, host = origin.lower(), host_of(connection)
    # A proxy that is not trusted may have taken HTTPS off on the way.
    own = [f"https://{host}"] if is_secure(connection) else [f"https://{host}", f"http://{host}"]
    foreign = origin not in (*own, connection.app.state.settings.public_url)
    if foreign and connection.headers.get("sec-fetch-site", "same-origin") == "same-origin":
        connection.app.state.warnings.give(HOST_REWRITTEN)
    return foreign


def _require_may_change(request: HTTPConnection) -> None:
    require(not _is_foreign(request), "bad_origin", _FOREIGN)
    for guard in site(request).guards:
        guard(request)


def _headers(connection: HTTPConnection, status: int) -> list[tuple[bytes, bytes]]:
    path = connection.scope["path"]
    if status == 200 and path.startswith("/static/") and not path.endswith(".svg"):
        return [_NO_SNIFFING]  # A policy does nothing on these, and a page loads dozens.
    secure, host = is_secure(connection), host_of(connection)
    # Older Safaris leave sockets out of 'self'. A policy can't name an IPv6 address.
    socket = "" if "[" in host else f"{'wss' if secure else 'ws'}://{host}"
    policy = (b"content-security-policy", _POLICY.format(socket=socket).encode())
    return [policy, *_HEADERS, *(_SECURE_HEADERS if secure else ())]


class Security:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(HTTPConnection(scope), receive, send)
        elif scope["type"] == "websocket" and _is_foreign(HTTPConnection(scope)):
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    async def _http(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = _headers(request, message["status"])
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        app = self._app
        try:
            if request.scope["method"] not in ("GET", "HEAD"):
                _require_may_change(request)
        except RefusalError as refusal:
            app = problem(refusal)
        await app(request.scope, receive, send_with_headers)
