"""What the network is told of a position of Groove: the numbers of the inputs that are on.

A *row* has four places for each seat, in playing order. It begins with the seat that has just
played, and is turned so that this seat is green.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.games.groove.ai.pairs import Pairs
from engine.games.groove.ai.tables import FARTHEST, PLACES, tables
from engine.games.groove.rules.options import GrooveRules

Rows = NDArray[np.intp]

_FACES = np.arange(6, dtype=np.uint8)[:, None, None, None]
COUNT = np.array([bits.bit_count() for bits in range(64)], np.uint8)
STAKE = np.array([max(1, 12 - steps) for steps in range(FARTHEST + 1)], np.uint8)
"""By the steps left to a pawn, about how many it loses when it is sent back."""

# Where each kind of input begins among those of a seat, and how far its measure goes.
MOST = 47
PAWN = PLACES
NEED = PAWN + (FARTHEST + 1) * 7
RACE = NEED + 5 * 7
BLAST = RACE + MOST + 1
CAPTURE = BLAST + 24
"""There is one such input for each rival."""
LOSSES = 24

# The inputs that come first: one that is always on, the goal's, the pairs', and the rescue rule's.
ALONE, TEAMS, ALLIES, FREE, FIRST, RULES = 4, 5, 7, 9, 10, 11
"""The input after `TEAMS` or `ALLIES` pairs the seat that has played with the one before it, and
not with the next."""


def span(seats: int) -> int:
    """How many inputs a seat has."""
    return CAPTURE + LOSSES * (seats - 1)


def size(seats: int) -> int:
    """How many inputs there are."""
    return RULES + seats * span(seats)


def rules_on(rules: GrooveRules, colour: int, pairs: Pairs | None) -> tuple[int, int, int, int]:
    """The inputs that tell the house rules and the pairs, once `colour` has played."""
    pairing = (TEAMS if pairs.shared else ALLIES) + (colour - pairs.first) % 2 if pairs else ALONE
    return 0, rules.goal - 1, pairing, FIRST if rules.rescue == "first" else FREE


PARTNERS = np.array([[-1] * 4] * TEAMS + [[1, 0, 3, 2], [3, 2, 1, 0]] * 2)
"""By the input of the pairs, each seat's partner."""


def active(rows: Rows, rules: GrooveRules, colour: int, pairs: Pairs | None) -> NDArray[np.intp]:
    """For each row that `colour` has left: the four inputs of `rules_on`, and then each seat's.

    A partner's threats don't count, except an ally's on a seat that needs only one more pawn.
    """
    common, known = rules_on(rules, colour, pairs), tables(rules.board)
    seats, goal, pairing = rows.shape[1] // 4, rules.goal, common[2]
    spots = np.ascontiguousarray(rows.T).reshape(seats, 4, -1)
    numbers = np.arange(seats)
    colours = (numbers * (4 // seats) * PLACES)[:, None, None]
    places = colours + spots
    held = np.bitwise_or.reduce(known.holds.take(places), axis=1)
    by_held = 16 * colours + PLACES * held[:, None].astype(np.intp) + spots
    steps, need = known.steps.take(by_held), goal - np.minimum(goal, COUNT.take(held))
    stakes = STAKE.take(steps) * known.afield.take(places)
    danger, lit = np.zeros_like(steps), np.zeros(steps.shape, np.uint16)
    own = np.empty((seats, 10 + seats, len(rows)), np.intp)
    for shift in range(1, seats):
        rivals = (numbers + shift) % seats
        spared = (PARTNERS[pairing, :seats] == rivals)[:, None] & ((need > 1) | (pairing < ALLIES))
        threats = known.threats.take(PLACES * places[rivals][:, :, None] + spots[:, None])
        threats = np.bitwise_or.reduce(threats, axis=1) * (~spared[:, None] & (stakes > 0))
        shots = threats.astype(np.uint8) & 63
        lit |= threats
        danger += COUNT.take(shots)
        loss = (stakes * (shots >> _FACES & 1)).max(axis=2).sum(axis=0, dtype=np.uint8)
        own[:, 10 + shift] = np.minimum(LOSSES - 1, (loss + 2) // 3)
    own[:, :4], own[:, 4:8] = spots, 7 * steps + np.minimum(6, danger)
    own[:, 8] = 7 * need + COUNT.take(np.bitwise_or.reduce(known.aims.take(by_held), axis=1))
    racing = steps if goal == 4 else np.sort(steps, axis=1)[:, :goal]
    own[:, 9] = np.minimum(MOST, racing.sum(axis=1, dtype=np.uint8))
    own[:, 10] = np.minimum(23, ((stakes * COUNT.take(lit >> 6)).sum(axis=1) + 4) // 5)
    own += _firsts(seats)
    on = np.empty((len(rows), 4 + seats * own.shape[1]), np.intp)
    on[:, :4], on[:, 4:] = common, own.reshape(-1, len(rows)).T
    return on


@cache
def _firsts(seats: int) -> NDArray[np.intp]:
    """For each seat and each of its inputs that are on, where that kind begins."""
    captures = [CAPTURE + LOSSES * rival for rival in range(seats - 1)]
    kinds = np.array([0] * 4 + [PAWN] * 4 + [NEED, RACE, BLAST, *captures])
    firsts: NDArray[np.intp] = RULES + span(seats) * np.arange(seats)[:, None] + kinds
    return firsts[:, :, None]
