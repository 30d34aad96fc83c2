"""How far a pawn is from its finish line, and from its prey, on an otherwise empty board."""

from functools import cache
from typing import NamedTuple

from engine.games.groove.rules import walks
from engine.games.groove.rules.board import (
    BIT,
    BOMB_SPOTS,
    BOMBS,
    FINISH,
    RESCUE,
    TAKEN,
    UNREACHABLE,
    mask,
    steps_to_finish,
    turned,
)

FROZEN = TAKEN
"""Captured pawns go straight back in a search, so there this place stands for a frozen pawn."""
COURSE = 10
"""The steps from a start line to its finish line."""
_SWEEPS = 8


class ToGo(NamedTuple):
    """By spot, what a pawn still has to do to reach a free finish spot."""

    steps: list[int]
    turns: list[float]
    """The expected number if it played every roll, since it needs the exact count."""
    effort: list[float]
    """A blend of the two, in steps."""


@cache
def to_go(colour: int, held: int) -> ToGo:
    """For a colour that holds the finish spots of the mask `held`."""
    spots = [turned(spot, -colour) for spot in range(RESCUE + 1)] + [RESCUE]
    green = mask(turned(spot, -colour) for spot in FINISH[colour] if BIT[spot] & held)
    steps, turns = _green_to_go(green)
    effort = [(steps[spot] + 3.5 * turns[spot]) / 2 for spot in spots]
    return ToGo([steps[spot] for spot in spots], [turns[spot] for spot in spots], effort)


@cache
def _green_to_go(held: int) -> tuple[list[int], list[float]]:
    known = steps_to_finish(0, held)
    steps = [known.get(spot, UNREACHABLE) for spot in range(RESCUE + 1)]
    ends = {
        spot: [walks.ends(0, spot, die, held, held | BOMB_SPOTS) or [spot] for die in walks.FACES]
        for spot in known
        if spot <= RESCUE and steps[spot]
    }
    turns = [count and 3 + count / 3.5 for count in steps]
    for _ in range(_SWEEPS):
        for spot, faces in ends.items():
            turns[spot] = 1 + sum([min(map(turns.__getitem__, each)) for each in faces]) / 6
    return steps, turns


@cache
def shots(colour: int, origin: int) -> int:
    """The faces of the die that carry a pawn to each spot: six bits a spot."""
    if origin == FROZEN:
        return 0
    ways = walks.by_end(colour, origin)
    return sum(face << 6 * end for end in ways for face, _ in ways[end])


@cache
def fuses(colour: int, origin: int) -> list[tuple[int, int]]:
    """Each bomb that a pawn can reach, and the six bits of the faces that take it there."""
    if origin == FROZEN:
        return []
    reach = ((bomb, walks.distance(colour, origin, bomb, 0, 6)) for bomb in BOMBS)
    return [(bomb, 64 - (1 << steps - 1)) for bomb, steps in reach if steps]
