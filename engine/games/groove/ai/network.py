"""The network for a board: its own, or else a built-in board's, fitted to it spot by spot."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.games.groove.ai import inputs
from engine.games.groove.ai.tables import unpacked
from engine.games.groove.rules.board import BUILT_IN, Board, board_of
from engine.games.groove.rules.spots import RESCUE, XY, members
from engine.networks import Floats, Network, shipped


@lru_cache(maxsize=8)
def network_for(board: Board, seats: int) -> Network:
    """Of the built-in boards, the one whose spots are most like this board's lends its network."""
    if board.built_in:
        return shipped(f"groove{seats}-{board.option}")
    lender = min(map(board_of, BUILT_IN), key=lambda each: _alike(board, each, 0)[1])
    return fitted(network_for(lender, seats), lender, board)


def fitted(network: Network, lender: Board, board: Board) -> Network:
    """The network of one board for another, each of whose spots stands for the most alike."""
    seats, first = len(network.last), network.first.copy()
    for seat in range(seats):
        colour, base = seat * 4 // seats, inputs.RULES + seat * inputs.span(seats)
        first[base : base + RESCUE] = 0
        spots = np.array(members(board.sides[colour].open))
        first[base + spots] = network.first[base + _alike(board, lender, colour)[0]]
    return network._replace(first=first)


def _alike(board: Board, lender: Board, colour: int) -> tuple[NDArray[np.intp], float]:
    """For each spot open to a colour, the lender's that is most alike; and how unlike they are."""
    ours, theirs = (members(each.sides[colour].open) for each in (board, lender))
    apart = np.square(_traits(board, colour)[ours, None] - _traits(lender, colour)[theirs]).sum(2)
    return np.array(theirs)[apart.argmin(axis=1)], float(apart.min(axis=1).mean())


def _traits(board: Board, colour: int) -> Floats:
    """By place, what makes a spot good or bad to stand on, each in about as many steps."""
    side, facing = board.sides[colour], board.sides[colour - 2]
    areas = unpacked([side.start_line, side.finish_line, board.bombs, board.centre, facing.safe])
    zoned = unpacked(list(board.zones.values())).max(axis=0)
    where = np.array([*XY, (0, 0), (0, 0)]).T * 6 / (board.size - 1)
    left = np.array(side.steps_left) * 15 / board.course
    traits = [*(areas * np.array([[9], [9], [9], [1], [1]])), 2 * zoned, *where, left]
    return np.array(traits, np.float32).T
