"""A finished game's pages. The server writes their heading and link preview."""

import re
from typing import Any

from fastapi import APIRouter, Request, Response

from app.platform.http.language import catalogue_for
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.replays import records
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


async def _of_game(page: Page, request: Request, room: str, number: str, **more: Any) -> Response:
    try:
        found = (await counted_room(request, room)).room
    except RefusalError as refusal:
        return refused(request, refusal)
    try:
        result = records.result_of(found, int(number) if _NUMBER.fullmatch(number) else 0)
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
