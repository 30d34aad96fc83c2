"""Where a short code or a pasted link leads."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from app.invitations import codes
from app.invitations.sql import Codes
from app.platform.http import addresses, bodies
from app.platform.http.answers import Address
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ
from app.platform.refusal import RefusalError
from app.platform.site import site

router, api = APIRouter(), APIRouter(prefix="/api", tags=["rooms"])


class Pasted(Struct):
    text: str


@router.api_route("/j/{code}", methods=READ)
async def follow(request: Request, code: str) -> Response:
    try:
        return RedirectResponse(
            await codes.path_of(request, code), 302, {"Cache-Control": "no-store"}
        )
    except RefusalError as refusal:
        return refused(request, refusal)


@router.post("/api/destination")
async def destination(request: Request) -> Response:
    """For the Join box. A text may hold a private link, so it is not put in an address."""
    site(request).limits.requests.spend(address_of(request))
    path = addresses.find((await bodies.read(request, Pasted)).text)
    if path is None:
        raise RefusalError("not_a_link", "That is neither a code nor a link of this site.")
    if path.startswith("/j/"):
        path = await codes.path_of(request, path.removeprefix("/j/"))
    elif path.startswith("/r/"):
        for page_of in site(request)[Codes].other_pages:
            path = await page_of(path.removeprefix("/r/")) or path
    return answer({"path": path})


@api.get("/codes/{code}")
@returns(Address)
async def look_up(request: Request, code: str) -> Response:
    """The page that a short code stands for."""
    return answer({"url": site(request).base_url(request) + await codes.path_of(request, code)})
