"""Loufok's rules, on the rows of `engine.games.loufok.ai.inputs`. The first side plays."""

import numpy as np

from engine.games.loufok.ai.inputs import CARDS, CLOCK, DEPTH, FILE, HELD
from engine.games.loufok.rules.board import (
    DIAGONAL,
    DIRECTIONS,
    FILES,
    HAND,
    LAST,
    NAMES,
    STRAIGHT,
    ray,
)
from training.compiled import Ints, compiled, copy

STALL = 10
MOST_LEGS = 256
"""More than a side ever has to choose from."""
_STEPS, _COSTS = np.array(DIRECTIONS).T.copy()
_ROOM = np.array(
    [[len(ray(s, step)) * (s in NAMES) for step, _ in DIRECTIONS] for s in range(HELD)]
)
_PATIENCE = 3000
"""After so many tries, the search for a way to play a total takes it that there is none."""


@compiled
def legs(row: Ints, most: int, found: Ints) -> int:
    """List the Loufok, end, card and pips of each leg of up to `most` pips, and give how many."""
    taken, count = np.zeros(HELD, np.bool_), 0
    for piece in range(FILES):
        taken[row[piece] % HELD] = taken[LAST - row[FILES + piece] % HELD] = True
    for way in range(len(_STEPS)):
        for piece in range(FILES if row[CARDS + _COSTS[way]] else 0):
            end = row[piece]
            for pips in range(1, 1 + min(most, _ROOM[end, way] if end < HELD else 0)):
                end += _STEPS[way]
                if taken[end]:
                    break
                found[count, 0], found[count, 1] = piece, end
                found[count, 2], found[count, 3] = _COSTS[way], pips
                count += 1
    return count


@compiled
def play(row: Ints, piece: int, end: int, card: int, after: Ints) -> None:
    """Fill in the row after a leg."""
    copy(row, after)
    after[piece] = end
    after[CARDS + card] -= 1
    if DEPTH[end] < DEPTH[row[piece]]:
        after[CLOCK] = STALL


@compiled
def ranks(row: Ints, side: int) -> int:
    """Those that a side has to go."""
    total = 0
    for piece in range(FILES * side, FILES * side + FILES):
        total += DEPTH[row[piece]]
    return total


@compiled
def any_move(row: Ints, total: int, after: Ints) -> bool:
    """Fill in the row after some move of `total` pips, if there is one. Long legs go first."""
    rows, found = (
        np.empty((HAND + 2, len(row)), np.int64),
        np.empty((HAND + 1, MOST_LEGS, 4), np.int64),
    )
    left, waiting = np.empty(HAND + 2, np.int64), np.full(HAND + 2, -1)
    copy(row, rows[0])
    left[0], depth = total, 0
    for _ in range(_PATIENCE):
        here = rows[depth]
        if not left[depth]:
            copy(here, after)
            return True
        if waiting[depth] < 0:
            hope = left[depth] <= _ceiling(here)
            waiting[depth] = legs(here, left[depth], found[depth]) if hope else 0
        waiting[depth] -= 1
        if waiting[depth] < 0:
            if not depth:
                break
            depth -= 1
            continue
        best, choices = 0, found[depth]
        for n in range(waiting[depth] + 1):
            best = n if choices[n, 3] > choices[best, 3] else best
        play(here, choices[best, 0], choices[best, 1], choices[best, 2], rows[depth + 1])
        left[depth + 1] = left[depth] - choices[best, 3]
        copy(choices[waiting[depth]], choices[best])
        depth += 1
    return False


@compiled
def _ceiling(row: Ints) -> int:
    """At most how many pips the first side can play."""
    room = depth = camp = 0
    for piece in range(FILES):
        camp += DEPTH[row[piece]] == 0
        if row[piece] < HELD:
            room += DEPTH[row[piece]]
            depth = max(depth, DEPTH[row[piece]])
    width = FILES - 1 if depth else FILES - camp
    straights, diagonals = row[CARDS + STRAIGHT], row[CARDS + DIAGONAL]
    most: int = min(
        straights * max(depth, width) + diagonals * min(depth, 6), straights * width + room
    )
    return most


@compiled
def handed_on(row: Ints) -> Ints:
    """The row from the other side."""
    turned = row.copy()
    for piece in range(CARDS):
        turned[piece] = row[(piece + FILES) % CARDS]
    for card in range(8):
        turned[CARDS + card] = row[CARDS + (card + 4) % 8]
    return turned


@compiled
def mirror(row: Ints) -> None:
    """Swap left and right, which changes no chance."""
    for piece in range(CARDS):
        row[piece] += FILES - 1 - 2 * FILE[row[piece]]


@compiled
def draw(row: Ints, side: int, size: int, pile: Ints, deck: Ints) -> None:
    """Fill a side's hand. The discards are all the cards of `deck` that are nowhere else."""
    hand = CARDS + 4 * side
    for _ in range(size - row[hand] - row[hand + 1] - row[hand + 2] - row[hand + 3]):
        if not pile[0] + pile[1] + pile[2] + pile[3]:
            for card in range(4):
                pile[card] = deck[card] - row[CARDS + card] - row[CARDS + 4 + card]
            for piece in range(CARDS):
                pile[0] -= row[piece] >= HELD
        index, card = np.random.randint(0, pile[0] + pile[1] + pile[2] + pile[3]), 0
        while index >= pile[card]:
            index -= pile[card]
            card += 1
        pile[card] -= 1
        row[hand + card] += 1
