"""What a table can choose about each game."""

from fastapi import APIRouter, Response

from app.refusal import require
from app.web.problems import answer
from engine.registry import GAMES, describe

router = APIRouter(prefix="/api/rules", tags=["rules"])


@router.get("/{game}")
async def rules(game: str) -> Response:
    """The board, the options and the presets."""
    name = game.strip().lower()
    require(name in GAMES, "not_found", f"The games are {', '.join(GAMES)}.")
    return answer(describe(name))
