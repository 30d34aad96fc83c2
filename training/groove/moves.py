"""Groove's rules, on the rows of `engine.games.groove.ai.inputs`. Green always plays."""

import numpy as np

from engine.games.groove.rules.distances import FROZEN
from engine.games.groove.rules.spots import RESCUE, SPOTS
from training.compiled import Ints, compiled
from training.groove.charts import Chart

_SEVERAL = SPOTS + 9
"""Where a walk came from, if it could have come by more than one line."""


@compiled
def opening(chart: Chart, seats: int) -> Ints:
    """Every pawn on its start line."""
    pawns = np.empty(4 * seats, np.int64)
    for pawn in range(4 * seats):
        pawns[pawn] = chart["way_back"][pawn // 4 * (4 // seats), pawn % 4]
    return pawns


@compiled
def handed_on(chart: Chart, pawns: Ints) -> Ints:
    """The row from the next seat."""
    turned, size = np.empty_like(pawns), len(pawns)
    for pawn in range(size):
        turned[pawn] = chart["turned"][4 - 16 // size, pawns[(pawn + 4) % size]]
    return turned


@compiled
def standing_at(pawns: Ints, spot: int) -> int:
    """The pawn on a spot of the board, or -1."""
    for pawn in range(len(pawns)):
        if pawns[pawn] == spot:
            return pawn
    return -1


@compiled
def at_home(chart: Chart, pawns: Ints) -> int:
    """How many of green's pawns are on its finish line."""
    count = 0
    for pawn in range(4):
        count += int(chart["holds"][0, pawns[pawn]] > 0)
    return count


@compiled
def leader(chart: Chart, pawns: Ints) -> int:
    """The seat that stands best, or -1 if several do."""
    best, least = -1, 10_000
    for seat in range(len(pawns) // 4):
        behind = 0
        for pawn in range(4 * seat, 4 * seat + 4):
            steps = chart["steps_left"][seat * 16 // len(pawns), pawns[pawn]]
            behind += steps + 100 * (steps > 0)
        if behind <= least:
            best, least = seat if behind < least else -1, behind
    return best


@compiled
def reached(chart: Chart, pawns: Ints, pawn: int, steps: int, found: Ints) -> tuple[int, int]:
    """List where a move of `steps` steps can end. Gives how many, and a bit for each bomb in reach.

    `front` holds the spots of this step and the next, and `came` the spot before each.
    """
    origin, links, front, came = pawns[pawn], chart["links"], chart["front"], chart["came"]
    size, lit, count = int(steps > 0), 0, 0
    front[0, 0], came[0, origin] = origin, _SEVERAL
    for other in pawns:
        chart["held"][other] = other != origin
    for step in range(steps):
        now, then, grown = step & 1, ~step & 1, 0
        for n in range(size):
            spot = front[now, n]
            last, came[now, spot] = came[now, spot], -1
            for k in range(0 if chart["held"][spot] else chart["degree"][spot]):
                onward = links[spot, k]
                if onward == last:
                    continue
                if came[then, onward] < 0:
                    front[then, grown], came[then, onward] = onward, spot
                    lit |= chart["bomb"][onward]
                    grown += 1
                else:
                    came[then, onward] = _SEVERAL
        size = grown
    for n in range(size):
        end = front[steps & 1, n]
        came[steps & 1, end] = -1
        other = standing_at(pawns, end) if chart["held"][end] else -1
        prey = other >= 4 and chart["afield"][other // 4 * 16 // len(pawns), end] > 0
        if end != origin and not chart["bomb"][end] and (other < 0 or prey):
            found[count] = end
            count += 1
    came[0, origin] = -1
    for other in pawns:
        chart["held"][other] = 0
    return count, lit


@compiled
def land(pawns: Ints, pawn: int, end: int) -> int:
    """Put a pawn on `end`. Whoever it captures waits in the rescue zone, and is given; else -1."""
    victim = standing_at(pawns, end) if end < SPOTS else -1
    if victim >= 0:
        pawns[victim] = RESCUE
    pawns[pawn] = end
    return victim


@compiled
def send_back(chart: Chart, pawns: Ints, pawn: int) -> None:
    """Put a pawn, unless it is -1, on the first free spot of its way back."""
    if pawn >= 0:
        pawns[pawn] = RESCUE
        for n in range(4):
            spot = chart["way_back"][pawn // 4 * 16 // len(pawns), n]
            if standing_at(pawns, spot) < 0:
                pawns[pawn] = spot
                break


@compiled
def thaw(pawns: Ints, target: Ints) -> None:
    """Copy the board, with green's frozen pawns free again, as they are once it has played."""
    for pawn in range(len(pawns)):
        target[pawn] = RESCUE if pawn < 4 and pawns[pawn] == FROZEN else pawns[pawn]


@compiled
def simple_turns(
    chart: Chart, pawns: Ints, die: int, exits_first: bool, boards: Ints
) -> tuple[int, bool]:
    """List the boards after each turn but a GROOVE. Gives how many, and if only exits are legal."""
    ends, count, stuck = chart["ends"], 0, True
    forced = False
    for pawn in range(4):
        if exits_first and pawns[pawn] == RESCUE and reached(chart, pawns, pawn, die, ends)[0]:
            forced = True
    for pawn in range(4):
        if pawns[pawn] == FROZEN or (forced and pawns[pawn] != RESCUE):
            continue
        found, lit = reached(chart, pawns, pawn, die, ends)
        for n in range(found):
            after = boards[count]
            thaw(pawns, after)
            send_back(chart, after, land(after, pawn, ends[n]))
            count += 1
            stuck = stuck and chart["holds"][0, pawns[pawn]] > 0
        for bomb in range(0 if forced else 8):
            if lit >> bomb & 1:
                thaw(pawns, boards[count])
                for other in range(len(pawns)):
                    if other == pawn or chart["zones"][pawns[other]] >> bomb & 1:
                        boards[count, other] = FROZEN
                count += 1
    return (_retreats(chart, pawns, boards, count) if stuck else count), forced


@compiled
def _retreats(chart: Chart, pawns: Ints, boards: Ints, count: int) -> int:
    """Add each retreat, or else the pass."""
    before = count
    for pawn in range(4):
        if chart["afield"][0, pawns[pawn]]:
            count = sacrifices(chart, pawns, pawn, boards, count)
    if count == before:
        thaw(pawns, boards[count])
        count += 1
    return count


@compiled
def sacrifices(chart: Chart, pawns: Ints, pawn: int, boards: Ints, count: int) -> int:
    """Add a board for each place that a pawn of green's can be sent back to."""
    before = count
    for n in range(5):
        spot = chart["way_back"][0, n] if n < 4 else RESCUE
        if standing_at(pawns, spot) < 0 if n < 4 else count == before:
            thaw(pawns, boards[count])
            boards[count, pawn] = spot
            count += 1
    return count


@compiled
def leg(chart: Chart, pawns: Ints, pawn: int, steps: int, end: int, ends: Ints) -> int:
    """Play a leg as `land` does, or give -2 if it isn't legal."""
    for n in range(reached(chart, pawns, pawn, steps, ends)[0]):
        if ends[n] == end:
            return land(pawns, pawn, end)
    return -2
