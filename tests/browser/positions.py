"""Positions that show a lot at once."""

from engine.registry import GAMES
from tests.support.scenes import groove

GROOVE_MIDGAME = {
    **groove(
        4,
        4,
        green1="f6",
        green2="g4",
        green3="h9",
        green4="e11",
        red1="d7",
        red2="h7",
        red3="k6",
        yellow1="f9",
        yellow2="g8",
        yellow3="rescue",
        blue1="i5",
        blue2="j7",
    ),
    "frozen": ["yellow3"],
}
"""Green has rolled 4: it can capture blue on i5, set off the bomb on h5, or do the GROOVE."""


def loufok(south, north, hand, **fields):
    """Each side's squares in the order of its Loufoks; `hand` is south's, whose turn it is."""
    sides = GAMES["loufok"].board()["sides"]
    pieces = {
        piece: square
        for seat, squares in (("south", south), ("north", north))
        for piece, square in zip(sides[seat]["pieces"], squares.split(), strict=True)
    }
    cards = {"attack": 0, "defence": 0, "diagonal": 0, "straight": 0, **hand}
    return {"phase": "prepare", "turn": "south", "pieces": pieces, "hand": cards, **fields}


def loufok_midgame(**fields):
    hand = fields.pop("hand", {"attack": 1, "defence": 1, "diagonal": 2, "straight": 4})
    south, north = "a4 b1 c6 e3 e1 g10 g2", "f7 f10 e8 d10 b3 b10 a1"
    return loufok(south, north, hand, blocked=["south4", "north5"], **fields)
