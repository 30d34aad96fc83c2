"""What the network's inputs need to know of a board, as arrays.

Each but `turned` begins with the colour. A *place* is a spot, `RESCUE` or `FROZEN`, and `held` has
a bit for each finish spot that the colour holds.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.groove.rules import walks
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.distances import FROZEN, steps_to_go
from engine.games.groove.rules.spots import ALL, RESCUE, mask, turned

PLACES = FROZEN + 1
COURSE, FARTHEST = 10, 16
"""The steps of a longer course are scaled down to this one, and none count for more than that."""
_BYTES = (PLACES + 7) // 8


class Tables(NamedTuple):
    turned: NDArray[np.intp]
    """By quarter turns and place."""
    holds: NDArray[np.uint8]
    """By place, its bit of `held`."""
    afield: NDArray[np.uint8]
    steps: NDArray[np.uint8]
    """By `held` and place, the steps to a free finish spot."""
    aims: NDArray[np.uint8]
    """By `held` and place, the faces that lead to a free finish spot."""
    threats: NDArray[np.uint16]
    """By origin and spot, the faces that lead there on an empty board, and above those six bits
    the faces that set off a bomb whose zone it is in."""


def unpacked(masks: Sequence[int]) -> NDArray[np.uint8]:
    """For each mask, a row with 1 at each of its places."""
    packed = np.frombuffer(b"".join([each.to_bytes(_BYTES, "little") for each in masks]), np.uint8)
    return np.unpackbits(packed.reshape(-1, _BYTES), axis=1, count=PLACES, bitorder="little")


def _faces(board: Board, origins: Sequence[int], held: int) -> NDArray[np.uint8]:
    """By origin and end, the faces of the die that lead green there."""
    fronts = [front for at in origins for front in walks.fronts(board.sides[0], at, 6, held)[1:]]
    by_face = unpacked(fronts).reshape(len(origins), 6, PLACES)
    return np.packbits(by_face, axis=1, bitorder="little")[:, 0]


def _aims(board: Board, held: int) -> NDArray[np.uint8]:
    side = board.sides[0]
    free = side.finish_line ^ held
    found = np.zeros(PLACES, np.uint8)
    # Lines run both ways, so a walk from a free finish spot ends where one to it begins.
    for faces in _faces(board, side.finish, held)[[bool(free >> at & 1) for at in side.finish]]:
        found |= faces
    found[RESCUE], found[list(side.finish)] = walks.faces_to(side, RESCUE, free, held), 0
    return found


def _threats(board: Board) -> NDArray[np.uint16]:
    shots = np.zeros((PLACES, PLACES), np.uint16)
    shots[:FROZEN] = _faces(board, range(FROZEN), 0)
    found = shots * unpacked([ALL ^ board.bombs])
    for bomb, zone in board.zones.items():
        faces = shots[:, bomb, None]
        found |= (faces | -faces) << 6 & 0xFC0 * unpacked([zone]).astype(np.uint16)
    return found


@lru_cache(maxsize=16)
def tables(board: Board) -> Tables:
    """They are worked out for green, and turned."""
    side, every = board.sides[0], range(PLACES)
    turns = np.array([[turned(at, quarters, board.size) for at in every] for quarters in range(4)])

    def each_colour(green: NDArray[Any]) -> NDArray[Any]:
        return np.array([green[..., turns[-colour]] for colour in range(4)])

    holds = np.zeros(PLACES, np.uint8)
    holds[list(side.finish)] = 1, 2, 4, 8
    helds = [mask(at for at in side.finish if holds[at] & held) for held in range(16)]
    steps = np.array([steps_to_go(board, 0, held) for held in helds])
    steps = np.minimum(FARTHEST, -(-steps * COURSE // max(COURSE, board.course)))
    return Tables(
        turns,
        each_colour(holds),
        each_colour(unpacked([ALL ^ side.safe])[0]),
        each_colour(steps.astype(np.uint8)),
        each_colour(np.array([_aims(board, held) for held in helds])),
        np.array([each[turns[-c]] for c, each in enumerate(each_colour(_threats(board)))]),
    )
