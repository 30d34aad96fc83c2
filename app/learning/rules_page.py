"""A game's rules. The server writes the text, and the script draws the figures."""

from functools import cache

from fastapi import APIRouter, Request, Response

from app.platform.pages.error_pages import not_found
from app.platform.pages.page import READ, Page
from engine.game import Json
from engine.registry import COURSES, house_rules, taught
from engine.teaching.lessons import picture

router = APIRouter()
_PAGE = Page("rules.html", "learning/rules/rules.page.js")


@cache
def _scenes(game: str) -> Json:
    figures = (figure for chapter in COURSES[game].chapters for figure in chapter.figures)
    return {figure.name: picture(taught(game), figure) for figure in figures}


@router.api_route("/rules/{game}", methods=READ)
async def rules_page(request: Request, game: str) -> Response:
    if game not in COURSES:
        return not_found(request)
    data = {"game": game, "scenes": _scenes(game)}
    return _PAGE.render(
        request, game=game, data=data, chapters=COURSES[game].chapters, house=house_rules(game)
    )
