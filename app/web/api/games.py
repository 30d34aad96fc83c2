"""Finished games."""

from fastapi import APIRouter, Request, Response

from app.web.api.rooms import counted_room
from app.web.context import site
from app.web.limits import address_of
from app.web.problems import answer
from app.web.slow import packed_answer

router = APIRouter(prefix="/api/rooms/{room}/games/{number}", tags=["finished games"])


@router.get("")
async def record(request: Request, room: str, number: int) -> Response:
    """The record, with the secret of its dice."""
    live = await counted_room(request, room)
    work = site(request).reviews.record(live.room, number, address_of(request))
    return await packed_answer(request, work)


@router.get("/frames")
async def frames(request: Request, room: str, number: int) -> Response:
    """The state and the events after each entry of the record."""
    live = await counted_room(request, room)
    work = site(request).reviews.frames(live.room, number, address_of(request))
    return await packed_answer(request, work)


@router.get("/analysis", responses={202: {"description": "It is being computed"}})
async def analysis(request: Request, room: str, number: int) -> Response:
    """Chances of winning, turning points and mistakes."""
    live = await counted_room(request, room)
    found = await site(request).reviews.analysis(live.room, number, address_of(request))
    return answer(found, 200 if isinstance(found, str) else 202)
