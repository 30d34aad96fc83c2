"""What a colour's pawns could reach on its next turn, by a move, a GROOVE's leg or a bomb.

All of it is exact, for the board as it stands.
"""

from collections.abc import Sequence
from itertools import permutations

from engine.games.groove.rules import walks
from engine.games.groove.rules.board import (
    BIT,
    BOMB_SPOTS,
    FINISH_LINE,
    PAWNS_OF,
    RESCUE,
    SAFE,
    START,
    TAKEN,
    ZONE,
    mask,
    members,
)
from engine.games.groove.rules.state import GrooveState, Pawns, obstacles
from engine.games.groove.rules.walks import EVERY_FACE, Ways, walkable

_STARS = tuple(map(members, FINISH_LINE))


def plays_again(state: GrooveState, colour: int) -> bool:
    """Whether the round limit leaves a colour a turn. The one under way counts."""
    return (colour - state.colour) % 4 * len(state.colours) // 4 < state.turns_left


class Reach:
    """One colour, on one board."""

    __slots__ = ("_afield", "_barred", "_colour", "_free", "_hunters", "_pawns")

    def __init__(self, state: GrooveState, pawns: Pawns, colour: int, near: int = -1) -> None:
        """Only the spots of `near` may be asked about."""
        self._colour, self._pawns, reach, afield = colour, pawns, walks.REACH[colour], 0
        self._hunters: list[tuple[int, int, Ways]] = []
        self._free = EVERY_FACE
        """The faces on which no pawn must leave the rescue zone."""
        for pawn in PAWNS_OF[colour]:
            if (origin := pawns[pawn]) < TAKEN and pawn not in state.frozen:
                afield |= BIT[origin]
                if reach[origin] & near:
                    self._hunters.append((pawn, origin, walks.by_end(colour, origin)))
                if origin == RESCUE and state.rules.rescue != "free":
                    self._free &= ~walkable(colour, RESCUE, EVERY_FACE, *obstacles(pawns, colour))
        afield &= ~SAFE[colour]
        self._afield = afield if self._hunters and afield.bit_count() >= 3 else 0
        """The spots of the pawns that could play a GROOVE."""
        self._barred = obstacles(pawns, colour)[1] if self._afield else 0

    def __bool__(self) -> bool:
        return bool(self._hunters)

    def landing(self, end: int, occupied: int, only: int | None = None) -> int:
        """The faces on which a move or a leg ends on a spot that is not barred.

        `occupied` may differ from the board by one pawn of another colour, which stands on `end`.
        """
        found = 0
        for pawn, origin, ways in self._hunters:
            if end in ways and (only is None or only == pawn):
                allowed = EVERY_FACE if origin == RESCUE else self._free
                grooves = BIT[origin] & self._afield
                for face, masks in ways[end]:
                    if face & allowed & ~found:
                        for over in masks:
                            if not over & occupied:
                                found |= face
                                break
                    if grooves and (wanted := allowed & ~found & -2 * face):
                        found |= self._by_a_leg(origin, end, face, masks, wanted, occupied)
        return found

    def _by_a_leg(
        self, origin: int, end: int, face: int, masks: Sequence[int], wanted: int, occupied: int
    ) -> int:
        """The `wanted` faces that a GROOVE can share between one of these walks and another leg."""
        colour, others = self._colour, self._afield ^ BIT[origin]
        fixed, missing = occupied & ~others, wanted // (2 * face)
        if not (masks := [over for over in masks if not over & fixed]):
            return 0
        closed = self._barred & (occupied | BOMB_SPOTS) | BIT[end]
        backs = [BIT[spot] for spot in START[colour] if not BIT[spot] & occupied] or [0]
        spots = [at for at in self._pawns[4 * colour : 4 * colour + 4] if BIT[at] & others]
        for back in backs:
            for sacrifice, partner in permutations(spots, 2):
                held, barred = occupied ^ BIT[sacrifice] | back, closed ^ BIT[sacrifice] | back
                for over in masks:
                    if not over & held:  # The partner plays second.
                        after = held ^ BIT[origin] | BIT[end], barred ^ BIT[origin]
                        missing &= ~walkable(colour, partner, missing, *after)
                    if missing and not over & held & ~BIT[partner]:  # Or first, out of the way.
                        missing &= ~walkable(colour, partner, missing, held, barred | over)
                    if not missing:
                        return wanted
        return wanted & ~(missing * 2 * face)

    def arriving(self, pawn: int) -> int:
        """The faces on which a pawn can go to its finish line."""
        occupied, barred = obstacles(self._pawns, self._colour)
        found = 0
        for star in _STARS[self._colour]:
            found |= 0 if BIT[star] & barred else self.landing(star, occupied, pawn)
        return found

    def blasting(self, spot: int) -> list[tuple[int, int, int]]:
        """Each pawn that can set off a bomb beside a spot, with that bomb and the faces."""
        found, occupied = [], mask(self._pawns)
        for bomb in (bomb for bomb, zone in ZONE.items() if BIT[spot] & zone):
            for pawn, origin, _ in self._hunters:
                steps = walks.distance(self._colour, origin, bomb, occupied, 6)
                if steps and (faces := self._free & -(1 << steps - 1)):
                    found.append((pawn, bomb, faces))
        return found
