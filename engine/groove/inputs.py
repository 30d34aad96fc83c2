"""What the network is told of a position of Groove: the numbers of the inputs that are on.

A *board* is a row of four places for each seat, in playing order. It begins with the seat that has
just played, and is turned so that this seat is green.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.groove import walks
from engine.groove.board import BIT, BOMB_SPOTS, BOMBS, FINISH, RESCUE, SAFE, ZONE, mask, turned
from engine.groove.distances import FROZEN, fuses, to_go
from engine.groove.options import GrooveRules

Boards = NDArray[np.intp]

PLACES = FROZEN + 1
_ALL = range(PLACES)
TURNED = np.array([[turned(spot, quarters) for spot in _ALL] for quarters in range(4)])


def _shots(held: int) -> NDArray[np.uint8]:
    """By origin and end, the faces of the die that lead green there, as six bits."""
    table = np.zeros((PLACES, PLACES), np.uint8)
    for origin in range(RESCUE + 1):
        for face in walks.FACES:
            table[origin, walks.ends(0, origin, face, held, held | BOMB_SPOTS)] |= 1 << face - 1
    return table


def _for_each_colour(green: NDArray[Any]) -> NDArray[Any]:
    return np.array([green[..., TURNED[-colour]] for colour in range(4)])


_HELD = [mask(spot for n, spot in enumerate(FINISH[0]) if held >> n & 1) for held in range(16)]
_AFIELD = np.array([bool(BIT[spot] & ~SAFE[0]) for spot in _ALL], np.uint8)

# These tables begin with the colour. `held` has a bit for each finish spot that the colour holds.
HOLDS = _for_each_colour(
    np.array([1 << FINISH[0].index(spot) if spot in FINISH[0] else 0 for spot in _ALL], np.uint8)
)
AFIELD = _for_each_colour(_AFIELD)
STEPS = _for_each_colour(np.array([to_go(0, held).steps for held in _HELD]))
"""By `held` and place, the steps to a free finish spot."""
AIMS = _for_each_colour(
    np.array([np.bitwise_or.reduce(_shots(held)[:, FINISH[0]], axis=1) for held in _HELD])
    * (HOLDS[0] == 0)
)
"""By `held` and place, the faces that lead to a free finish spot."""
SHOTS = np.array([each[TURNED[-c]] for c, each in enumerate(_for_each_colour(_shots(0)))])
"""By origin and end, the faces that lead there on an empty board."""
FUSES = np.array(
    [
        [[dict(fuses(c, spot)).get(bomb, 0).bit_count() for bomb in (*BOMBS, -1)] for spot in _ALL]
        for c in range(4)
    ]
)
"""By origin and zone, how many faces set off its bomb."""
ZONES = np.array([next((n for n, b in enumerate(BOMBS) if BIT[s] & ZONE[b]), 4) for s in _ALL])
"""The zone of each place, or 4 for none."""
COUNT = np.array([bits.bit_count() for bits in range(64)])
STAKE = np.array([max(1, 12 - steps) for steps in range(17)])
"""By the steps left to a pawn, about how many it loses when it is sent back."""

# Where each kind of input begins among those of a seat, and how far its measure goes.
MOST = 47
PAWN = PLACES
NEED = PAWN + 17 * 7
RACE = NEED + 5 * 7
CAPTURE = RACE + MOST + 1
BLAST = CAPTURE + 24
SEAT = BLAST + 24
RULES = 9
"""The inputs that come first: the one that is always on, then those of `rules_on`."""


def size(seats: int) -> int:
    """How many inputs there are."""
    return RULES + seats * SEAT


def rules_on(rules: GrooveRules, colour: int) -> tuple[int, int, int, int]:
    """The inputs that tell the house rules, once `colour` has played."""
    partner = 1 + colour % 2 if rules.victory == "teams" else 0
    return 0, rules.goal - 1, 4 + partner, 7 + (rules.rescue == "first")


def active(boards: Boards, rules: GrooveRules, colour: int) -> NDArray[np.intp]:
    """For each board that `colour` has left: 4 inputs for the rules, and 12 for each seat."""
    seats = boards.shape[1] // 4
    spots = np.ascontiguousarray(boards.T).reshape(seats, 4, -1)
    colours = np.arange(0, 4, 4 // seats)[:, None, None]
    held = HOLDS[colours, spots].sum(axis=1, keepdims=True, dtype=np.intp)
    steps = STEPS[colours, held, spots]
    aims = np.bitwise_or.reduce(AIMS[colours, held, spots], axis=1)
    origins, zones = colours * PLACES + spots, ZONES[spots]
    shots, lit = np.zeros(spots.shape, np.uint8), np.zeros(spots.shape, np.uint8)
    for shift in range(1, seats):
        others = np.roll(origins, shift, axis=0)[:, :, None]
        shots |= np.bitwise_or.reduce(SHOTS.take(others * PLACES + spots[:, None]), axis=1)
        lit = np.maximum(lit, FUSES.take(others * 5 + zones[:, None]).max(axis=1))
    shots *= AFIELD[colours, spots]
    stakes = STAKE[steps]
    capture = sum((stakes * (shots >> face & 1)).max(axis=1) for face in range(6))
    summary = (
        NEED + 7 * np.maximum(0, rules.goal - COUNT[held[:, 0]]) + COUNT[aims],
        RACE + np.minimum(MOST, np.sort(steps, axis=1)[:, : rules.goal].sum(axis=1)),
        CAPTURE + np.minimum(23, (capture + 2) // 3),
        BLAST + np.minimum(23, ((stakes * lit).sum(axis=1) + 4) // 5),
    )
    own = np.concatenate([spots, PAWN + 7 * steps + COUNT[shots], np.stack(summary, 1)], axis=1)
    own += RULES + SEAT * np.arange(seats)[:, None, None]
    on = np.empty((len(boards), 4 + 12 * seats), np.intp)
    on[:, :4], on[:, 4:] = rules_on(rules, colour), own.reshape(12 * seats, -1).T
    return on
