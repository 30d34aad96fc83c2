"""What matters in a position of Loufok, as numbers for `engine.core.linear_model`.

Cards that are hidden or still to be drawn count by their odds.
"""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from engine.core.linear_model import STAGES, Encoding, Weights
from engine.games.loufok.rules.board import (
    ATTACK,
    DECK,
    DEFENCE,
    DIAGONAL,
    FILES,
    GOAL_RANK,
    HAND,
    ROW,
    STRAIGHT,
)
from engine.games.loufok.rules.state import CAMP, NO_CARDS, Cards, LoufokState, forces
from engine.games.loufok.rules.wins import squares

FEATURES = (
    "ranks",
    "ranks_root",
    "outside",
    "off_file",
    "sidesteps",
    "besieged",
    "blocked",
    "blocked_ranks",
    "idle",
    "attacks",
    "defences",
    "straights",
    "no_straight",
    "few_moves",
    "uncovered",
    "any_uncovered",
    "exposed",
    "any_exposed",
    "stranded",
    "to_move",
    "about_to_win",
)

PLAIN: Weights = {
    "ranks": (-0.1, -0.1, -0.1),
    "outside": (-0.05, -0.05, -0.05),
    "sidesteps": (-0.05, -0.05, -0.05),
    "blocked": (-0.3, -0.3, -0.3),
    "defences": (0.05, 0.05, 0.05),
    "few_moves": (-0.1, -0.1, -0.1),
}

COURSE = FILES * GOAL_RANK
_ROLL = 7
_FIRST_RANK = (1 << FILES) - 1
_MIRRORED = [int(f"{rank:0{FILES}b}"[::-1], 2) << ROW * GOAL_RANK for rank in range(1 << FILES)]
_DRAWN = tuple(count / sum(DECK) for count in DECK)
_KEPT = (0.15, 0.3, 0.27, 0.28)
"""The odds of each kind for a card that a player has held on to."""


class Hand(NamedTuple):
    """What is known of the cards that a side will have on its next roll."""

    known: Cards
    hidden: int = 0
    to_draw: int = 0


class Army(NamedTuple):
    """One side, as it sees the board."""

    free: int
    held: int
    """Its blocked Loufoks."""
    hand: Hand
    besieged: bool = True
    """Its Loufoks at home count toward the other's siege."""


def resting(cards: Cards) -> Hand:
    """The hand of a side whose turn has ended."""
    return Hand(cards, 0, HAND - sum(cards))


def army(state: LoufokState, side: int, secret: bool = False) -> Army:
    """One side of a state. Of a `secret` hand, only the size is read."""
    free, held, _ = forces(state, side)
    cards = state.hands[side]
    to_draw = 0 if side == state.side else HAND - sum(cards)
    hand = Hand(NO_CARDS, sum(cards), to_draw) if secret else Hand(cards, 0, to_draw)
    return Army(free, held, hand, state.rules.siege)


def at_home(side: Army) -> int:
    """The squares that a side still holds in its own camp, as the other sees them.

    Without the siege rule they help the other in nothing, and so count as none.
    """
    return _MIRRORED[(side.free | side.held) & _FIRST_RANK] if side.besieged else 0


def encode(mover: Army, waiting: Army) -> Encoding:
    """The features of the side about to prepare and roll, then of the other."""
    first, second = _row(mover, waiting, True), _row(waiting, mover, False)
    return Encoding(int(STAGES * (1 - min(first[0], second[0]) / COURSE) ** 2), (first, second))


def _row(own: Army, other: Army, to_move: bool) -> tuple[float, ...]:
    board = _board(own.free, own.held, at_home(other))
    ranks, _, outside, _, _, _, blocked, _, idle = board
    uncovered, short, exposed, open_to_attack = _duel(own.hand, other.hand, blocked, outside)
    close = max(0.0, 1 - ranks / (2 * _ROLL)) * (1 - short) if to_move else 0.0
    threats = (uncovered, short, exposed, open_to_attack, short * idle)
    return (*board, *_cards(own.hand), *threats, to_move, close)


@lru_cache(maxsize=4096)
def _board(free: int, held: int, defenders: int) -> tuple[float, ...]:
    own = free | held
    outside, held_ranks, ranks, files = [], 0, 0, 0
    for square in squares(own & ~CAMP):
        rank, file = divmod(square, ROW)
        outside.append((file, GOAL_RANK - rank))
        files |= 1 << file
        ranks += GOAL_RANK - rank
        if held >> square & 1:
            held_ranks += GOAL_RANK - rank
    vacant = ~own >> ROW * GOAL_RANK & _FIRST_RANK
    goals = (file for file in range(FILES) if vacant >> file & 1)
    sidesteps = sum(
        [
            max(0, abs(file - goal) - depth)
            for (file, depth), goal in zip(sorted(outside), goals, strict=True)
        ]
    )
    return (
        ranks,
        ranks**0.5,
        len(outside),
        len(outside) - (files & vacant).bit_count(),
        sidesteps,
        defenders.bit_count(),
        (held & ~CAMP).bit_count(),
        held_ranks,
        max(0.0, 1 - (ranks - held_ranks) / (2 * _ROLL)) if held_ranks else 0.0,
    )


@cache
def _odds(hand: Hand, *kinds: int) -> list[tuple[int, float]]:
    """Each number of cards of these kinds that a hand may have, with its chance."""
    known, unknown = sum(hand.known[kind] for kind in kinds), hand.hidden + hand.to_draw
    shares = (hand.hidden * _KEPT[kind] + hand.to_draw * _DRAWN[kind] for kind in kinds)
    p = sum(shares) / (unknown or 1)
    return [
        (known + n, comb(unknown, n) * p**n * (1 - p) ** (unknown - n)) for n in range(unknown + 1)
    ]


@cache
def _cards(hand: Hand) -> tuple[float, ...]:
    counts = [sum(n * p for n, p in _odds(hand, kind)) for kind in (ATTACK, DEFENCE, STRAIGHT)]
    no_straight = sum(p for n, p in _odds(hand, STRAIGHT) if not n)
    return (
        *counts,
        no_straight,
        sum(max(0, 3 - n) * p for n, p in _odds(hand, DIAGONAL, STRAIGHT)),
    )


@lru_cache(maxsize=16384)
def _duel(own: Hand, other: Hand, blocked: float, outside: float) -> tuple[float, ...]:
    """The attacks that `own` can't answer, and the chance of any: those laid, then all at hand."""
    exposed = any_exposed = 0.0
    for attacks, p in _odds(other, ATTACK):
        count, chance = _unanswered(own, min(blocked + attacks, outside))
        exposed += p * count
        any_exposed += p * chance
    return (*_unanswered(own, blocked), exposed, any_exposed)


@cache
def _unanswered(hand: Hand, attacks: float) -> tuple[float, float]:
    short = [(attacks - n, p) for n, p in _odds(hand, DEFENCE) if n < attacks]
    return sum(count * p for count, p in short), sum(p for _, p in short)
