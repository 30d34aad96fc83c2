"""A page's address that was typed or pasted loosely leads to the page."""

from urllib.parse import quote

from starlette.responses import RedirectResponse
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from app.platform.http import addresses

_FOR_PROGRAMS = ("/api/", "/static/", "/ws/")


def _is_routed(scope: Scope) -> bool:
    return any(route.matches(scope)[0] is Match.FULL for route in scope["app"].router.routes)


class LooseAddresses:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        typed = scope.get("method") in ("GET", "HEAD") and len(scope["path"]) <= addresses.MAX_TYPED
        if typed and not scope["path"].startswith(_FOR_PROGRAMS):
            path, _, strayed = addresses.clean(scope["path"]).partition("#")[0].partition("?")
            if path.startswith("/j/"):  # It redirects by itself.
                scope = {**scope, "path": path}
            elif path != scope["path"] and _is_routed({**scope, "path": path}):
                query = "&".join(filter(None, (strayed, scope["query_string"].decode("latin-1"))))
                # With no scheme, so that HTTPS stays.
                app = RedirectResponse(quote(path) + (query and f"?{query}"))
        await app(scope, receive, send)
