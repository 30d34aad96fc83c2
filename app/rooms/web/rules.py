"""What a table can choose about each game."""

from fastapi import APIRouter, Request, Response

from app.platform.http import bodies
from app.platform.http.openapi import returns
from app.platform.http.problems import answer, problem
from app.platform.refusal import RefusalError, require
from app.rooms.web import responses
from engine.core.options import BadBoardError
from engine.registry import GAMES, describe, with_board_file

router = APIRouter(prefix="/api/rules", tags=["rules"])
_A_FILE = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}


def _named(game: str) -> str:
    name = game.strip().lower()
    require(name in GAMES, "not_found", f"The games are {', '.join(GAMES)}.")
    return name


@router.get("/{game}")
@returns(responses.Rules)
async def rules(game: str) -> Response:
    """The built-in boards, the options and the presets."""
    return answer(describe(_named(game)))


@router.post("/{game}/board", openapi_extra=_A_FILE)
@returns(responses.BoardFile)
async def read_board(request: Request, game: str) -> Response:
    """Reads a board's file as it was saved. `file` is its plain form, for `rules.board`."""
    name = _named(game)
    require("board" in GAMES[name].house_rules, "not_found", "This game has only one board.")
    try:
        played = with_board_file(name, await bodies.content(request))
    except BadBoardError as error:
        return problem(RefusalError("bad_rules", str(error)), fault=error.fault)
    return answer({"file": played.options["board"], "board": played.board()})
