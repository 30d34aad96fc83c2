"""Which pawns could be captured as the board stands, and on how many faces of the die.

A pawn that has been taken and has yet to return counts from wherever it threatens most.
"""

import functools
from collections.abc import Iterable

from engine.game import Action, Json
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.legal import landed, way_back
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.reach import Reach, plays_again
from engine.games.groove.rules.spots import (
    BIT,
    COLOURS,
    PAWN,
    PAWNS,
    SPOT,
    TAKEN,
    mask,
)
from engine.games.groove.rules.state import GrooveState, Pawns, afield, put


def _rivals(state: GrooveState, colour: int) -> tuple[int, ...]:
    if state.turns_left >= len(state.colours):
        return tuple([other for other in state.colours if other != colour])
    return tuple(c for c in state.colours if c != colour and plays_again(state, c))


def _returns(board: Board, pawns: Pawns) -> list[Pawns]:
    """Each position that the return of the taken pawns can give."""
    if TAKEN not in pawns:
        return [pawns]
    pawn = pawns.index(TAKEN)
    spots = way_back(board, pawns, pawn // 4)
    return [end for at in spots for end in _returns(board, put(pawns, pawn, at))]


def _faces(hunters: Iterable[Reach], end: int, occupied: int) -> int:
    found = 0
    for hunter in hunters:
        found |= hunter.landing(end, occupied)
    return found.bit_count()


def danger(state: GrooveState, colour: int) -> Json:
    """The pawns of `colour` that a move or a GROOVE could capture. Treat it as read-only."""
    return _danger(state.pawns, state.frozen, state.rules, _rivals(state, colour), colour)


@functools.lru_cache(maxsize=4096)  # A roll moves nothing, so every board is asked about twice.
def _danger(
    pawns: Pawns, frozen: tuple[int, ...], rules: GrooveRules, rivals: tuple[int, ...], colour: int
) -> Json:
    if not (prey := afield(rules.board, pawns, colour)):
        return {}
    state = GrooveState((), colour, pawns, rules, frozen=frozen)
    targets, found = mask([pawns[pawn] for pawn in prey]), dict[str, Json]()
    for then in _returns(rules.board, pawns):
        hunters, occupied = [(c, Reach(state, then, c, targets)) for c in rivals], mask(then)
        for pawn in prey:
            by, together = [], 0
            for rival, hunter in hunters:
                if faces := hunter.landing(pawns[pawn], occupied):
                    by.append(COLOURS[rival])
                    together |= faces
            if together.bit_count() > found.get(PAWNS[pawn], {}).get("faces", 0):
                found[PAWNS[pawn]] = {"by": by, "faces": together.bit_count()}
    return found


def risks(state: GrooveState, actions: Iterable[Action]) -> list[int]:
    """For each legal walk, the faces on which its pawn could then be captured where it lands."""
    pawns, sheltered = state.pawns, state.side.safe | state.board.bombs
    hops = [(PAWN[action["pawn"]], SPOT[action["to"]]) for action in actions]
    rivals, near = _rivals(state, state.colour), mask([end for _, end in hops]) & ~sheltered
    hunters = list(filter(None, [Reach(state, pawns, rival, near) for rival in rivals]))
    # Unless a walk changes what the rivals' pawns may do, one look at them serves for all.
    occupied, steady, found = mask(pawns), state.rules.rescue == "free" and not state.taken, []
    for pawn, end in hops:
        if BIT[end] & sheltered:
            found.append(0)
        elif steady and not BIT[end] & occupied:
            found.append(_faces(hunters, end, occupied ^ BIT[pawns[pawn]] | BIT[end]))
        else:
            found.append(
                max(
                    _faces([Reach(state, then, c, BIT[end]) for c in rivals], end, mask(then))
                    for then in _returns(state.board, landed(pawns, pawn, end))
                )
            )
    return found


def is_safe(state: GrooveState, pawn: int) -> bool:
    """Whether nobody could capture a pawn or blow it up, on any face."""
    return PAWNS[pawn] not in danger(state, pawn // 4) and not any(
        Reach(state, then, rival).blasting(then[pawn])
        for then in _returns(state.board, state.pawns)
        for rival in _rivals(state, pawn // 4)
    )
