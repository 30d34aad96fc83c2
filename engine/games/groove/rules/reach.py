"""What a colour's pawns could reach on its next turn, by a move, a GROOVE's leg or a bomb.

All of it is exact, for the board as it stands.
"""

from itertools import permutations

from engine.games.groove.rules import walks
from engine.games.groove.rules.spots import ALL, BIT, PAWNS_OF, RESCUE, TAKEN, mask, members
from engine.games.groove.rules.state import GrooveState, Pawns, obstacles
from engine.games.groove.rules.walks import EVERY_FACE, FACES, faces_onto, faces_to


def plays_again(state: GrooveState, colour: int) -> bool:
    """Whether the round limit leaves a colour a turn. The one under way counts."""
    return (colour - state.colour) % 4 * len(state.colours) // 4 < state.turns_left


class Reach:
    """One colour, with the pawns where they stand."""

    __slots__ = ("_afield", "_barred", "_board", "_free", "_hunters", "_pawns", "_side")

    def __init__(self, state: GrooveState, pawns: Pawns, colour: int, near: int = -1) -> None:
        """Only the spots of `near` may be asked about."""
        self._board, self._pawns = state.board, pawns
        self._side = side = state.board.sides[colour]
        self._hunters: list[tuple[int, int]] = []
        self._free = EVERY_FACE
        """The faces on which no pawn must leave the rescue zone."""
        afield, (occupied, self._barred) = 0, obstacles(state.board, pawns, colour)
        for pawn in PAWNS_OF[colour]:
            if (origin := pawns[pawn]) < TAKEN and pawn not in state.frozen:
                afield |= BIT[origin]
                if walks.within(side, origin)[-1] & near:
                    self._hunters.append((pawn, origin))
                if origin == RESCUE and state.rules.rescue != "free":
                    self._free &= ~faces_to(side, RESCUE, ALL ^ self._barred, occupied)
        afield &= ~side.safe
        self._afield = afield if afield.bit_count() >= 3 else 0
        """The spots of the pawns that could play a GROOVE."""

    def __bool__(self) -> bool:
        return bool(self._hunters)

    def landing(self, end: int, occupied: int, only: int | None = None) -> int:
        """The faces on which a move or a leg ends on a spot that is not barred.

        `occupied` may differ from the board by one pawn of another colour, which stands on `end`.
        """
        found = 0
        hunters = [origin for pawn, origin in self._hunters if only in (None, pawn)]
        for origin in hunters:
            allowed = EVERY_FACE if origin == RESCUE else self._free
            found |= faces_onto(self._side, origin, end, occupied) & allowed
        for origin in hunters:
            if BIT[origin] & self._afield and (wanted := self._free & ~found):
                found |= self._by_a_leg(origin, end, wanted, occupied)
        return found

    def _by_a_leg(self, origin: int, end: int, wanted: int, occupied: int) -> int:
        """The `wanted` faces that a GROOVE can share between a walk to `end` and another leg."""
        side, others, target = self._side, self._afield ^ BIT[origin], BIT[end]
        at_best = faces_to(side, origin, target, occupied & ~others & ~target, FACES[-1] - 1)
        missing = hoped = wanted & -2 * (at_best & -at_best)
        if not hoped:
            return 0
        closed = self._barred & (occupied | self._board.bombs) | target
        backs = [BIT[spot] for spot in side.start if not BIT[spot] & occupied] or [0]
        for back in backs:
            for sacrifice, partner in permutations(members(others), 2):
                held, barred = occupied ^ BIT[sacrifice] | back, closed ^ BIT[sacrifice] | back
                # The partner plays second.
                after = held ^ BIT[origin] | target
                rests = faces_to(side, partner, ALL ^ barred ^ BIT[origin], after)
                for steps in _steps(faces_onto(side, origin, end, held)):
                    missing &= ~(rests << steps)
                # Or first, out of the way.
                held ^= BIT[partner]
                for steps in _steps(faces_onto(side, origin, end, held) if missing else 0):
                    for first in _steps(missing >> steps):
                        if any(
                            faces_to(side, origin, target, held | BIT[at], steps) >> steps - 1
                            for at in walks.ends(side, partner, first, held, barred)
                        ):
                            missing ^= 1 << steps + first - 1
                if not missing:
                    return hoped
        return hoped ^ missing

    def arriving(self, pawn: int) -> int:
        """The faces on which a pawn can go to its finish line."""
        found, occupied = 0, mask(self._pawns)
        for star in members(self._side.finish_line & ~self._barred):
            found |= self.landing(star, occupied, pawn)
        return found

    def blasting(self, spot: int) -> list[tuple[int, int, int]]:
        """Each pawn that can set off a bomb beside a spot, with that bomb and the faces."""
        found, occupied = [], mask(self._pawns)
        for bomb in (bomb for bomb, zone in self._board.zones.items() if BIT[spot] & zone):
            for pawn, origin in self._hunters:
                steps = walks.distance(self._side, origin, bomb, occupied, FACES[-1])
                if steps and (faces := self._free & -(1 << steps - 1)):
                    found.append((pawn, bomb, faces))
        return found


def _steps(faces: int) -> list[int]:
    return [face for face in FACES if faces >> face - 1 & 1]
