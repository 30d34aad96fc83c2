"""A state of Groove as a text board."""

from typing import TYPE_CHECKING

from engine.core.text_grid import grid
from engine.games.groove.rules.board import (
    BOMBS,
    COLOURS,
    FINISH,
    NAMES,
    PAWNS,
    RESCUE,
    SIZE,
    TAKEN,
    XY,
)

if TYPE_CHECKING:
    from engine.games.groove.rules.state import GrooveState


def as_text(state: "GrooveState") -> str:
    """`G1` is green's pawn 1, `*` a bomb and `o` a free finish spot."""
    cells = dict.fromkeys(XY, ".") | {XY[bomb]: "*" for bomb in BOMBS}
    cells |= {XY[spot]: "o" for colour in state.colours for spot in FINISH[colour]}
    off = []
    for pawn, spot in enumerate(state.pawns):
        if spot < RESCUE:
            cells[XY[spot]] = f"{COLOURS[pawn // 4][0].upper()}{pawn % 4 + 1}"
        elif spot <= TAKEN:
            off.append(f"{PAWNS[pawn]}: {'frozen' if pawn in state.frozen else NAMES[spot]}")
    rows = grid(SIZE, SIZE, lambda x, y: cells.get((x, y), ""))
    if state.winner is not None:
        status = f"winner: {state.winner} ({state.reason})"
    else:
        status = f"{state.actor} to {state.phase}" + (f", die {state.die}" if state.die else "")
    lines = [*rows, *([", ".join(off)] if off else []), f"round {state.round}, {status}"]
    return "\n".join(lines)
