"""Where a short code or a pasted link leads."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from app.refusal import RefusalError
from app.web import addresses, bodies, codes
from app.web.context import site
from app.web.limits import address_of
from app.web.pages.page import READ
from app.web.pages.trouble import refused
from app.web.problems import answer

router = APIRouter()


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


async def _room_or_tournament(request: Request, path: str) -> str:
    """Their ids look alike."""
    try:
        found = await site(request).tournaments.ledger.get(path.removeprefix("/r/"))
    except RefusalError as refusal:
        if refusal.code != "no_such_tournament":
            raise
        return path
    return f"/t/{found.id}"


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
        path = await _room_or_tournament(request, path)
    return answer({"path": path})
