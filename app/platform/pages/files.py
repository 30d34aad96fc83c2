"""The routes of the assets, and of the few files that browsers expect at a fixed address."""

import json

from fastapi import APIRouter, Request, Response

from app.platform.http.language import catalogue_for
from app.platform.pages.assets import Asset, assets
from app.platform.pages.page import READ

router = APIRouter()
_FOR_EVER = "public, max-age=31536000, immutable"
_A_DAY = "public, max-age=86400"


@router.api_route("/static/{fingerprint}/{path:path}", methods=READ)
async def static(request: Request, fingerprint: str, path: str) -> Response:
    """Another release's address gets nothing, rather than a file that it wouldn't fit."""
    asset = assets().files.get(path)
    if asset is None or fingerprint != assets().fingerprint:
        return Response(status_code=404, headers={"Cache-Control": "no-store"})
    return asset.respond(request, _FOR_EVER)


@router.api_route("/favicon.ico", methods=READ)
async def favicon(request: Request) -> Response:
    return assets().files["img/favicon.ico"].respond(request, _A_DAY)


@router.api_route("/notifier.js", methods=READ)
async def notifier(request: Request) -> Response:
    """A service worker's reach is the folder of its address, so this one is at the root."""
    return assets().files["built/notices/service-worker.js"].respond(request, "no-cache")


@router.api_route("/robots.txt", methods=READ)
async def robots() -> Response:
    """Rooms stay open to the robots that make link previews; their pages say `noindex`."""
    return Response("User-agent: *\nDisallow: /api/\n", media_type="text/plain")


@router.api_route("/manifest.webmanifest", methods=READ)
async def manifest(request: Request, here: bool = False) -> Response:
    """With `here`, the app opens at the address from which it was installed."""
    catalogue = catalogue_for(request)
    content = {
        "name": "Tablée",
        "short_name": "Tablée",
        "description": catalogue.say("page.description"),
        "lang": catalogue.language,
        "id": "/",
        "scope": "/",
        **({} if here else {"start_url": "/"}),
        "display": "standalone",
        "background_color": "#f5ebda",
        "theme_color": "#f5ebda",
        "icons": [
            {
                "src": assets().url(f"img/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    body = json.dumps(content).encode()
    return Asset.text("application/manifest+json", body).respond(request, "no-cache")
