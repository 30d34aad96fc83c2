"""Where a pawn can walk.

Every walk of up to six steps is listed once, as the mask of the spots that it passes over. A walk
is then open if its mask misses the occupied spots.
"""

from engine.games.groove.rules.board import (
    ALL,
    BIT,
    BOMB_SPOTS,
    BOMBS,
    LINKS,
    QUARTER,
    RESCUE,
    SPOTS,
    XY,
    mask,
    turned,
)

FACES = range(1, 7)

Path = tuple[int, ...]
Routes = dict[int, tuple[int, ...]]
"""For each end, the masks of the walks that lead there."""


def _green_walks(origin: int) -> list[dict[int, dict[int, Path]]]:
    """By length, end and mask: a path. Those with the fewest loops and turns come first."""
    walks: list[dict[int, dict[int, Path]]] = [{}]
    front: list[tuple[int, Path, int]] = [(0, (origin, spot), 0) for spot in LINKS[0][origin]]
    for steps in FACES:
        ends: dict[int, dict[int, Path]] = {}
        longer = []
        for bends, path, over in sorted(front):
            last, here = path[-2:]
            if here != origin:
                ends.setdefault(here, {}).setdefault(over, path)
                over |= BIT[here]
            if steps == FACES[-1]:
                continue
            ahead = _AHEAD.get((last, here))
            longer += [
                (bends + (10 if spot in path else spot != ahead), (*path, spot), over)
                for spot in LINKS[0][here]
                if spot != last
            ]
        walks.append(ends)
        front = longer
    return walks


def _routes(colour: int, origin: int) -> tuple[Routes, ...]:
    shift = QUARTER * colour
    return tuple(
        {
            turned(end, colour): tuple([(m << shift | m >> SPOTS - shift) & ALL for m in masks])
            for end, masks in ends.items()
        }
        for ends in _WALKS[turned(origin, -colour)]
    )


_AHEAD = {
    (last, here): spot
    for last in range(SPOTS)
    for here in LINKS[0][last]
    for spot in LINKS[0][here]
    if all(a + c == 2 * b for a, b, c in zip(XY[last], XY[here], XY[spot], strict=True))
}
_TURNED = [[turned(spot, colour) for spot in range(RESCUE + 1)] for colour in range(4)]
_WALKS = [_green_walks(origin) for origin in range(RESCUE + 1)]

ROUTES = tuple(tuple(_routes(c, origin) for origin in range(RESCUE + 1)) for c in range(4))
"""`ROUTES[colour][origin][steps]`, on an empty board."""
REACH = tuple(tuple(mask(end for ends in routes for end in ends) for routes in by) for by in ROUTES)
"""`REACH[colour][origin]`: all the spots that some roll leads to."""
_BOMB_WAYS = tuple(
    tuple(
        [
            (bomb, ways)
            for bomb in BOMBS
            if (ways := [(n, over) for n in FACES for over in routes[n].get(bomb, ())])
        ]
        for routes in by
    )
    for by in ROUTES
)
"""By colour and origin, each bomb in reach: the length and mask of its walks, shortest first."""


def ends(colour: int, origin: int, steps: int, occupied: int, barred: int) -> list[int]:
    """Where exactly `steps` steps can end, other than on `barred` spots."""
    found = []
    for end, masks in ROUTES[colour][origin][steps].items():
        if not BIT[end] & barred:
            for over in masks:
                if not over & occupied:
                    found.append(end)
                    break
    return found


def can_walk(colour: int, origin: int, steps: int, occupied: int, barred: int) -> bool:
    """Whether `ends` has any. Walking it out is quicker than the tables for a pawn hemmed in."""
    links, barred, occupied = LINKS[colour], barred | BIT[origin], occupied & ~BIT[origin]
    trail = [(origin, origin, steps)]
    while trail:
        last, here, left = trail.pop()
        for spot in links[here]:
            if spot == last:
                continue
            if left == 1:
                if not BIT[spot] & barred:
                    return True
            elif not BIT[spot] & occupied:
                trail.append((here, spot, left - 1))
    return False


def distance(colour: int, origin: int, end: int, occupied: int, most: int) -> int | None:
    """The fewest steps that lead to `end`, if they are at most `most`."""
    routes = ROUTES[colour][origin]
    for steps in range(1, most + 1):
        for over in routes[steps].get(end, ()):
            if not over & occupied:
                return steps
    return None


def bombs(colour: int, origin: int, die: int, occupied: int) -> list[int]:
    """The bombs that a pawn can set off."""
    found = []
    for bomb, ways in _BOMB_WAYS[colour][origin]:
        for steps, over in ways:
            if steps > die:
                break
            if not over & occupied:
                found.append(bomb)
                break
    return found


def faces(colour: int, origin: int, end: int, occupied: int) -> list[int]:
    """The faces of the die that lead to `end`."""
    found = []
    for face, routes in enumerate(ROUTES[colour][origin]):
        for over in routes.get(end, ()):
            if not over & occupied:
                found.append(face)
                break
    return found


def path(colour: int, origin: int, end: int, steps: int, occupied: int) -> list[int]:
    """The plainest open way to `end`, origin included. To a bomb, it is a shortest one."""
    if BIT[end] & BOMB_SPOTS:
        steps = distance(colour, origin, end, occupied, steps) or steps
    there, back = _TURNED[colour], _TURNED[-colour]
    paths = _WALKS[back[origin]][steps][back[end]].values()
    for over, green in zip(ROUTES[colour][origin][steps][end], paths, strict=True):
        if not over & occupied:
            return [there[spot] for spot in green]
    raise ValueError("No way is open.")
