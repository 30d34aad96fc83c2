"""Where a pawn can walk.

`_green_walks` alone knows how a pawn steps. It lists every walk of up to six steps, as the mask of
the spots that it passes over, and a walk is open if that misses the occupied spots. The rules, the
guide and the bots all ask here. A set of faces of the die is six bits.
"""

from functools import cache

from engine.games.groove.rules.board import (
    ALL,
    BIT,
    BOMB_SPOTS,
    LINKS,
    QUARTER,
    RESCUE,
    SPOTS,
    XY,
    mask,
    turned,
)

FACES = range(1, 7)
EVERY_FACE = 63

Path = tuple[int, ...]
Routes = dict[int, tuple[int, ...]]
"""For each end, the masks of the walks that lead there."""
Ways = dict[int, list[tuple[int, tuple[int, ...]]]]
"""For each end, each face that leads there with the masks of its walks, the lowest first."""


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


@cache
def by_end(colour: int, origin: int) -> Ways:
    """A pawn's `ROUTES`, looked up by where they end."""
    found: Ways = {}
    for steps in FACES:
        for end, masks in ROUTES[colour][origin][steps].items():
            found.setdefault(end, []).append((1 << steps - 1, masks))
    return found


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
    """Whether `ends` has any."""
    for end, masks in ROUTES[colour][origin][steps].items():
        if not BIT[end] & barred:
            for over in masks:
                if not over & occupied:
                    return True
    return False


def walkable(colour: int, origin: int, faces: int, occupied: int, barred: int) -> int:
    """Those of these faces for which `can_walk`."""
    for steps in range(1, faces.bit_length() + 1):
        if faces >> steps - 1 & 1 and not can_walk(colour, origin, steps, occupied, barred):
            faces ^= 1 << steps - 1
    return faces


def distance(colour: int, origin: int, end: int, occupied: int, most: int) -> int | None:
    """The fewest steps that lead to `end`, if they are at most `most`. A bomb needs no more."""
    for face, masks in by_end(colour, origin).get(end, ()):
        if face >> most:
            break
        for over in masks:
            if not over & occupied:
                return face.bit_length()
    return None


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
