"""How far a pawn is from its finish line, and from its prey, on an otherwise empty board."""

from functools import lru_cache
from typing import NamedTuple

from engine.games.groove.rules import walks
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.spots import BIT, RESCUE, TAKEN, mask, members, turned

FROZEN = TAKEN
"""Captured pawns go straight back in a search, so there this place stands for a frozen pawn."""
_SWEEPS = 8
_DETOUR = 6
"""A spot from which no free finish spot can be reached counts as so many steps behind the start."""


class ToGo(NamedTuple):
    """By spot, what a pawn still has to do to reach a free finish spot."""

    steps: list[int]
    turns: list[float]
    """The expected number if it played every roll, since it needs the exact count."""
    effort: list[float]
    """A blend of the two, in steps."""
    progress: list[int]
    """The steps that it loses by going back to its start line."""


@lru_cache(maxsize=1024)
def steps_to_go(board: Board, colour: int, held: int) -> list[int]:
    """`ToGo.steps`, for a colour that holds the finish spots of the mask `held`."""
    side, lost = board.sides[colour], board.course + _DETOUR
    known = side.steps_from(members(side.finish_line & ~held), side.finish_line)
    known |= dict.fromkeys(side.finish, 0)
    known |= dict.fromkeys((RESCUE, FROZEN), known.get(side.exit, lost) + 1)
    return [known.get(spot, lost) for spot in range(FROZEN + 1)]


@lru_cache(maxsize=1024)
def to_go(board: Board, colour: int, held: int) -> ToGo:
    """For a colour that holds the finish spots of the mask `held`."""
    green = _turns(board, mask(turned(spot, -colour, board.size) for spot in members(held)))
    turns = [green[turned(spot, -colour, board.size)] for spot in range(RESCUE + 1)] + [green[-1]]
    steps = steps_to_go(board, colour, held)
    effort = [(count + 3.5 * rolls) / 2 for count, rolls in zip(steps, turns, strict=True)]
    return ToGo(steps, turns, effort, [max(0, board.course - count) for count in steps])


@lru_cache(maxsize=256)
def _turns(board: Board, held: int) -> list[float]:
    side, steps = board.sides[0], steps_to_go(board, 0, held)[: RESCUE + 1]
    open_ = ~(held | board.bombs)
    ends = {
        spot: [members(front & open_) or [spot] for front in walks.fronts(side, spot, 6, held)[1:]]
        for spot in sorted([*members(side.open), RESCUE], key=steps.__getitem__)
        if steps[spot]
    }
    turns = [count and 3 + count / 3.5 for count in steps]
    for _ in range(_SWEEPS):
        for spot, faces in ends.items():
            turns[spot] = 1 + sum([min(map(turns.__getitem__, each)) for each in faces]) / 6
    return turns


@lru_cache(maxsize=8192)
def shots(board: Board, colour: int, origin: int) -> int:
    """The faces of the die that carry a pawn to each spot: six bits a spot."""
    if origin == FROZEN:
        return 0
    fronts = walks.fronts(board.sides[colour], origin, 6, 0)
    return sum(1 << 6 * end + face - 1 for face in walks.FACES for end in members(fronts[face]))


@lru_cache(maxsize=8192)
def fuses(board: Board, colour: int, origin: int) -> list[tuple[int, int]]:
    """Each bomb that a pawn can reach, and the six bits of the faces that take it there."""
    if origin == FROZEN:
        return []
    side = board.sides[colour]
    reach = ((bomb, walks.faces_to(side, origin, BIT[bomb], 0)) for bomb in board.zones)
    return [(bomb, 64 - (faces & -faces)) for bomb, faces in reach if faces]
