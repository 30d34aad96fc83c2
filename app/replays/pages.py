"""A finished game's pages. The server writes their heading and link preview."""

import re
from typing import Any

from fastapi import APIRouter, Request, Response

from app.platform.http.language import catalogue_for
from app.platform.http.limits import address_of
from app.platform.http.long_requests import while_asked
from app.platform.http.problems import problem
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.platform.site import site
from app.replays import records
from app.replays.card.words import words_of
from app.replays.reviews import Reviews
from app.rooms.model.room import Result, Room
from app.rooms.views import shown
from app.rooms.web.routes import counted_room
from engine.bots.situation import LEVELS
from engine.game import Json

router = APIRouter()
_PAGE = Page(
    "replay.html",
    "replays/replay.page.js",
    texts=("replay", "coach", "house", "terms", "home", "chat"),
)
_AGAIN = Page("exercise.html", "replays/try-again.page.js", texts=("replay", "coach"))
_NO_REPLAY = Page("trouble.html")
_NUMBER = re.compile("[0-9]{1,9}")


@router.api_route("/r/{room}/games/{number}", methods=READ)
async def replay_page(request: Request, room: str, number: str) -> Response:
    return await _of_game(_PAGE, request, room, number)


@router.api_route("/r/{room}/games/{number}/again", methods=READ)
async def again_page(request: Request, room: str, number: str) -> Response:
    return await _of_game(_AGAIN, request, room, number, heading="coach.again.title", private=True)


@router.api_route("/r/{room}/games/{number}/card.png", methods=READ)
async def card(request: Request, room: str, number: str) -> Response:
    try:
        found = (await counted_room(request, room)).room
        result = _result(found, number)
        words = words_of(found, result, catalogue_for(request))
        work = site(request)[Reviews].card(found, result.number, words, address_of(request))
        picture = await while_asked(request, work)
    except RefusalError as refusal:
        return problem(refusal)
    # No cache may keep it: its room may close, and its names may be erased.
    return Response(picture, headers={"Cache-Control": "no-store"}, media_type="image/png")


def _result(room: Room, number: str) -> Result:
    return records.result_of(room, int(number) if _NUMBER.fullmatch(number) else 0)


async def _of_game(page: Page, request: Request, room: str, number: str, **more: Any) -> Response:
    try:
        found = (await counted_room(request, room)).room
    except RefusalError as refusal:
        return refused(request, refusal)
    try:
        result = _result(found, number)
    except RefusalError as refusal:
        status = 409 if refusal.code == "not_over" else 404
        return _NO_REPLAY.render(request, status=status, trouble=refusal.code, room=found.id)
    catalogue = catalogue_for(request)
    seated = shown.players_of(found, result)
    players = {seat: who.plain() for seat, who in seated.items()}
    names = {seat: catalogue.name(who, seat) for seat, who in seated.items()}
    about: Json = {"room": found.id, "number": result.number}
    return page.render(
        request,
        game=result.game,
        data={**about, "game": result.game, "players": players, "levels": LEVELS}
        | {"overruled": result.overruled},
        winners=[names[seat] for seat in result.verdict.winners],
        names=names,
        corrected=result.verdict.corrected,
        unplayed=len(result.verdict.endings) == len(names),
        **about,
        **more,
    )
