"""Groove's rules, on the boards of `engine.games.groove.ai.inputs`. Green always plays."""

import numpy as np

from engine.games.groove.ai.inputs import AFIELD, HOLDS, TURNED, ZONES
from engine.games.groove.rules import board, walks
from engine.games.groove.rules.board import RESCUE, SPOTS
from engine.games.groove.rules.distances import FROZEN
from training.compiled import Ints, compiled

_HALF = SPOTS // 2
"""A set of spots is two masks of this many bits."""


def _tables() -> tuple[Ints, Ints, Ints]:
    """Green's `ROUTES`, flat: each origin and length has a run of ends, and each end of masks."""
    runs, ends = np.zeros((RESCUE + 1, 7, 2), np.int32), list[tuple[int, int, int]]()
    masks: list[tuple[int, int]] = []
    for origin, by_length in enumerate(walks.ROUTES[0]):
        for steps, routes in enumerate(by_length):
            runs[origin, steps] = len(ends), len(ends) + len(routes)
            for end, overs in routes.items():
                ends.append((end, len(masks), len(masks) + len(overs)))
                masks += [(over % (1 << _HALF), over >> _HALF) for over in overs]
    return runs, np.array(ends, np.int32), np.array(masks, np.int64)


_RUNS, _ENDS, _MASKS = _tables()
_BOMBS = np.array(board.BOMBS)
_IS_BOMB = np.isin(np.arange(FROZEN + 1), _BOMBS)
_START = np.array(board.START)
WAY_BACK = np.ascontiguousarray(_START[:, [1, 2, 0, 3]])
"""Each colour's start line, in the order in which a search fills it."""
_STEPS_LEFT = np.array(board.STEPS_LEFT)


@compiled
def opening(seats: int) -> Ints:
    """Every pawn on its start line."""
    pawns = np.empty(4 * seats, np.int64)
    for pawn in range(4 * seats):
        pawns[pawn] = _START[pawn // 4 * (4 // seats), pawn % 4]
    return pawns


@compiled
def handed_on(pawns: Ints) -> Ints:
    """The board from the next seat."""
    turned, size = np.empty_like(pawns), len(pawns)
    for pawn in range(size):
        turned[pawn] = TURNED[4 - 16 // size, pawns[(pawn + 4) % size]]
    return turned


@compiled
def standing_at(pawns: Ints, spot: int) -> int:
    """The pawn on a spot of the board, or -1."""
    for pawn in range(len(pawns)):
        if pawns[pawn] == spot:
            return pawn
    return -1


@compiled
def at_home(pawns: Ints) -> int:
    """How many of green's pawns are on its finish line."""
    count = 0
    for pawn in range(4):
        count += int(HOLDS[0, pawns[pawn]] > 0)
    return count


@compiled
def leader(pawns: Ints) -> int:
    """The seat that stands best, or -1 if several do."""
    best, least = -1, 10_000
    for seat in range(len(pawns) // 4):
        behind = 0
        for pawn in range(4 * seat, 4 * seat + 4):
            steps = _STEPS_LEFT[seat * 16 // len(pawns), pawns[pawn]]
            behind += steps + 100 * (steps > 0)
        if behind <= least:
            best, least = seat if behind < least else -1, behind
    return best


@compiled
def reached(pawns: Ints, pawn: int, steps: int, bombs: bool, found: Ints) -> int:
    """List where `steps` steps can end, among the bombs or else for a move, and give how many."""
    low = high = count = 0
    for spot in pawns:
        if spot < _HALF:
            low |= 1 << spot
        elif spot < SPOTS:
            high |= 1 << spot - _HALF
    for n in range(_RUNS[pawns[pawn], steps, 0], _RUNS[pawns[pawn], steps, 1]):
        end = _ENDS[n, 0]
        if _IS_BOMB[end] != bombs:
            continue
        if (low >> end if end < _HALF else high >> end - _HALF) & 1:
            other = standing_at(pawns, end)
            if other < 4 or not AFIELD[other // 4 * 16 // len(pawns), end]:
                continue
        for way in range(_ENDS[n, 1], _ENDS[n, 2]):
            if not (_MASKS[way, 0] & low or _MASKS[way, 1] & high):
                found[count] = end
                count += 1
                break
    return count


@compiled
def land(pawns: Ints, pawn: int, end: int) -> int:
    """Put a pawn on `end`. Whoever it captures waits in the rescue zone, and is given; else -1."""
    victim = standing_at(pawns, end) if end < SPOTS else -1
    if victim >= 0:
        pawns[victim] = RESCUE
    pawns[pawn] = end
    return victim


@compiled
def send_back(pawns: Ints, pawn: int) -> None:
    """Put a pawn, unless it is -1, on the first free spot of its `WAY_BACK`."""
    if pawn >= 0:
        pawns[pawn] = RESCUE
        for n in range(4):
            spot = WAY_BACK[pawn // 4 * 16 // len(pawns), n]
            if standing_at(pawns, spot) < 0:
                pawns[pawn] = spot
                break


@compiled
def thaw(pawns: Ints, target: Ints) -> None:
    """Copy the board, with green's frozen pawns free again, as they are once it has played."""
    for pawn in range(len(pawns)):
        target[pawn] = RESCUE if pawn < 4 and pawns[pawn] == FROZEN else pawns[pawn]


@compiled
def simple_turns(pawns: Ints, die: int, exits_first: bool, boards: Ints) -> tuple[int, bool]:
    """List the boards after each turn but a GROOVE. Gives how many, and if only exits are legal."""
    ends, count, stuck = np.empty(64, np.int64), 0, True
    forced = False
    for pawn in range(4):
        if exits_first and pawns[pawn] == RESCUE and reached(pawns, pawn, die, False, ends):
            forced = True
    for pawn in range(4):
        if pawns[pawn] == FROZEN or (forced and pawns[pawn] != RESCUE):
            continue
        for n in range(reached(pawns, pawn, die, False, ends)):
            after = boards[count]
            thaw(pawns, after)
            send_back(after, land(after, pawn, ends[n]))
            count += 1
            stuck = stuck and HOLDS[0, pawns[pawn]] > 0
        lit = 0
        for steps in range(1, 1 if forced else die + 1):
            for n in range(reached(pawns, pawn, steps, True, ends)):
                lit |= 1 << ZONES[ends[n]]
        for zone in range(4):
            if lit >> zone & 1:
                thaw(pawns, boards[count])
                for other in range(len(pawns)):
                    if other == pawn or ZONES[pawns[other]] == zone:
                        boards[count, other] = FROZEN
                count += 1
    return (_retreats(pawns, boards, count) if stuck else count), forced


@compiled
def _retreats(pawns: Ints, boards: Ints, count: int) -> int:
    """Add each retreat, or else the pass."""
    before = count
    for pawn in range(4):
        if AFIELD[0, pawns[pawn]]:
            count = sacrifices(pawns, pawn, boards, count)
    if count == before:
        thaw(pawns, boards[count])
        count += 1
    return count


@compiled
def sacrifices(pawns: Ints, pawn: int, boards: Ints, count: int) -> int:
    """Add a board for each place that a pawn of green's can be sent back to."""
    before = count
    for n in range(5):
        spot = WAY_BACK[0, n] if n < 4 else RESCUE
        if standing_at(pawns, spot) < 0 if n < 4 else count == before:
            thaw(pawns, boards[count])
            boards[count, pawn] = spot
            count += 1
    return count


@compiled
def leg(pawns: Ints, pawn: int, steps: int, end: int, ends: Ints) -> int:
    """Play a leg as `land` does, or give -2 if it isn't legal."""
    for n in range(reached(pawns, pawn, steps, False, ends)):
        if ends[n] == end:
            return land(pawns, pawn, end)
    return -2
