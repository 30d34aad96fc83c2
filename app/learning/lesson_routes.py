"""Lessons. The server keeps nothing: each request brings the actions so far."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from app.learning import responses
from app.platform.http import bodies
from app.platform.http.limits import address_of
from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import RefusalError
from app.platform.site import site
from app.rooms.model.setup import game_named
from engine.game import IllegalActionError
from engine.registry import COURSES, taught
from engine.teaching.lessons import Practice

MAX_ACTIONS = 8

router = APIRouter(prefix="/api/practice", tags=["lessons"])


class Attempt(Struct):
    game: str
    lesson: str
    actions: Annotated[list[dict[str, Any]], Meta(max_length=MAX_ACTIONS)] = []


@router.post("", openapi_extra=bodies.documented(Attempt))
@returns(responses.Practice)
async def practise(request: Request) -> Response:
    """Play a lesson from its start, and show where the last action leaves it."""
    site(request).limits.requests.spend(address_of(request))
    body = await bodies.read(request, Attempt)
    game = game_named(body.game, "bad_request")
    lesson = next((each for each in COURSES[game.name].lessons if each.name == body.lesson), None)
    if lesson is None:
        raise RefusalError("not_found", "This game has no such lesson.")
    practice = Practice(taught(game.name), lesson)
    try:
        for action in body.actions:
            practice.play(action)
    except IllegalActionError:
        raise RefusalError("illegal", "One of these actions can't be played.") from None
    return answer(practice.view())
