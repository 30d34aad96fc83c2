"""Which pawns a move could capture as the board stands, and on how many faces of the die.

A set of faces is six bits.
"""

import functools
from collections.abc import Iterable

from engine.game import Action, Json
from engine.groove import walks
from engine.groove.board import (
    BIT,
    BOMB_SPOTS,
    COLOURS,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SAFE,
    SPOT,
    TAKEN,
    mask,
)
from engine.groove.legal import landed, way_back
from engine.groove.options import GrooveRules
from engine.groove.state import GrooveState, Pawns, afield, obstacles, put

Hunter = dict[int, list[tuple[int, tuple[int, ...]]]]
"""For each spot that a pawn can reach: each face that leads there, and the masks of its walks."""


@functools.cache
def _hunter(colour: int, origin: int, faces: int = 63) -> Hunter:
    found: Hunter = {}
    for face, routes in enumerate(walks.ROUTES[colour][origin][1:]):
        for end, masks in routes.items() if faces >> face & 1 else ():
            found.setdefault(end, []).append((1 << face, masks))
    return found


def _hunters(state: GrooveState, pawns: Pawns, colour: int, targets: int) -> list[Hunter]:
    """The pawns of `colour` near `targets`. One that must leave the rescue zone binds the rest."""
    origins = [pawns[p] for p in PAWNS_OF[colour] if pawns[p] < TAKEN and p not in state.frozen]
    if state.rules.rescue == "free" or RESCUE not in origins:
        reach = walks.REACH[colour]
        return [_hunter(colour, origin) for origin in origins if reach[origin] & targets]
    around = obstacles(pawns, colour)
    free = [face for face in walks.FACES if not walks.can_walk(colour, RESCUE, face, *around)]
    faces = sum(1 << face - 1 for face in free)
    others = [_hunter(colour, origin, faces) for origin in origins if faces and origin != RESCUE]
    return [_hunter(colour, RESCUE), *others]


def _rivals(state: GrooveState, pawns: Pawns, targets: int) -> list[Hunter]:
    others = (colour for colour in state.colours if colour != state.colour)
    return [each for c in others for each in _hunters(state, pawns, c, targets)]


def _faces(hunters: Iterable[Hunter], end: int, occupied: int) -> int:
    """The faces on which one of these pawns can walk to a spot."""
    found = 0
    for hunter in hunters:
        if end in hunter:
            for face, masks in hunter[end]:
                if not found & face:
                    for over in masks:
                        if not over & occupied:
                            found |= face
                            break
    return found


def danger(state: GrooveState, colour: int) -> Json:
    """The pawns of `colour` that a move could capture. Treat it as read-only."""
    return _danger(state.pawns, state.frozen, state.rules, state.colours, colour)


@functools.lru_cache(maxsize=4096)  # A roll moves nothing, so every board is asked about twice.
def _danger(
    pawns: Pawns, frozen: tuple[int, ...], rules: GrooveRules, colours: tuple[int, ...], colour: int
) -> Json:
    if not (prey := afield(pawns, colour)):
        return {}
    state = GrooveState(colours, colour, pawns, frozen=frozen, rules=rules)
    targets = mask([pawns[pawn] for pawn in prey])
    rivals = [(COLOURS[c], _hunters(state, pawns, c, targets)) for c in colours if c != colour]
    occupied, found = mask(pawns), {}
    for pawn in prey:
        by, together = [], 0
        for rival, hunters in rivals:
            if faces := _faces(hunters, pawns[pawn], occupied):
                by.append(rival)
                together |= faces
        if by:
            found[PAWNS[pawn]] = {"by": by, "faces": together.bit_count()}
    return found


def risks(state: GrooveState, actions: Iterable[Action]) -> list[int]:
    """For each legal walk, the faces on which its pawn could then be captured where it lands.

    The owner of a pawn that it captures puts that one where it threatens most.
    """
    pawns, sheltered = state.pawns, SAFE[state.colour] | BOMB_SPOTS
    hops = [(PAWN[action["pawn"]], SPOT[action["to"]]) for action in actions]
    hunters = _rivals(state, pawns, mask([end for _, end in hops]) & ~sheltered)
    occupied, found = mask(pawns), []
    for pawn, end in hops:
        then = occupied ^ BIT[pawns[pawn]] | BIT[end]
        if BIT[end] & sheltered:
            found.append(0)
        elif state.rules.rescue != "free":
            found.append(_risk_by_every_rule(state, pawn, end))
        elif BIT[end] & occupied:
            # No walk ends where it began, so the captured pawn counts only from its new spot.
            owner = pawns.index(end) // 4
            back = way_back(put(pawns, pawn, end), owner)
            faces = (_faces([_hunter(owner, at), *hunters], end, then | BIT[at]) for at in back)
            found.append(max(map(int.bit_count, faces)))
        else:
            found.append(_faces(hunters, end, then).bit_count())
    return found


def _risk_by_every_rule(state: GrooveState, pawn: int, end: int) -> int:
    """Slower, since each move can change who must be rescued first."""
    boards = [landed(state.pawns, pawn, end)]
    if end in state.pawns:
        victim = state.pawns.index(end)
        boards = [put(boards[0], victim, spot) for spot in way_back(boards[0], victim // 4)]
    return max(_faces(_rivals(state, b, BIT[end]), end, mask(b)).bit_count() for b in boards)
