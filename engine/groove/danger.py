"""Which pawns a move could capture as the board stands, and on how many faces of the die.

A set of walks is one large integer. Each spot has a slot in it, and each face of the die a field in
that slot, with a bit for each walk of that length that ends there. So a pawn in the way closes all
the walks that it blocks in one operation.
"""

import functools
import itertools
import operator
from collections.abc import Collection, Iterable

from engine.game import Action, Json
from engine.groove import walks
from engine.groove.board import (
    BIT,
    BOMB_SPOTS,
    COLOURS,
    PAWN,
    PAWNS,
    QUARTER,
    RESCUE,
    SAFE,
    SPOT,
    SPOTS,
    TAKEN,
    mask,
    turned,
)
from engine.groove.legal import landed, way_back
from engine.groove.options import GrooveRules
from engine.groove.state import GrooveState, Pawns, afield, obstacles, put

_MOST_WALKS = (1, 2, 4, 7, 19, 40)
"""Between two spots, by length. Each field has one more bit, for its carry."""
*_FIELD, _SLOT = (0, *itertools.accumulate(most + 1 for most in _MOST_WALKS))
_EVERY_SLOT = sum(1 << _SLOT * spot for spot in range(SPOTS))
_OF_FACE = [
    ((1 << most) - 1 << at) * _EVERY_SLOT for most, at in zip(_MOST_WALKS, _FIELD, strict=True)
]
_IN_A_SLOT = sum(_OF_FACE) & (1 << _SLOT) - 1
_CARRIES = sum(1 << at + most for most, at in zip(_MOST_WALKS, _FIELD, strict=True))
_HUNTERS = [
    [(pawn, pawn >> 2, (*walks.REACH[pawn >> 2], 0, 0)) for pawn in range(16) if pawn >> 2 != prey]
    for prey in range(4)
]
"""For each colour, the others' pawns, with their colour and their reach from any place."""


@functools.cache
def _walks(colour: int, origin: int) -> tuple[int, dict[int, int]]:
    """A pawn's walks on an empty board, and for each spot in their way those that avoid it."""
    if colour:
        every, avoiding = _walks(0, turned(origin, -colour))
        others = {turned(spot, colour): _turn(each, colour) for spot, each in avoiding.items()}
        return _turn(every, colour), others
    every, through = 0, dict[int, int]()
    for face, routes in zip(_FIELD, walks.ROUTES[0][origin][1:], strict=True):
        for end, masks in routes.items():
            # A walk that ends on a pawn can't have passed over it.
            for number, over in enumerate(m for m in masks if not m & BIT[end]):
                every |= (walk := 1 << _SLOT * end + face + number)
                while over:
                    over ^= BIT[spot := over.bit_length() - 1]
                    through[spot] = through.get(spot, 0) | walk
    return every, {spot: every ^ blocked for spot, blocked in through.items()}


def _turn(found: int, quarters: int) -> int:
    shift, size = _SLOT * QUARTER * quarters, _SLOT * SPOTS
    return (found << shift | found >> size - shift) & (1 << size) - 1


def _open(colour: int, origin: int, blockers: Iterable[int]) -> int:
    found, avoiding = _walks(colour, origin)
    for spot in avoiding.keys() & blockers:
        found &= avoiding[spot]
    return found


def _faces(found: int, spot: int) -> int:
    """On how many faces one of these walks ends on a spot."""
    return (((found >> _SLOT * spot & _IN_A_SLOT) + _IN_A_SLOT) & _CARRIES).bit_count()


def _shots(state: GrooveState, pawns: Pawns, targets: int) -> dict[int, int]:
    """By colour, the walks that the others may play: at least those that end on `targets`."""
    found, blockers = dict[int, int](), set(pawns)
    for pawn, colour, reach in _HUNTERS[state.colour]:
        if reach[origin := pawns[pawn]] & targets and pawn not in state.frozen:
            each = _open(colour, origin, blockers)
            found[colour] = each | found[colour] if colour in found else each
    for colour in _bound(state, pawns) & found.keys():
        around, exits = obstacles(pawns, colour), _open(colour, RESCUE, blockers)
        for face, of_face in enumerate(_OF_FACE, 1):
            if walks.can_walk(colour, RESCUE, face, *around):
                found[colour] = found[colour] & ~of_face | exits & of_face
    return found


def _bound(state: GrooveState, pawns: Pawns) -> set[int]:
    """The other colours that must bring a pawn out of their rescue zone if they can."""
    if state.rules.rescue == "free":
        return set()
    waiting = (p for p, spot in enumerate(pawns) if spot == RESCUE and p not in state.frozen)
    return {pawn >> 2 for pawn in waiting} - {state.colour}


def danger(state: GrooveState, colour: int) -> Json:
    """The pawns of `colour` that a move could capture. Treat it as read-only."""
    return _danger(state.pawns, state.frozen, state.rules, colour)


@functools.lru_cache(maxsize=4096)  # A roll moves nothing, so every board is asked about twice.
def _danger(pawns: Pawns, frozen: tuple[int, ...], rules: GrooveRules, colour: int) -> Json:
    prey, found = afield(pawns, colour), {}
    state = GrooveState((), colour, pawns, frozen=frozen, rules=rules)
    shots = _shots(state, pawns, mask([pawns[pawn] for pawn in prey])) if prey else {}
    for pawn in prey:
        slot, by, together = _SLOT * pawns[pawn], [], 0
        for other, each in shots.items():
            if there := each >> slot & _IN_A_SLOT:
                by.append(COLOURS[other])
                together |= there
        if by:
            found[PAWNS[pawn]] = {"by": by, "faces": _faces(together, 0)}
    return found


def risks(state: GrooveState, actions: Collection[Action]) -> list[int]:
    """For each legal walk, the faces on which its pawn could then be captured where it lands."""
    pawns, colour = state.pawns, state.colour
    sheltered, bound = SAFE[colour] | BOMB_SPOTS, _bound(state, pawns)
    ends = mask([SPOT[action["to"]] for action in actions]) & ~sheltered
    once_gone: dict[int, int] = {}
    found = []
    for action in actions:
        pawn, end = PAWN[action["pawn"]], SPOT[action["to"]]
        if BIT[end] & sheltered:
            found.append(0)
        elif bound or (end in pawns and state.rules.rescue != "free"):
            found.append(_risk_by_every_rule(state, pawn, end))
        elif end in pawns:
            found.append(_risk_of_capturing(state, pawn, end))
        else:
            if pawn not in once_gone:
                once_gone[pawn] = _together(_shots(state, put(pawns, pawn, TAKEN), ends))
            found.append(_faces(once_gone[pawn], end))
    return found


def _together(shots: dict[int, int]) -> int:
    return functools.reduce(operator.or_, shots.values(), 0)


def _risk_of_capturing(state: GrooveState, pawn: int, end: int) -> int:
    """The owner of the captured pawn puts it where it threatens most."""
    pawns, owner = landed(state.pawns, pawn, end), state.pawns.index(end) >> 2
    occupied, worst = mask(pawns), 0
    hunters = [
        (each >> 2, origin, faces)
        for each, origin in enumerate(pawns)
        if origin < TAKEN and walks.REACH[each >> 2][origin] & BIT[end]
        if each >> 2 != state.colour and each not in state.frozen
        if (faces := walks.faces(each >> 2, origin, end, occupied))
    ]
    for spot in way_back(pawns, owner):
        reaches = walks.REACH[owner][spot] & BIT[end]
        found = set(walks.faces(owner, spot, end, occupied) if reaches else ())
        for colour, origin, faces in hunters:
            hinders = spot in _walks(colour, origin)[1]
            found.update(
                walks.faces(colour, origin, end, occupied | BIT[spot]) if hinders else faces
            )
        worst = max(worst, len(found))
    return worst


def _risk_by_every_rule(state: GrooveState, pawn: int, end: int) -> int:
    """Slower, for when a pawn must be rescued first."""
    boards = [landed(state.pawns, pawn, end)]
    if end in state.pawns:
        victim = state.pawns.index(end)
        boards = [put(boards[0], victim, spot) for spot in way_back(boards[0], victim >> 2)]
    return max(_faces(_together(_shots(state, pawns, BIT[end])), end) for pawns in boards)
