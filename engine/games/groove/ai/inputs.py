"""What the network is told of a position of Groove: the numbers of the inputs that are on.

A *board* is a row of four places for each seat, in playing order. It begins with the seat that has
just played, and is turned so that this seat is green.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.groove.rules import walks
from engine.games.groove.rules.board import (
    BIT,
    BOMB_SPOTS,
    BOMBS,
    FINISH,
    RESCUE,
    SAFE,
    ZONE,
    mask,
    turned,
)
from engine.games.groove.rules.distances import FROZEN, fuses, to_go
from engine.games.groove.rules.options import GrooveRules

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
_FACES = np.arange(6, dtype=np.uint8)[:, None, None, None]
COUNT = np.array([bits.bit_count() for bits in range(64)])
STAKE = np.array([max(1, 12 - steps) for steps in range(17)])
"""By the steps left to a pawn, about how many it loses when it is sent back."""

# Where each kind of input begins among those of a seat, and how far its measure goes.
MOST = 47
PAWN = PLACES
NEED = PAWN + 17 * 7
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


class Pairs(NamedTuple):
    """Four players as two pairs of neighbours, who spare each other."""

    first: int
    """A colour whose partner plays just after it."""
    shared: bool
    """Partners win together."""

    def partner(self, colour: int) -> int:
        """The other colour of a pair."""
        return (colour + (-1 if (colour - self.first) % 2 else 1)) % 4


def pairs_of(rules: GrooveRules, allies: int | None = None) -> Pairs | None:
    """The teams, or else the pairs in which the colour `allies` is allied with the next."""
    if rules.victory == "teams":
        return Pairs(0, shared=True)
    return None if allies is None else Pairs(allies, shared=rules.victory == "allies")


def rules_on(rules: GrooveRules, colour: int, pairs: Pairs | None) -> tuple[int, int, int, int]:
    """The inputs that tell the house rules and the pairs, once `colour` has played."""
    pairing = (TEAMS if pairs.shared else ALLIES) + (colour - pairs.first) % 2 if pairs else ALONE
    return 0, rules.goal - 1, pairing, FIRST if rules.rescue == "first" else FREE


PARTNERS = np.array([[-1] * 4] * TEAMS + [[1, 0, 3, 2], [3, 2, 1, 0]] * 2)
"""By the input of the pairs, each seat's partner."""


def active(
    boards: Boards, rules: GrooveRules, colour: int, pairs: Pairs | None
) -> NDArray[np.intp]:
    """For each board that `colour` has left: the four inputs of `rules_on`, and then each seat's.

    A partner's threats don't count, except an ally's on a seat that needs only one more pawn.
    """
    common = rules_on(rules, colour, pairs)
    seats, goal, pairing = boards.shape[1] // 4, rules.goal, common[2]
    spots = np.ascontiguousarray(boards.T).reshape(seats, 4, -1)
    numbers = np.arange(seats)
    colours = (numbers * (4 // seats))[:, None, None]
    held = HOLDS[colours, spots].sum(axis=1, keepdims=True, dtype=np.intp)
    steps, need = STEPS[colours, held, spots], np.maximum(0, goal - COUNT[held[:, 0]])
    aims = np.bitwise_or.reduce(AIMS[colours, held, spots], axis=1)
    origins, zones = colours * PLACES + spots, ZONES[spots]
    stakes = (STAKE[steps] * AFIELD[colours, spots]).astype(np.uint8)
    danger, lit, captures = np.zeros(spots.shape, np.intp), np.zeros(spots.shape, np.intp), []
    for shift in range(1, seats):
        rivals = (numbers + shift) % seats
        spared = (PARTNERS[pairing, :seats] == rivals)[:, None] & ((need > 1) | (pairing < ALLIES))
        feared, theirs = ~spared[:, None] & (stakes > 0), origins[rivals][:, :, None]
        shots = np.bitwise_or.reduce(SHOTS.take(theirs * PLACES + spots[:, None]), axis=1) * feared
        lit = np.maximum(lit, FUSES.take(theirs * 5 + zones[:, None]).max(axis=1) * feared)
        danger += COUNT[shots]
        loss = (stakes * (shots >> _FACES & 1)).max(axis=2).sum(axis=0, dtype=np.intp)
        captures.append(CAPTURE + LOSSES * (shift - 1) + np.minimum(LOSSES - 1, (loss + 2) // 3))
    summary = (
        NEED + 7 * need + COUNT[aims],
        RACE + np.minimum(MOST, np.sort(steps, axis=1)[:, :goal].sum(axis=1)),
        BLAST + np.minimum(23, ((stakes * lit).sum(axis=1) + 4) // 5),
        *captures,
    )
    pawns = PAWN + 7 * steps + np.minimum(6, danger)
    own = np.concatenate([spots, pawns, np.stack(summary, 1)], axis=1)
    own += RULES + span(seats) * numbers[:, None, None]
    on = np.empty((len(boards), 4 + seats * own.shape[1]), np.intp)
    on[:, :4], on[:, 4:] = common, own.reshape(-1, len(boards)).T
    return on
