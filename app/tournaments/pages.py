"""The pages of a tournament: making one, following one, and its shared screen."""

from fastapi import APIRouter, Request, Response

from app.platform.http.language import catalogue_for
from app.platform.pages.error_pages import refused
from app.platform.pages.page import READ, Page
from app.platform.refusal import RefusalError
from app.tournaments import routes

router = APIRouter()
_TEXTS = ("club", "house", "push", "tv")
_NEW = Page("tournament.html", "tournaments/new.page.js", _TEXTS)
_PAGE = Page("tournament.html", "tournaments/tournament.page.js", _TEXTS)
_SCREEN = Page("tv.html", "tournaments/tv.page.js", _TEXTS)


async def _render(page: Page, request: Request, name: str) -> Response:
    try:
        found = await routes.found(request, name)
    except RefusalError as refusal:
        return refused(request, refusal)
    data = {"tournament": found.id, "game": found.game}
    return page.render(
        request,
        game=found.game,
        data=data,
        title=found.title or catalogue_for(request).say("club.untitled"),
    )


@router.api_route("/t/new", methods=READ)
async def new_tournament(request: Request) -> Response:
    return _NEW.render(request, title=None)


@router.api_route("/t/{tournament}", methods=READ)
async def tournament_page(request: Request, tournament: str) -> Response:
    return await _render(_PAGE, request, tournament)


@router.api_route("/t/{tournament}/tv", methods=READ)
async def tournament_screen(request: Request, tournament: str) -> Response:
    return await _render(_SCREEN, request, tournament)
