"""The earlier steps of a game, which only a replay of its room's log can tell."""

from fastapi import APIRouter, Request, Response

from app.platform.http.limits import address_of
from app.platform.http.long_requests import packed_answer
from app.platform.http.openapi import returns
from app.platform.site import site
from app.replays import responses
from app.replays.reviews import Reviews
from app.rooms.web.routes import LAST, Before, counted_room

router = APIRouter(prefix="/api", tags=["rooms"])


@router.get("/rooms/{room}/log")
@returns(responses.Steps)
async def earlier_steps(request: Request, room: str, before: Before = LAST) -> Response:
    """The steps of the current game before a `ply`."""
    live = await counted_room(request, room)
    work = site(request)[Reviews].steps(live.room, before, address_of(request))
    return await packed_answer(request, work)
