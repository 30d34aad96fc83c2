"""What the network is told of a position of Loufok: the numbers of the inputs that are on.

A *row* is a position at the end of a turn. It lists the seven Loufoks of the side that has just
played, then the other's, each as its own side sees the board and plus `HELD` if it is blocked. Both
hands follow from `CARDS`, and then the three figures named below.
"""

import numpy as np
from numpy.typing import NDArray

from engine.games.loufok.rules.board import (
    ATTACK,
    DEFENCE,
    DIAGONAL,
    DIRECTIONS,
    FILES,
    GOAL_RANK,
    LAST,
    NAMES,
    RANKS,
    ROW,
    STRAIGHT,
    ray,
)

Rows = NDArray[np.intp]

HELD = ROW * RANKS
CARDS = 2 * FILES
CLOCK, SIEGE, HIDDEN, LENGTH = range(CARDS + 8, CARDS + 12)
"""The turns left before a stall; the siege rule; and whether the other hand is secret."""
CALM = 5
"""From so many turns on the `CLOCK`, all are alike."""


def _bit(square: int) -> int:
    """No advance crosses a side's own camp, and the other 63 squares fit in a machine's word."""
    return (
        1 << FILES * (square // ROW - 1) + square % ROW if square in NAMES and square >= ROW else 0
    )


# These tables are by a Loufok's entry in a row.
_SQUARES = [entry % HELD for entry in range(2 * HELD)]
DEPTH = np.array([GOAL_RANK - square // ROW for square in _SQUARES])
FILE = np.array([square % ROW for square in _SQUARES])
BITS = np.array([_bit(square) for square in _SQUARES], np.int64)
OPPOSITE_BITS = np.array([_bit(LAST - square) for square in _SQUARES], np.int64)
"""Its bit as the other side sees it."""
RAYS = np.array(
    [[sum(map(_bit, ray(s, step))) for s in _SQUARES] for step, _ in DIRECTIONS[:3]], np.int64
)
"""Straight ahead, and along both diagonals."""
WAY = np.array(
    [[3 if run == depth else min(2, (run + 1) // 2) for run in range(RANKS)] for depth in DEPTH]
)
"""By how far it can go along a ray: 0 for nowhere, 1 or 2 for part of the way, 3 for the camp."""

CAMP_SHIFT = FILES * (GOAL_RANK - 1)
VACANT = np.array(
    [sorted(range(FILES), key=lambda file: taken >> file & 1) for taken in range(1 << FILES)]
)
"""By the mask of a side's Loufoks in the camp, the files that it has yet to fill come first."""

_SIZES = (2 * HELD, 2 * RANKS * 16, 64, 48, 64, 48, 128, 64, 30, 10, 50, 9, 64)
OFFSETS = np.cumsum((0, *_SIZES))
"""Where each kind of input begins among those of a side. The first two are on for each Loufok."""
SIDE, RULES = int(OFFSETS[-1]), 3 + CALM
SIZE = RULES + 2 * SIDE
ON_A_SIDE = 2 * FILES + len(_SIZES) - 2
NEED = 2 + 2 * FILES
"""The column of `active` that tells the ranks which the side that has played must still gain."""
NO_NEED = RULES + int(OFFSETS[2])


def active(rows: Rows) -> NDArray[np.intp]:
    """For each row: 2 inputs for the rules, and `ON_A_SIDE` for each side."""
    columns = np.ascontiguousarray(rows.T)
    pieces, cards = columns[:CARDS].reshape(2, FILES, -1), columns[CARDS:CLOCK].reshape(2, 4, -1)
    hidden = columns[HIDDEN] * np.arange(2)[:, None] > 0
    own, others = BITS[pieces].sum(axis=1), OPPOSITE_BITS[pieces[::-1]].sum(axis=1)
    depth, file, held = DEPTH[pieces], FILE[pieces], pieces >= HELD

    rays = RAYS[:, pieces]
    met = rays & (own | others)[:, None]
    straight, left, right = WAY[pieces, np.bitwise_count(rays & (met & -met) - 1)]
    diagonal, out = np.maximum(left, right), depth > 0
    camp, defenders = own >> CAMP_SHIFT, np.bitwise_count(others >> CAMP_SHIFT) * columns[SIEGE]
    order = np.sort(np.where(out, 16 * file + depth, 128), axis=1)
    aside, far = np.abs((order >> 4) - VACANT[camp].transpose(0, 2, 1)), order & 15
    sidesteps = (np.maximum(0, aside - far) * (far > 0)).sum(axis=1)
    awkward = ((far > 0) & (aside > 0) & (aside != far)).sum(axis=1)
    need, outside, stopped = (
        depth.sum(axis=1) - defenders,
        out.sum(axis=1),
        (out & held).sum(axis=1),
    )
    straights = cards[:, STRAIGHT]

    summary = (
        need,
        3 * np.minimum(15, (depth * ~held).sum(axis=1)) + np.minimum(2, stopped),
        8 * outside + (out & (np.maximum(straight, diagonal) == 3)).sum(axis=1),
        8 * np.minimum(5, sidesteps) + awkward,
        camp,
        8 * outside + defenders,
        6 * np.minimum(4, stopped) + np.where(hidden, 5, np.minimum(4, cards[:, DEFENCE])),
        np.where(hidden, 9, cards[:, ATTACK]),
        np.where(hidden, 49, 7 * np.minimum(6, straights) + np.minimum(6, cards[:, DIAGONAL])),
        cards.sum(axis=1),
        4 * np.minimum(15, need) + np.where(hidden, 3, np.minimum(2, straights)),
    )
    ways = OFFSETS[1] + 16 * (2 * depth + held) + 4 * straight + diagonal
    sides = np.concatenate([pieces, ways, np.stack(summary, 1) + OFFSETS[2:-1, None]], axis=1)
    sides += RULES + SIDE * np.arange(2)[:, None, None]
    on = np.empty((len(rows), 2 + 2 * ON_A_SIDE), np.intp)
    on[:, 0], on[:, 1] = columns[SIEGE], 2 + np.minimum(CALM, columns[CLOCK])
    on[:, 2:] = sides.reshape(2 * ON_A_SIDE, -1).T
    return on
