"""The home page."""

from fastapi import APIRouter, Request, Response

from app.platform.pages.page import READ, Page
from engine.bots.situation import LEVELS
from engine.registry import COURSES

router = APIRouter()
_PAGE = Page("home.html", "home/home.page.js", texts=("home",))


@router.api_route("/", methods=READ)
async def home(request: Request) -> Response:
    lessons = {game: len(course.lessons) for game, course in COURSES.items()}
    return _PAGE.render(request, levels=LEVELS, data={"levels": LEVELS, "lessons": lessons})
