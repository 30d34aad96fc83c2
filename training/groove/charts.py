"""A board for compiled code: one record, which is passed by its address and compiled for once."""

from typing import Any

import numpy as np

from engine.games.groove.ai.tables import PLACES, tables, unpacked
from engine.games.groove.rules.board import Board

Chart = Any
"""The arrays of `Tables` and those below, by name."""


def chart_of(board: Board) -> Chart:
    """A new one, since it also holds the room in which walks are found."""
    links = [*board.sides[0].links, ()]
    bits = 1 << np.arange(len(board.zones))
    arrays = tables(board)._asdict() | {
        "threats": np.ascontiguousarray(tables(board).threats.transpose(2, 0, 1)),  # Victim first.
        "links": np.array([[*each, *[0] * (8 - len(each))] for each in links], np.int16),
        "degree": np.array([len(each) for each in links]),
        "bomb": bits @ unpacked([1 << bomb for bomb in board.zones]),
        "zones": bits @ unpacked(list(board.zones.values())),
        "way_back": np.array([side.start for side in board.sides])[:, [1, 2, 0, 3]],
        "steps_left": np.array([side.steps_left for side in board.sides]),
        "front": np.zeros((2, PLACES), np.int16),
        "came": np.full((2, PLACES), -1, np.int16),
        "held": np.zeros(PLACES, np.uint8),
        "ends": np.zeros(PLACES, np.int64),
    }
    kind = np.dtype([(name, each.dtype, each.shape) for name, each in arrays.items()], align=True)
    return np.array([tuple(arrays.values())], kind)[0]
