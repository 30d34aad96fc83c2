"""The exact search for a move that takes the opposing camp.

The other side's Loufoks stay where they are, so the ranks that a winning move gains are known in
advance. Every other pip must be spent sideways, which leaves few moves to try.
"""

from typing import NamedTuple

from engine.games.loufok.rules.board import DIAGONAL, DIRECTIONS, GOAL_RANK, ROW, STRAIGHT
from engine.games.loufok.rules.state import CAMP, conquest
from engine.games.loufok.rules.totals import Search

Leg = tuple[int, int, int]
"""Its origin, end and card, as its side sees the board."""

_GATE = CAMP >> ROW


class Target(NamedTuple):
    """What a move must achieve."""

    ranks: int
    """Exactly how many it gains."""
    held: int = 0
    """The side's blocked Loufoks."""
    defenders: int | None = None
    """The other's Loufoks in the camp to take. With None, the ranks alone count."""


def ranks_of(loufoks: int) -> int:
    """The ranks that the Loufoks of a mask have to go, in sum."""
    return sum(GOAL_RANK - square // ROW for square in squares(loufoks))


def taking_the_camp(free: int, held: int, defenders: int) -> Target | None:
    """The target of a side that takes the camp, unless a blocked Loufok is too far from it."""
    if held & ~(CAMP | _GATE):
        return None
    return Target(ranks_of(free | held) - defenders.bit_count(), held, defenders)


def legs_to(search: Search, total: int, target: Target) -> list[Leg] | None:
    """The legs of a move of exactly `total` pips that meets `target`, if there is any."""
    if not 0 <= target.ranks <= min(total, search.room):
        return None
    failed: set[tuple[int, int, int, int]] = set()
    taking = target.defenders is not None

    def extend(free: int, cards: tuple[int, int], ahead: int, aside: int) -> list[Leg] | None:
        if not ahead and not aside:
            won = target.defenders is None or conquest(free | target.held, target.defenders)
            return [] if won else None
        straights, diagonals = cards
        behind = (free & ~(CAMP | _GATE)).bit_count() if taking else 0
        needed = max(behind, ahead > 0) + (aside > 0)
        if needed > straights + diagonals or (aside and not straights):
            return None
        if (key := (free, straights, diagonals, aside)) in failed:
            return None
        empty = search.open & ~free
        for step, card in DIRECTIONS:
            rest = straights - (card == STRAIGHT), diagonals - (card == DIAGONAL)
            forward, ends = step > 1, free if min(rest) >= 0 else 0
            for pips in range(1, (ahead if forward else aside) + 1):
                ends = (ends << step if step > 0 else ends >> 1) & empty
                left = (ahead - pips, aside) if forward else (ahead, aside - pips)
                for end in squares(ends):
                    origin = end - step * pips
                    legs = extend(free ^ 1 << origin | 1 << end, rest, *left)
                    if legs is not None:
                        return [(origin, end, card), *legs]
        failed.add(key)
        return None

    cards = search.straights, search.diagonals
    return extend(search.free, cards, target.ranks, total - target.ranks)


def squares(mask: int) -> list[int]:
    """Those of a mask, the furthest first."""
    found = []
    while mask:
        found.append(mask.bit_length() - 1)
        mask ^= 1 << found[-1]
    return found
