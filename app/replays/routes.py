"""Finished games."""

from fastapi import APIRouter, Request, Response

from app.platform.http.limits import address_of
from app.platform.http.long_requests import packed_answer
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import site
from app.replays import responses
from app.replays.reviews import Reviews
from app.rooms.web.routes import counted_room

router = APIRouter(prefix="/api/rooms/{room}/games/{number}", tags=["finished games"])


@router.get("")
@returns(responses.GameRecord)
async def record(request: Request, room: str, number: int) -> Response:
    """The record, with the secret of its dice."""
    live = await counted_room(request, room)
    work = site(request)[Reviews].record(live.room, number, address_of(request))
    return await packed_answer(request, work)


@router.get("/frames")
@returns(responses.Frames)
async def frames(request: Request, room: str, number: int) -> Response:
    """The state and the events after each entry of the record."""
    live = await counted_room(request, room)
    work = site(request)[Reviews].frames(live.room, number, address_of(request))
    return await packed_answer(request, work)


@router.get("/analysis", responses={202: {"description": "It is being computed"}})
@returns(responses.Analysis, accepted=responses.Progress)
async def analysis(request: Request, room: str, number: int) -> Response:
    """Chances of winning, turning points and mistakes."""
    live = await counted_room(request, room)
    found = await site(request)[Reviews].analysis(live.room, number, address_of(request))
    return answer(found, 200 if isinstance(found, str) else 202)
