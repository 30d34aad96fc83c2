"""Whether a total can be played in full.

Cutting a move short gives a move, so a total can be played if any greater one can. The search thus
looks for *at least* so many pips: it tries the longest legs first, drops what a bound rules out,
and remembers its failures. Free Loufoks are interchangeable, so they are one mask.
"""

from engine.games.loufok.rules.board import (
    ALL,
    DIAGONAL,
    DIRECTIONS,
    FILES,
    GOAL_RANK,
    MOST_PIPS,
    RANKS,
    ROW,
    STRAIGHT,
)
from engine.games.loufok.rules.state import CAMP, LoufokState, forces

_WIDEST = FILES - 1
_RANKS = [(1 << FILES) - 1 << ROW * rank for rank in range(RANKS)]


class Search:
    """The moves of one side, as it sees the board, round Loufoks that stay where they are."""

    __slots__ = ("_failed", "_width", "diagonals", "free", "open", "room", "straights")

    def __init__(self, free: int, fixed: int, straights: int, diagonals: int) -> None:
        self.free = free
        self.straights = straights
        self.diagonals = diagonals
        self.open = ALL & ~fixed
        self._failed: dict[tuple[int, int, int], int] = {}
        reach = self._reach()
        self.room = _room(free, reach)
        self._width = _longest_run(sum(reach) & ~CAMP) - 1

    @classmethod
    def of(cls, state: LoufokState) -> "Search":
        """For the side whose turn it is."""
        free, held, others = forces(state, state.side)
        return cls(free, held | others, state.hand[STRAIGHT], state.hand[DIAGONAL])

    @property
    def empty(self) -> int:
        """The mask of the empty squares."""
        return self.open & ~self.free

    def can_play(self, total: int) -> bool:
        """Whether `total` can be played in full."""
        return self.reaches(self.free, self.straights, self.diagonals, self.room, total)

    def most(self) -> int:
        """The greatest total of two dice that can be played, or 0."""
        if self.can_play(MOST_PIPS):
            return MOST_PIPS
        return next(total for total in range(MOST_PIPS) if not self.can_play(total + 1))

    def can_follow(self, origin: int, end: int, card: int, left: int) -> bool:
        """Whether the hand has `card`, and `left` pips can be played after its leg."""
        straights = self.straights - (card == STRAIGHT)
        diagonals = self.diagonals - (card == DIAGONAL)
        free, room = self.free ^ 1 << origin | 1 << end, self.room - (end // ROW - origin // ROW)
        return min(straights, diagonals, left) >= 0 and self.reaches(
            free, straights, diagonals, room, left
        )

    def reaches(self, free: int, straights: int, diagonals: int, room: int, need: int) -> bool:
        """Whether Loufoks on `free`, which can advance `room` ranks at most, can play `need`."""
        if need <= 0:
            return True
        if not free or need >= self._failed.get((free, straights, diagonals), need + 1):
            return False
        depth = GOAL_RANK - ((free & -free).bit_length() - 1) // ROW
        width = max(self._width, (self.open & ~free & CAMP).bit_count())
        if need > _ceiling(straights, diagonals, room, depth, width):
            return False
        empty, legs = self.open & ~free, []
        for step, card in DIRECTIONS:
            if straights if card == STRAIGHT else diagonals:
                ends, pips = free, 0
                while ends := (ends << step if step > 0 else ends >> 1) & empty:
                    pips += 1
                    legs.append((pips, -step, ends, card))
                if (pips * straights if step < 2 else pips) >= need:  # Sideways: to and fro.
                    return True
        for pips, back, ends, card in sorted(legs, reverse=True):
            s, d = (straights - 1, diagonals) if card == STRAIGHT else (straights, diagonals - 1)
            ahead = room - pips if back < -1 else room
            if need - pips > _ceiling(s, d, ahead, depth, width):
                continue
            while ends:
                end = ends & -ends
                ends ^= end
                origin = end << pips if back > 0 else end >> -back * pips
                if self.reaches(free ^ origin | end, s, d, ahead, need - pips):
                    return True
        self._failed[free, straights, diagonals] = need
        return False

    def _reach(self) -> list[int]:
        """Rank by rank, the squares that the free Loufoks could ever stand on."""
        ahead, reach = 0, []
        for rank in _RANKS:
            here = self.free & rank | ahead & self.open
            while self.straights and (wider := (here << 1 | here >> 1) & self.open & ~here):
                here |= wider
            ahead = here << ROW if self.straights else 0
            if self.diagonals:
                ahead |= here << ROW - 1 | here << ROW + 1
            reach.append(here)
        return reach


def _room(free: int, reach: list[int]) -> int:
    """At most how many ranks can be gained: no more Loufoks pass a rank than fit beyond it."""
    room = behind = 0
    beyond = (sum(reach) & ~free).bit_count()
    for squares in reach:
        behind += (squares & free).bit_count()
        beyond -= (squares & ~free).bit_count()
        room += min(behind, beyond)
    return room


def _longest_run(squares: int) -> int:
    length = 0
    while squares:
        squares &= squares >> 1
        length += 1
    return length


def _ceiling(straights: int, diagonals: int, room: int, depth: int, width: int) -> int:
    """At most how many pips these cards play, with no leg over `depth` ahead or `width` aside."""
    straight = depth if depth > width else width
    by_leg = straights * straight + diagonals * (depth if depth < _WIDEST else _WIDEST)
    by_room = straights * width + room
    return by_leg if by_leg < by_room else by_room
