"""A board's wire form: all that a client needs to draw it."""

from collections.abc import Iterable

from engine.game import Json
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.board_file import Line
from engine.games.groove.rules.spots import COLOUR, NAMES, PAWNS, PAWNS_OF, XY, members, names


def geometry(board: Board) -> Json:
    """Lines that no pawn can come to are left out."""

    def written(lines: Iterable[Line], within: int) -> list[list[str]]:
        return [[NAMES[a], NAMES[b]] for a, b in sorted(lines) if within >> a & 1]

    return {
        "name": board.file.name,
        "files": board.size,
        "ranks": board.size,
        "spots": {NAMES[spot]: list(XY[spot]) for spot in members(board.spots)},
        "centre": {
            "spots": names(board.centre & board.spots),
            "lines": written(board.centre_lines, board.spots),
        },
        "colours": {
            name: {
                "pawns": [PAWNS[pawn] for pawn in PAWNS_OF[colour]],
                "start": [NAMES[spot] for spot in side.start],
                "finish": [NAMES[spot] for spot in side.finish],
                "exit": NAMES[side.exit],
                "home": names(side.home),
                "far": names(side.far),
                "closed": names(board.spots & ~side.open),
                "lines": written(side.lines, side.open),
            }
            for (name, colour), side in zip(COLOUR.items(), board.sides, strict=True)
        },
        "bombs": {NAMES[bomb]: names(zone) for bomb, zone in board.zones.items()},
    }
