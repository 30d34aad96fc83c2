"""The network's opinion of rows of Loufok."""

from typing import NamedTuple

import numpy as np

from engine.games.loufok.ai.inputs import (
    BITS,
    CALM,
    CAMP_SHIFT,
    CARDS,
    CLOCK,
    DEPTH,
    FILE,
    HELD,
    HIDDEN,
    LENGTH,
    NEED,
    NO_NEED,
    OFFSETS,
    ON_A_SIDE,
    OPPOSITE_BITS,
    RAYS,
    RULES,
    SIDE,
    SIEGE,
    VACANT,
    WAY,
)
from engine.games.loufok.rules.board import ATTACK, DEFENCE, DIAGONAL, FILES, STRAIGHT
from engine.networks import Floats, Network
from training.compiled import Ints, aligned, compiled, forward
from training.loufok.moves import MOST_LEGS, ranks


class Desk(NamedTuple):
    """A network, and room for the rows that it weighs, their inputs and their chances."""

    network: Network
    rows: Ints
    on: Ints
    chances: Floats


def desk_for(network: Network) -> Desk:
    """An empty desk."""
    return Desk(
        aligned(network),
        np.zeros((MOST_LEGS, LENGTH), np.int64),
        np.zeros((MOST_LEGS, 2 + 2 * ON_A_SIDE), np.uint16),
        np.zeros((MOST_LEGS, 2), np.float32),
    )


@compiled
def weigh(desk: Desk, count: int) -> None:
    """Fill in the chances of the desk's first rows."""
    describe(desk.rows, count, desk.on)
    forward(desk.network, desk.on, count, desk.chances)
    for n in range(count):
        if desk.on[n, NEED] == NO_NEED:
            desk.chances[n, 0] = 1
        elif desk.rows[n, CLOCK] <= 0:
            desk.chances[n, 0] = (1 + np.sign(ranks(desk.rows[n], 1) - ranks(desk.rows[n], 0))) / 2


@compiled
def _ones(bits: int) -> int:
    """The compiler makes one instruction of this."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def describe(rows: Ints, count: int, on: Ints) -> None:
    """`engine.games.loufok.ai.inputs.active`, for the first `count` rows."""
    keys = np.empty(FILES, np.int64)
    for n in range(count):
        on[n, 0], on[n, 1] = rows[n, SIEGE], 2 + min(CALM, rows[n, CLOCK])
        for side in range(2):
            base, at, hand = RULES + SIDE * side, 2 + ON_A_SIDE * side, CARDS + 4 * side
            own = others = total = free = outside = stopped = lined = sidesteps = awkward = 0
            for k in range(FILES):
                own |= BITS[rows[n, FILES * side + k]]
                others |= OPPOSITE_BITS[rows[n, FILES - FILES * side + k]]
            for k in range(FILES):
                piece = rows[n, FILES * side + k]
                depth, held, straight, diagonal = DEPTH[piece], piece >= HELD, 0, 0
                for way in range(3):
                    met = RAYS[way, piece] & (own | others)
                    reach = WAY[piece, _ones(RAYS[way, piece] & (met & -met) - 1)]
                    straight, diagonal = (straight, max(diagonal, reach)) if way else (reach, 0)
                on[n, at + k] = base + piece
                on[n, at + FILES + k] = (
                    base + OFFSETS[1] + 16 * (2 * depth + held) + 4 * straight + diagonal
                )
                total += depth
                free += 0 if held else depth
                outside += depth > 0
                stopped += (depth > 0) & held
                lined += (depth > 0) & (max(straight, diagonal) == 3)
                keys[k] = 16 * FILE[piece] + depth if depth else 128
            camp, defenders = own >> CAMP_SHIFT, _ones(others >> CAMP_SHIFT) * rows[n, SIEGE]
            for k in range(FILES):
                place = 0
                for other in range(FILES):
                    place += keys[other] < keys[k]
                aside, far = abs((keys[k] >> 4) - VACANT[camp, place]), keys[k] & 15
                sidesteps += max(0, aside - far) * (far > 0)
                awkward += (far > 0) & (aside > 0) & (aside != far)
            need, hidden = total - defenders, side * rows[n, HIDDEN]
            attacks, defences = rows[n, hand + ATTACK], rows[n, hand + DEFENCE]
            diagonals, straights = rows[n, hand + DIAGONAL], rows[n, hand + STRAIGHT]
            summary = (
                need,
                3 * min(15, free) + min(2, stopped),
                8 * outside + lined,
                8 * min(5, sidesteps) + awkward,
                camp,
                8 * outside + defenders,
                6 * min(4, stopped) + (5 if hidden else min(4, defences)),
                9 if hidden else attacks,
                49 if hidden else 7 * min(6, straights) + min(6, diagonals),
                attacks + defences + diagonals + straights,
                4 * min(15, need) + (3 if hidden else min(2, straights)),
            )
            for k in range(len(summary)):
                on[n, at + 2 * FILES + k] = base + OFFSETS[2 + k] + summary[k]
