"""The board, as data: green's quarter is written out, and the others are its quarter turns.

Spots are numbered quarter by quarter, so a quarter turn adds `QUARTER` to a spot's number. Sets of
spots are bit masks. Colours are numbered in playing order, and colour `c` has pawns `4c` to `4c+3`.
"""

from collections.abc import Iterable

from engine.game import Json

SIZE = 12
COLOURS = ("green", "red", "yellow", "blue")
PAWNS = tuple(f"{colour}{n}" for colour in COLOURS for n in (1, 2, 3, 4))

_HOME = ("d1", "i3")
_CENTRE_CORNER = ("d4", "f6")
_START = ("e1", "f1", "g1", "h1")
_FINISH = ("e11", "f11", "g11", "h11")
_EXIT = "d1"
_BOMB = "e5"

_STRAIGHT = ((0, 1), (1, 0), (-1, 0), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))


def _block(south_west: str, north_east: str) -> list[tuple[int, int]]:
    files = range(ord(south_west[0]) - ord("a"), ord(north_east[0]) - ord("a") + 1)
    return [(x, y) for y in range(int(south_west[1:]) - 1, int(north_east[1:])) for x in files]


def _coordinates() -> tuple[tuple[int, int], ...]:
    quarter, spots = _block(*_HOME) + _block(*_CENTRE_CORNER), []
    for _ in COLOURS:
        spots += quarter
        quarter = [(y, SIZE - 1 - x) for x, y in quarter]
    return tuple(spots)


XY = _coordinates()
SPOTS = len(XY)
QUARTER = SPOTS // 4
RESCUE, TAKEN, ABSENT = SPOTS, SPOTS + 1, SPOTS + 2
"""Where a pawn is when it is off the board. `ABSENT` pawns are of a colour that doesn't play."""

NAMES = (*(f"{chr(ord('a') + x)}{y + 1}" for x, y in XY), "rescue", "taken")
SPOT = {name: spot for spot, name in enumerate(NAMES)}
PAWN = {name: pawn for pawn, name in enumerate(PAWNS)}
COLOUR = {name: colour for colour, name in enumerate(COLOURS)}
PAWNS_OF = tuple(range(4 * colour, 4 * colour + 4) for colour in range(4))
BIT = (*(1 << spot for spot in range(SPOTS)), 0, 0, 0)
ALL = (1 << SPOTS) - 1
UNREACHABLE = 16
_AT = {xy: spot for spot, xy in enumerate(XY)}


def turned(spot: int, quarters: int) -> int:
    """Where `spot` lands when the board turns clockwise."""
    return (spot + QUARTER * quarters) % SPOTS if spot < SPOTS else spot


def mask(spots: Iterable[int]) -> int:
    """The set of `spots`, less those that are off the board."""
    result = 0
    for spot in spots:
        result |= BIT[spot]
    return result


def members(spots: int) -> list[int]:
    """The spots of a mask."""
    return [spot for spot in range(SPOTS) if spots >> spot & 1]


def _for_each_colour(green: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    spots = tuple(green)
    return tuple(tuple(turned(spot, colour) for spot in spots) for colour in range(4))


def _beside(spot: int, directions: Iterable[tuple[int, int]], within: int) -> list[int]:
    x, y = XY[spot]
    near = (_AT.get((x + dx, y + dy), ABSENT) for dx, dy in directions)
    return [other for other in near if BIT[other] & within]


START = _for_each_colour(SPOT[name] for name in _START)
FINISH = _for_each_colour(SPOT[name] for name in _FINISH)
EXIT = tuple(turned(SPOT[_EXIT], colour) for colour in range(4))
BOMBS = tuple(turned(SPOT[_BOMB], quarters) for quarters in range(4))

HOME = tuple(map(mask, _for_each_colour(_AT[xy] for xy in _block(*_HOME))))
FAR = HOME[2:] + HOME[:2]
CENTRE = ALL & ~sum(HOME)
OPEN = tuple(HOME[colour] | CENTRE | FAR[colour] for colour in range(4))
FINISH_LINE = tuple(map(mask, FINISH))
SAFE = tuple(mask(START[colour]) | FINISH_LINE[colour] for colour in range(4))
BOMB_SPOTS = mask(BOMBS)
ZONE = {bomb: BIT[bomb] | mask(_beside(bomb, _STRAIGHT + _DIAGONAL, ALL)) for bomb in BOMBS}
DARK = mask(spot for spot, (x, y) in enumerate(XY) if (x + y) % 2 == 0)


def _links(colour: int, spot: int) -> tuple[int, ...]:
    if spot == RESCUE:
        return (EXIT[colour],)
    if BIT[spot] & FAR[colour]:
        return tuple(_beside(spot, _DIAGONAL, OPEN[colour]))
    if BIT[spot] & OPEN[colour]:
        straight = _beside(spot, _STRAIGHT, HOME[colour] | CENTRE)
        return tuple(straight + _beside(spot, _DIAGONAL, FAR[colour]))
    return ()


LINKS = tuple(tuple(_links(colour, spot) for spot in range(RESCUE + 1)) for colour in range(4))
"""`LINKS[colour][spot]`: where one step leads."""


def steps_to_finish(colour: int, held: int) -> dict[int, int]:
    """The fewest steps to a finish spot that is not in the mask `held`, the nearest spots first."""
    steps = dict.fromkeys(FINISH[colour], 0)
    order = [spot for spot in steps if not BIT[spot] & held]
    for spot in order:
        for other in LINKS[colour][spot]:
            if other not in steps:
                steps[other] = steps[spot] + 1
                order.append(other)
    return steps | dict.fromkeys((RESCUE, TAKEN), steps.get(EXIT[colour], UNREACHABLE) + 1)


STEPS_LEFT = tuple(
    tuple([steps.get(spot, 0) for spot in range(TAKEN + 1)])
    for steps in (steps_to_finish(colour, 0) for colour in range(4))
)
"""`STEPS_LEFT[colour][spot]`: the fewest steps to the finish line, on an empty board."""


def names(spots: int) -> list[str]:
    """The names of the spots in a mask, by file and rank."""
    return [NAMES[spot] for spot in sorted(members(spots), key=XY.__getitem__)]


def _lines(colour: int, central: bool) -> list[list[str]]:
    return [
        [NAMES[spot], NAMES[other]]
        for spot in range(SPOTS)
        for other in LINKS[colour][spot]
        if spot < other and bool(BIT[spot] & CENTRE and BIT[other] & CENTRE) == central
    ]


def geometry() -> Json:
    """The board's wire form."""
    return {
        "files": SIZE,
        "ranks": SIZE,
        "spots": {NAMES[spot]: list(xy) for spot, xy in enumerate(XY)},
        "centre": {"spots": names(CENTRE), "lines": _lines(0, central=True)},
        "colours": {
            name: {
                "pawns": [PAWNS[pawn] for pawn in PAWNS_OF[colour]],
                "start": [NAMES[spot] for spot in START[colour]],
                "finish": [NAMES[spot] for spot in FINISH[colour]],
                "exit": NAMES[EXIT[colour]],
                "home": names(HOME[colour]),
                "far": names(FAR[colour]),
                "closed": names(ALL & ~OPEN[colour]),
                "lines": _lines(colour, central=False),
            }
            for name, colour in COLOUR.items()
        },
        "bombs": {NAMES[bomb]: names(ZONE[bomb]) for bomb in BOMBS},
    }
