"""Finished games."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.platform.http.limits import address_of
from app.platform.http.long_requests import packed_answer
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import site
from app.replays import records, responses, talk
from app.replays.reviews import Reviews
from app.rooms.live.registry import Registry
from app.rooms.web import identity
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


@router.get("/talk")
@returns(responses.Talk)
async def game_talk(
    request: Request, room: str, number: int, person: str | None = None
) -> Response:
    """The game's messages that the asker may read, each with its ply."""
    live = await counted_room(request, room)
    who, result = (
        await identity.claimed(live.room, request, person),
        records.result_of(live.room, number),
    )
    # Each asker's differs, so none is kept, and a long game counts as many requests.
    cost = min((result.last - result.first) // 100, 1000)
    site(request).limits.requests.spend(address_of(request), cost)
    logs = site(request)[Registry].store.logs
    bodies = await logs.entries(live.room.id, result.first - 1, result.last)
    found = await asyncio.to_thread(
        talk.talk, live.room, result, bodies, who.person if who else None
    )
    return answer({"talk": found})


@router.get("/analysis", responses={202: {"description": "It is being computed"}})
@returns(responses.Analysis, accepted=responses.Progress)
async def analysis(request: Request, room: str, number: int) -> Response:
    """Chances of winning, turning points and mistakes."""
    live = await counted_room(request, room)
    found = await site(request)[Reviews].analysis(live.room, number, address_of(request))
    return answer(found, 200 if isinstance(found, str) else 202)
