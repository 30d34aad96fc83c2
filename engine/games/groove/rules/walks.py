"""Where a pawn can walk. The rules, the guide and the bots all ask here.

`fronts` alone knows how a pawn steps. It moves whole sets of spots at once, so it costs the same
on any board. A set of faces of the die is six bits.
"""

from functools import lru_cache
from heapq import heappop, heappush

from engine.games.groove.rules.board import Side
from engine.games.groove.rules.spots import ALL, BIT, GRID, RESCUE, members

FACES = range(1, 7)
EVERY_FACE = 63
_SHORTEST_LOOP = 3
_LOOP = 10
"""A path would rather bend so many times than cross itself."""


def fronts(side: Side, origin: int, steps: int, occupied: int) -> tuple[int, ...]:
    """For each length from 0 to `steps`, where a walk that passes no occupied spot can end."""
    return _fronts(side, origin, steps, occupied & within(side, origin)[steps - 1])


@lru_cache(maxsize=8192)
def _fronts(side: Side, origin: int, steps: int, occupied: int) -> tuple[int, ...]:
    """A pawn may leave a spot by any line but the one that it came by, if there is only one."""
    away = ALL ^ BIT[origin]
    free, found, here = ALL ^ occupied & away, [0], BIT[origin]
    if origin == RESCUE:
        found.append(BIT[side.exit])
        here = BIT[side.exit] & free
    north, south, east, west, north_east, south_west, south_east, north_west = side.headings
    lone = n = s = e = w = ne = sw = se = nw = 0
    for _ in range(len(found), steps + 1):
        n, s = ((here ^ s & lone) & north) << 1, ((here ^ n & lone) & south) >> 1
        e, w = ((here ^ w & lone) & east) << GRID, ((here ^ e & lone) & west) >> GRID
        once, across = n | s, e | w
        twice = n & s | e & w | once & across
        once |= across
        if here & side.diagonal:
            ne, sw = (here ^ sw & lone) & north_east, (here ^ ne & lone) & south_west
            se, nw = (here ^ nw & lone) & south_east, (here ^ se & lone) & north_west
            ne, sw, se, nw = ne << GRID + 1, sw >> GRID + 1, se << GRID - 1, nw >> GRID - 1
            rising, falling = ne | sw, se | nw
            twice |= ne & sw | se & nw | rising & falling | once & (rising | falling)
            once |= rising | falling
        else:
            ne = sw = se = nw = 0
        found.append(once & away)
        here = once & free
        lone = here ^ here & twice
    return tuple(found)


@lru_cache(maxsize=8192)
def within(side: Side, origin: int) -> tuple[int, ...]:
    """For 0 to 6 steps, the spots that a pawn can come to on an empty board."""
    found = [0]
    for front in _fronts(side, origin, FACES[-1], 0)[1:]:
        found.append(found[-1] | front)
    return tuple(found)


def landings(side: Side, origin: int, steps: int, occupied: int, barred: int) -> int:
    """Where exactly `steps` steps can end, other than on `barred` spots."""
    front = fronts(side, origin, steps, occupied)[steps]
    return front ^ front & barred


def ends(side: Side, origin: int, steps: int, occupied: int, barred: int) -> list[int]:
    """`landings`, as a list."""
    return members(landings(side, origin, steps, occupied, barred))


def faces_to(side: Side, origin: int, spots: int, occupied: int, most: int = FACES[-1]) -> int:
    """The faces, up to `most`, that lead to one of `spots`."""
    found = 0
    if within(side, origin)[most] & spots:
        for steps, front in enumerate(fronts(side, origin, most, occupied)):
            if front & spots:
                found |= 1 << steps - 1
    return found


def faces_onto(side: Side, origin: int, end: int, occupied: int) -> int:
    """`faces_to` one spot. The walks to many spots are shared, unless one could loop through it."""
    faces = faces_to(side, origin, BIT[end], occupied & ~BIT[end])
    looping = faces >= (faces & -faces) << _SHORTEST_LOOP > 0
    return faces_to(side, origin, BIT[end], occupied) if looping else faces


def distance(side: Side, origin: int, end: int, occupied: int, most: int) -> int:
    """The fewest steps that lead to `end`, or 0 if they are over `most`. A bomb needs no more."""
    faces = faces_to(side, origin, BIT[end], occupied, most)
    return (faces & -faces).bit_length()


def path(side: Side, origin: int, end: int, steps: int, occupied: int) -> tuple[int, ...]:
    """The open way to `end` with the fewest loops and bends, origin included."""
    plainest = _path(side, origin, end, steps, 0)
    if any(BIT[spot] & occupied for spot in plainest[1:-1] if spot != origin):
        return _path(side, origin, end, steps, occupied & ~BIT[origin])
    return plainest


@lru_cache(maxsize=8192)
def _path(side: Side, origin: int, end: int, steps: int, occupied: int) -> tuple[int, ...]:
    # Lines run both ways, so walks from the end tell which spots lead there.
    back = [front | BIT[end] for front in fronts(side, end, steps, occupied)]
    queue: list[tuple[int, int, tuple[int, ...]]] = [(0, steps, (origin,))]
    while queue:
        bends, left, way = heappop(queue)
        if not left:
            return way
        here, last = way[-1], way[-2] if len(way) > 1 else RESCUE
        onward = back[left - 1] & ~occupied if left > 1 else back[0]
        for spot in side.links[here]:
            if BIT[spot] & onward and spot != last:
                bent = last != RESCUE and spot - here != here - last
                heappush(queue, (bends + (_LOOP if spot in way else bent), left - 1, (*way, spot)))
    raise ValueError("No way is open.")
