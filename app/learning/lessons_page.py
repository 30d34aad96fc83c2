"""A game's lessons. Their script plays them through `/api/practice`."""

from fastapi import APIRouter, Request, Response

from app.platform.pages.error_pages import not_found
from app.platform.pages.page import READ, Page
from engine.registry import COURSES

router = APIRouter()
_PAGE = Page(
    "learn.html", "learning/lessons/lessons.page.js", texts=("learn", "terms", "room", "home")
)


@router.api_route("/learn/{game}", methods=READ)
async def lessons_page(request: Request, game: str) -> Response:
    if game not in COURSES:
        return not_found(request)
    lessons = [lesson.name for lesson in COURSES[game].lessons]
    return _PAGE.render(request, game=game, data={"game": game, "lessons": lessons})
