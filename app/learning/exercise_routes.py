"""Puzzles, and mistakes tried again. As in a lesson, each request brings the actions so far."""

from datetime import UTC, date, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.learning import responses
from app.learning.exercises import Exercises
from app.learning.puzzles import collection
from app.platform.http import bodies
from app.platform.http.limits import address_of
from app.platform.http.long_requests import while_asked
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.site import count, site
from app.rooms.web.routes import counted_room

MAX_ACTIONS = 16

router = APIRouter(prefix="/api", tags=["exercises"])


class Try(Struct):
    actions: Annotated[list[dict[str, Any]], Meta(max_length=MAX_ACTIONS)] = []
    reveal: bool = False


async def _tried(request: Request) -> Try:
    site(request).limits.exercises.spend(address_of(request))
    return await bodies.read(request, Try)


@router.get("/puzzles/{game}")
@returns(responses.Puzzles)
async def puzzles(request: Request, game: str, day: date | None = None) -> Response:
    """A game's puzzles to practise on, and that of a day, which is today in UTC unless given."""
    count(request)
    today = datetime.fromtimestamp(site(request).clock.wall() / 1000, UTC).date()
    listed = [
        responses.Listed(id=each["id"], grade=each["grade"], theme=each["theme"])
        for each in collection.on_offer(game, day or today)
    ]
    return answer(
        responses.Puzzles(daily=collection.of_the_day(game, day or today), puzzles=listed)
    )


@router.post("/puzzles/{game}/{puzzle}", openapi_extra=bodies.documented(Try))
@returns(responses.Exercise)
async def solve(request: Request, game: str, puzzle: str) -> Response:
    """Play a puzzle from its start. A whole move is judged."""
    body, found = await _tried(request), collection.puzzle_named(game, puzzle)
    work = site(request)[Exercises].puzzle(
        game, found, body.actions, body.reveal, address_of(request)
    )
    return answer(await while_asked(request, work))


@router.post("/rooms/{room}/games/{number}/retry/{frame}", openapi_extra=bodies.documented(Try))
@returns(responses.Exercise)
async def retry(request: Request, room: str, number: int, frame: int) -> Response:
    """Make again the choice that led to a frame of a finished game. A whole move is judged."""
    body, live = await _tried(request), await counted_room(request, room)
    work = site(request)[Exercises].retry(
        live.room, number, frame, body.actions, body.reveal, address_of(request)
    )
    return answer(await while_asked(request, work))
