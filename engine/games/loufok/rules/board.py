"""The chequered board and the cards.

A square's number is `8 * rank + file`, from 0: the unused eighth file stops a shifted mask from
wrapping round. Side 0 is south, with pieces 0 to 6; side 1 is north, with 7 to 13.
"""

from engine.game import Json

FILES, RANKS, ROW = 7, 10, 8
SIDES = ("south", "north")
SIDE = {name: side for side, name in enumerate(SIDES)}
PIECES = tuple(f"{side}{n + 1}" for side in SIDES for n in range(FILES))
PIECE = {name: piece for piece, name in enumerate(PIECES)}
PIECES_OF = (range(FILES), range(FILES, 2 * FILES))

NAMES = {ROW * y + x: f"{'abcdefg'[x]}{y + 1}" for y in range(RANKS) for x in range(FILES)}
SQUARE = {name: square for square, name in NAMES.items()}
ALL = sum(1 << square for square in NAMES)
LAST = max(NAMES)
GOAL_RANK = RANKS - 1

CARDS = ("attack", "defence", "diagonal", "straight")
ATTACK, DEFENCE, DIAGONAL, STRAIGHT = range(4)
CARD = {name: card for card, name in enumerate(CARDS)}
DECK = (10, 12, 22, 28)
DEALT, HAND, MOST_DISCARDED = 7, 8, 3
MOST_PIPS = 12
STALL = 40

DIRECTIONS = (
    (ROW, STRAIGHT),
    (ROW - 1, DIAGONAL),
    (ROW + 1, DIAGONAL),
    (-1, STRAIGHT),
    (1, STRAIGHT),
)
"""Each step that a Loufok can take, as its side sees the board, and the card that it costs."""


def facing(side: int, square: int) -> int:
    """A square as `side` sees it, with its own camp on the first rank; and back again."""
    return LAST - square if side else square


def ray(square: int, step: int) -> range:
    """The squares from `square`, which is left out, to the edge of the board."""
    end = square + step
    while end in NAMES:
        end += step
    return range(square + step, end, step)


START = tuple(facing(side, file) for side in range(2) for file in range(FILES))
LINES = {
    square: {
        end: (card, steps, step)
        for step, card in DIRECTIONS
        for steps, end in enumerate(ray(square, step), 1)
    }
    for square in NAMES
}
"""`LINES[origin][end]`: the card, pips and step of a leg, as its side sees the board."""


def geometry() -> Json:
    """The board's wire form."""
    return {
        "files": FILES,
        "ranks": RANKS,
        "spots": {name: [square % ROW, square // ROW] for square, name in NAMES.items()},
        "sides": {
            name: {
                "pieces": [PIECES[piece] for piece in PIECES_OF[side]],
                "start": [NAMES[START[piece]] for piece in PIECES_OF[side]],
                "goal": [NAMES[START[piece]] for piece in reversed(PIECES_OF[1 - side])],
                "forward": -1 if side else 1,
            }
            for name, side in SIDE.items()
        },
        "cards": dict(zip(CARDS, DECK, strict=True)),
        "hand": HAND,
        "stall": STALL,
    }
