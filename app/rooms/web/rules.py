"""What a table can choose about each game."""

from fastapi import APIRouter, Response

from app.platform.http.openapi import returns
from app.platform.http.problems import answer
from app.platform.refusal import require
from app.rooms.web import responses
from engine.registry import GAMES, describe

router = APIRouter(prefix="/api/rules", tags=["rules"])


@router.get("/{game}")
@returns(responses.Rules)
async def rules(game: str) -> Response:
    """The board, the options and the presets."""
    name = game.strip().lower()
    require(name in GAMES, "not_found", f"The games are {', '.join(GAMES)}.")
    return answer(describe(name))
