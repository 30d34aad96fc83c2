"""The numbers of spots, pawns and colours, which are the same on every board.

Spots are numbered file by file on the largest grid, and sets of spots are bit masks. Colours are
numbered in playing order, and colour `c` has pawns `4c` to `4c+3`.
"""

from collections.abc import Iterable

GRID = 14
COLOURS = ("green", "red", "yellow", "blue")
PAWNS = tuple(f"{colour}{n}" for colour in COLOURS for n in (1, 2, 3, 4))

SPOTS = GRID * GRID
XY = tuple(divmod(spot, GRID) for spot in range(SPOTS))
RESCUE, TAKEN, ABSENT = SPOTS, SPOTS + 1, SPOTS + 2
"""Where a pawn is when it is off the board. `ABSENT` pawns are of a colour that doesn't play."""

NAMES = (*(f"{chr(ord('a') + x)}{y + 1}" for x, y in XY), "rescue", "taken")
SPOT = {name: spot for spot, name in enumerate(NAMES)}
PAWN = {name: pawn for pawn, name in enumerate(PAWNS)}
COLOUR = {name: colour for colour, name in enumerate(COLOURS)}
PAWNS_OF = tuple(range(4 * colour, 4 * colour + 4) for colour in range(4))
BIT = (*(1 << spot for spot in range(SPOTS)), 0, 0, 0)
ALL = (1 << SPOTS) - 1

HEADINGS = (1, -1, GRID, -GRID, GRID + 1, -GRID - 1, GRID - 1, -GRID + 1)
"""What a step adds to a spot: north, south, east, west, then the diagonals."""


def turned(spot: int, quarters: int, size: int) -> int:
    """Where `spot` lands when a board of that size turns clockwise."""
    if spot >= SPOTS or max(XY[spot]) >= size:
        return spot
    x, y = XY[spot]
    for _ in range(quarters % 4):
        x, y = y, size - 1 - x
    return x * GRID + y


def mask(spots: Iterable[int]) -> int:
    """The set of `spots`, less those that are off the board."""
    result = 0
    for spot in spots:
        result |= BIT[spot]
    return result


def members(spots: int) -> list[int]:
    """The spots of a mask, in order."""
    found = []
    while spots:
        last = spots.bit_length() - 1
        found.append(last)
        spots ^= BIT[last]
    return found[::-1]


def names(spots: int) -> list[str]:
    """The names of the spots in a mask, by file and rank."""
    return [NAMES[spot] for spot in members(spots)]
