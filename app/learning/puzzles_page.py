"""A game's puzzles. Their script plays them through `/api/puzzles`."""

from fastapi import APIRouter, Request, Response

from app.learning.puzzles.collection import puzzles_of
from app.platform.pages.error_pages import not_found
from app.platform.pages.page import READ, Page
from engine.registry import GAMES

router = APIRouter()
_PAGE = Page("exercise.html", "learning/puzzles/puzzles.page.js", texts=("coach", "puzzles"))


@router.api_route("/puzzles/{game}", methods=READ)
@router.api_route("/puzzles/{game}/{puzzle}", methods=READ)
async def puzzles_page(request: Request, game: str) -> Response:
    """With no puzzle named, the script opens that of the reader's own day."""
    puzzle = request.path_params.get("puzzle", "").lower()
    if game not in GAMES or (puzzle and puzzle not in puzzles_of(game)):
        return not_found(request)
    named = puzzle and {key: puzzles_of(game)[puzzle][key] for key in ("id", "grade", "theme")}
    data = {"game": game, "puzzle": named}
    return _PAGE.render(request, game=game, data=data, heading="puzzles.title", private=False)
