"""A game of Groove at one moment."""

from typing import NamedTuple

from engine.core.text_grid import grid
from engine.games.groove.rules.board import Board, Side
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.spots import (
    ABSENT,
    BIT,
    COLOUR,
    COLOURS,
    NAMES,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    TAKEN,
    XY,
    members,
)
from engine.games.groove.rules.walks import FACES

Pawns = tuple[int, ...]
"""Where each of the 16 pawns is."""
Obstacles = tuple[int, int]


class GrooveState(NamedTuple):
    """An immutable value. Colours, pawns and spots are the numbers of `spots`."""

    colours: tuple[int, ...]
    colour: int
    """Whose turn it is."""
    pawns: Pawns
    rules: GrooveRules
    phase: str = "roll"
    ply: int = 0
    turns: int = 0
    """How many have ended."""
    die: int = 0
    frozen: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    """The captured pawns, in the order of capture."""
    left: int = 0
    movers: tuple[int, ...] = ()
    """The pawns that may still play a leg of the GROOVE."""
    before: Pawns = ()
    """Where `undo` puts the pawns back."""
    winner: str | None = None
    reason: str | None = None

    def __str__(self) -> str:
        """`G1` is green's pawn 1, `*` a bomb and `o` a free finish spot."""
        board = self.board
        cells = {XY[spot]: "*" if spot in board.zones else "." for spot in members(board.spots)}
        cells |= {XY[spot]: "o" for colour in self.colours for spot in board.sides[colour].finish}
        off = []
        for pawn, spot in enumerate(self.pawns):
            if spot < RESCUE:
                cells[XY[spot]] = f"{COLOURS[pawn // 4][0].upper()}{pawn % 4 + 1}"
            elif spot <= TAKEN:
                off.append(f"{PAWNS[pawn]}: {'frozen' if pawn in self.frozen else NAMES[spot]}")
        rows = grid(board.size, board.size, lambda x, y: cells.get((x, y), ""))
        if self.winner is not None:
            status = f"winner: {self.winner} ({self.reason})"
        else:
            status = f"{self.actor} to {self.phase}" + (f", die {self.die}" if self.die else "")
        lines = [*rows, *([", ".join(off)] if off else []), f"round {self.round}, {status}"]
        return "\n".join(lines)

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def side(self) -> Side:
        """The board as the colour whose turn it is knows it."""
        return self.rules.board.sides[self.colour]

    @property
    def turn(self) -> str:
        return COLOURS[self.colour]

    @property
    def actor(self) -> str | None:
        if self.winner is not None:
            return None
        return COLOURS[self.taken[0] // 4 if self.phase == "place" else self.colour]

    @property
    def round(self) -> int:
        return min(self.turns // len(self.colours) + 1, self.rules.rounds)

    @property
    def turns_left(self) -> int:
        """Until the round limit, this one included."""
        return self.rules.rounds * len(self.colours) - self.turns


def obstacles(board: Board, pawns: Pawns, colour: int) -> Obstacles:
    """The spots that `colour` can't pass over, and those that its moves can't end on."""
    occupied, barred = 0, board.bombs
    for owner in range(4):
        a, b, c, d = pawns[4 * owner : 4 * owner + 4]
        if a != ABSENT:
            held = BIT[a] | BIT[b] | BIT[c] | BIT[d]
            occupied |= held
            barred |= held if owner == colour else held & board.sides[owner].safe
    return occupied, barred


def afield(board: Board, pawns: Pawns, colour: int) -> list[int]:
    """The pawns of `colour` that are on the board and not safe."""
    exposed = ~board.sides[colour].safe
    return [pawn for pawn in PAWNS_OF[colour] if BIT[pawns[pawn]] & exposed]


def has_finished(board: Board, pawns: Pawns, colour: int, goal: int) -> bool:
    """Whether `goal` pawns are on their finish line."""
    a, b, c, d = pawns[4 * colour : 4 * colour + 4]
    return (
        (BIT[a] | BIT[b] | BIT[c] | BIT[d]) & board.sides[colour].finish_line
    ).bit_count() >= goal


def standing(board: Board, pawns: Pawns, colour: int) -> tuple[int, int]:
    """A colour's pawns that are off its finish line, and their steps left. Less is better."""
    left, (a, b, c, d) = board.sides[colour].steps_left, pawns[4 * colour : 4 * colour + 4]
    steps = left[a], left[b], left[c], left[d]
    return 4 - steps.count(0), sum(steps)


def leaders(board: Board, pawns: Pawns, colours: tuple[int, ...]) -> list[int]:
    """The colours that stand best."""
    best = min(standing(board, pawns, colour) for colour in colours)
    return [colour for colour in colours if standing(board, pawns, colour) == best]


def put(pawns: Pawns, pawn: int, spot: int) -> Pawns:
    """The same pawns, with one of them elsewhere."""
    return (*pawns[:pawn], spot, *pawns[pawn + 1 :])


def following(colours: tuple[int, ...], colour: int) -> int:
    """Who plays after `colour`."""
    return (colour + 4 // len(colours)) % 4


def rolls(state: GrooveState, seat: str) -> list[GrooveState]:
    """The board as it stands with `seat` to move, for each roll that it could make."""
    if state.turn == seat and state.phase == "move":
        return [state]
    pawns = tuple(RESCUE if n in state.taken else spot for n, spot in enumerate(state.pawns))
    still = state._replace(colour=COLOUR[seat], pawns=pawns, taken=(), left=0, movers=(), before=())
    return [still._replace(phase="move", die=die) for die in FACES]


def misplaced(side: Side, spots: int) -> int:
    """How many of these pawns in the far area have no finish spot left on their chequer colour."""
    return max([0, *((spots & shade).bit_count() - 2 for shade in side.shades)])
