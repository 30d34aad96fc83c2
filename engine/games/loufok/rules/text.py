"""A state of Loufok as a text board."""

from typing import TYPE_CHECKING

from engine.core.text_grid import grid
from engine.games.loufok.rules.board import FILES, RANKS, ROW, SIDES

if TYPE_CHECKING:
    from engine.games.loufok.rules.state import LoufokState


def as_text(state: "LoufokState") -> str:
    """`S1` is south's Loufok 1, in lower case while it is blocked. No card is shown."""
    cells = {}
    for piece, square in enumerate(state.pieces):
        name = f"{SIDES[piece // FILES][0]}{piece % FILES + 1}"
        cells[square] = name if piece in state.blocked else name.upper()
    rows = grid(FILES, RANKS, lambda x, y: cells.get(ROW * y + x, "."))
    if state.winner is not None:
        status = f"winner: {state.winner} ({state.reason})"
    else:
        status = f"{state.turn} to {state.phase}" + (f", {state.left} left" if state.left else "")
    return "\n".join((*rows, status))
