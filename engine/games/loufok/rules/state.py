"""A game of Loufok at one moment."""

from typing import NamedTuple

from engine.core.text_grid import grid
from engine.games.loufok.rules.board import (
    ALL,
    FILES,
    GOAL_RANK,
    PIECES_OF,
    RANKS,
    ROW,
    SIDES,
    facing,
)
from engine.games.loufok.rules.options import LoufokRules

Cards = tuple[int, ...]
"""How many there are of each kind. No heap of cards has an order, so none can leak."""

NO_CARDS: Cards = (0, 0, 0, 0)
CAMP = (1 << FILES) - 1 << ROW * GOAL_RANK
"""The opposing camp, as a side sees the board."""
_OUTSIDE_SIEGE = ALL & ~(CAMP | CAMP >> ROW)


class LoufokState(NamedTuple):
    """An immutable value. Sides, pieces, squares and cards are the numbers of `board`."""

    side: int
    """Whose turn it is."""
    pieces: tuple[int, ...]
    hands: tuple[Cards, Cards]
    pile: Cards
    rules: LoufokRules
    reserve: Cards = NO_CARDS
    blocked: tuple[int, ...] = ()
    phase: str = "prepare"
    ply: int = 0
    stall: int = 0
    dice: tuple[int, ...] = ()
    total: int = 0
    left: int = 0
    laid: tuple[tuple[int, int], ...] = ()
    """The (piece, card) of each leg of this move."""
    before: tuple[int, ...] = ()
    """Where `undo` puts the pieces back."""
    winner: str | None = None
    reason: str | None = None
    one_die: bool = False
    """The next roll must be of one die."""
    forfeited: bool = False
    """This pass follows a move that could not be completed."""

    def __str__(self) -> str:
        """`S1` is south's Loufok 1, in lower case while it is blocked. No card is shown."""
        cells = {}
        for piece, square in enumerate(self.pieces):
            name = f"{SIDES[piece // FILES][0]}{piece % FILES + 1}"
            cells[square] = name if piece in self.blocked else name.upper()
        rows = grid(FILES, RANKS, lambda x, y: cells.get(ROW * y + x, "."))
        if self.winner is not None:
            status = f"winner: {self.winner} ({self.reason})"
        else:
            status = f"{self.turn} to {self.phase}" + (f", {self.left} left" if self.left else "")
        return "\n".join((*rows, status))

    @property
    def turn(self) -> str:
        return SIDES[self.side]

    @property
    def actor(self) -> str | None:
        return SIDES[self.side] if self.winner is None else None

    @property
    def hand(self) -> Cards:
        """That of the side whose turn it is."""
        return self.hands[self.side]

    def holding(self, hand: Cards) -> tuple[Cards, Cards]:
        """Both hands, with `hand` in place of the current one."""
        return (self.hands[0], hand) if self.side else (hand, self.hands[1])


def added(cards: Cards, card: int, count: int = 1) -> Cards:
    """The same cards, with more or fewer of one kind."""
    return (*cards[:card], cards[card] + count, *cards[card + 1 :])


def forces(state: LoufokState, side: int) -> tuple[int, int, int]:
    """As `side` sees the board, the masks of its free Loufoks, its blocked ones and the others."""
    free = held = others = 0
    for piece, square in enumerate(state.pieces):
        bit = 1 << facing(side, square)
        if piece // FILES != side:
            others |= bit
        elif piece in state.blocked:
            held |= bit
        else:
            free |= bit
    return free, held, others


def rank(state: LoufokState, piece: int) -> int:
    """How far a Loufok is from its own camp."""
    return facing(piece // FILES, state.pieces[piece]) // ROW


def outside(state: LoufokState, side: int) -> list[int]:
    """A side's Loufoks that are not in the opposing camp."""
    return [piece for piece in PIECES_OF[side] if rank(state, piece) < GOAL_RANK]


def ranks_to_go(pieces: tuple[int, ...], side: int) -> int:
    """The sum over a side's Loufoks."""
    return sum(GOAL_RANK - facing(side, pieces[piece]) // ROW for piece in PIECES_OF[side])


def conquest(own: int, others: int) -> str | None:
    """How the Loufoks of the mask `own` hold the opposing camp, if they do."""
    if own & _OUTSIDE_SIEGE or (own | others) & CAMP != CAMP:
        return None
    return "camp" if own == CAMP else "siege"


def victory(state: LoufokState, side: int) -> str | None:
    """How `side` holds the opposing camp, if it does."""
    free, held, others = forces(state, side)
    return conquest(free | held, others if state.rules.siege else 0)
