"""Comparing two turns of Groove, in numbers that the rules give.

The owner of a captured pawn chooses where it returns. A number is told only if it is the same
wherever they put it.

`steps`, `finishes`, `captures` and `blasts` count what a line does, and `setback` the steps that
rivals lose. These count faces of the die: `capture_risk` and `blast_risk` (a rival hits `piece`,
with `still` for the other of the two), `rival_wins`, `aims` (a pawn finishes) and `threatens`.
`wrong_colour` is the pawns in the far area beyond two on one chequer colour.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from engine.core.coach import Coach, Fact, Line, differences, only_in_the_better
from engine.game import Json
from engine.games.groove.rules.legal import legal
from engine.games.groove.rules.play import hit, play
from engine.games.groove.rules.reach import Reach, plays_again
from engine.games.groove.rules.spots import (
    BIT,
    COLOUR,
    COLOURS,
    NAMES,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SPOT,
    mask,
)
from engine.games.groove.rules.state import GrooveState, afield, misplaced, rolls, standing
from engine.games.groove.rules.wins import no_draw, placings, winning

_WORTH = (
    ("steps", 1, "race"),
    ("wins", 1000, "win"),
    ("rival_wins", -20, "danger"),
    ("captures", 0.5, "capture"),
    ("blasts", 0.5, "capture"),
    ("setback", 1, "capture"),
    ("finishes", 5, "finish"),
    ("wrong_colour", -4, "finish"),
    ("aims", 0.7, "finish"),
    ("threatens", 0.4, "position"),
)
_RISKS = {"capture": 1.5, "blast": 0.5}
"""A rival gives up a pawn for a bomb, so that threat weighs less."""


class _Shot(NamedTuple):
    """A way in which a rival could hit a pawn, as the board stands."""

    faces: int
    """As six bits."""
    kind: str
    victim: int
    hunter: int
    way: tuple[int, int]


def _count(faces: Iterable[int]) -> int:
    return reduce(or_, faces, 0).bit_count()


class _Aftermath:
    """What a line leaves to the seat that played it."""

    def __init__(self, state: GrooveState, line: Line, ally: str | None) -> None:
        self._colour = colour = COLOUR[state.actor or state.turn]
        self._rivals = [c for c in state.colours if c != colour and COLOURS[c] != ally]
        self._start, hits = state, {"move": 0, "bomb": 0}
        for action in line:
            victims = [pawn for pawn in hit(state, action) if pawn // 4 in self._rivals]
            hits["bomb" if action["type"] == "bomb" else "move"] += len(victims)
            state = play(state, action, no_draw).state
        ends = list(placings(state))
        self._end, self.pawns = ends[0], ends[0].pawns
        self.settled = {p for p, at in enumerate(self.pawns) if all(e.pawns[p] == at for e in ends)}
        self._shots = [list(self._threats(end)) for end in ends]
        first, *others = map(self._numbers, ends)
        self.numbers = {k: n for k, n in first.items() if all(o.get(k) == n for o in others)}
        self.numbers |= {"captures": hits["move"], "blasts": hits["bomb"]}

    def faces(self, kind: str, pawn: int) -> int | None:
        """On how many faces of the die a rival can capture this pawn, or blow it up."""
        counts = {
            _count(s.faces for s in shots if (s.kind, s.victim) == (kind, pawn))
            for shots in self._shots
        }
        return counts.pop() if len(counts) == 1 else None

    def shots(self, kind: str, pawn: int) -> list[_Shot]:
        """Those that hold wherever captured pawns return."""
        first, *others = self._shots
        return [
            s for s in first if (s.kind, s.victim) == (kind, pawn) and all(s in o for o in others)
        ]

    def stake(self, kind: str, pawn: int) -> float:
        """The steps that a pawn stands to lose, on average over the die."""
        board = self._end.board
        progress = max(1, board.course + 1 - board.sides[self._colour].steps_left[self.pawns[pawn]])
        return (self.faces(kind, pawn) or 0) / 6 * progress

    def rival_wins(self) -> list[Json]:
        """The marks of the actions with which the next player wins, or begins to."""
        wins = filter(None, (winning(r, legal(r)) for r in rolls(self._end, self._end.turn)))
        ways = [(self.pawns[PAWN[a["pawn"]]], SPOT[a["to"]]) for a in wins if "pawn" in a]
        return [_mark(*way) for way in dict.fromkeys(ways)]

    def _threats(self, end: GrooveState) -> Iterator[_Shot]:
        pawns, occupied = end.pawns, mask(end.pawns)
        for rival in (c for c in self._rivals if end.winner is None and plays_again(end, c)):
            reach = Reach(end, pawns, rival)
            for victim in afield(end.board, pawns, self._colour):
                spot = pawns[victim]
                for hunter in PAWNS_OF[rival]:
                    if faces := reach.landing(spot, occupied, hunter):
                        yield _Shot(faces, "capture", victim, hunter, (pawns[hunter], spot))
                for hunter, bomb, faces in reach.blasting(spot):
                    yield _Shot(faces, "blast", victim, hunter, (pawns[hunter], bomb))

    def _numbers(self, end: GrooveState) -> Json:
        colour, start, board = self._colour, self._start.pawns, end.board
        side = board.sides[colour]
        before, after = standing(board, start, colour), standing(board, end.pawns, colour)
        numbers = {
            "wins": int(end.winner == COLOURS[colour]),
            "steps": before[1] - after[1],
            "finishes": before[0] - after[0],
            "setback": sum(
                standing(board, end.pawns, r)[1] - standing(board, start, r)[1]
                for r in self._rivals
            ),
        }
        if end.winner is not None:
            return numbers
        numbers["wrong_colour"] = misplaced(side, mask(end.pawns[p] for p in PAWNS_OF[colour]))
        if plays_again(end, colour):
            pawns, reach = end.pawns, Reach(end, end.pawns, colour)
            short = (p for p in PAWNS_OF[colour] if not BIT[pawns[p]] & side.finish_line)
            prey = (pawns[pawn] for rival in self._rivals for pawn in afield(board, pawns, rival))
            numbers["aims"] = _count(map(reach.arriving, short))
            numbers["threatens"] = _count(reach.landing(spot, mask(pawns)) for spot in prey)
        if end.colour in self._rivals:
            numbers["rival_wins"] = sum(bool(winning(r, legal(r))) for r in rolls(end, end.turn))
        return numbers


class GrooveCoach(Coach[GrooveState]):
    def facts(self, state: GrooveState, played: Line, better: Line, ally: str | None) -> list[Fact]:
        ours, theirs = _Aftermath(state, played, ally), _Aftermath(state, better, ally)
        facts = [
            fact._replace(threats=ours.rival_wins()) if fact.told["code"] == "rival_wins" else fact
            for fact in differences(ours.numbers, theirs.numbers, _WORTH)
        ]
        if theirs.numbers.get("wins"):
            return [fact for fact in facts if fact.told["code"] in ("wins", "finishes")]
        own = PAWNS_OF[COLOUR[state.actor or state.turn]]
        facts += filter(None, (_risk(kind, own, ours, theirs) for kind in _RISKS))
        if apart := [p for p in ours.settled & theirs.settled if ours.pawns[p] != theirs.pawns[p]]:
            pawn = max(apart, key=lambda p: (p in own, theirs.pawns[p] != state.pawns[p], -p))
            at, instead = NAMES[ours.pawns[pawn]], NAMES[theirs.pawns[pawn]]
            facts.append(only_in_the_better("pawn_on", PAWNS[pawn], at=at, instead=instead))
        return facts

    def overlooked(self, played: Line, better: Line, kind: str) -> str:
        ours, theirs = played[0]["type"], better[0]["type"]
        if kind == "win" or ours == theirs:
            return kind
        if theirs in ("bomb", "groove"):
            return str(theirs)
        return "sacrifice" if ours in ("bomb", "groove") else kind

    def marks(self, state: GrooveState, line: Line) -> list[Json]:
        marks = []
        for action in line:
            if "pawn" in action:
                marks.append(_mark(state.pawns[PAWN[action["pawn"]]], SPOT[action["to"]]))
            state = play(state, action, no_draw).state
        return marks

    def outcome(self, state: GrooveState, line: Line) -> Hashable:
        """Pawns of one colour are alike, and so are the start spots that a pawn is sent back to."""
        start, sent_back = state.side.start, None
        for action in line:
            state = play(state, action, no_draw).state
            if action["type"] in ("groove", "retreat") and SPOT[action["to"]] in start:
                sent_back = PAWN[action["pawn"]]
        if state.winner is not None:
            return state.winner
        return tuple(
            sorted(
                (pawn // 4, -1 if pawn == sent_back else spot, pawn in state.frozen)
                for pawn, spot in enumerate(state.pawns)
            )
        )


def _risk(kind: str, own: range, ours: _Aftermath, theirs: _Aftermath) -> Fact | None:
    """The pawn that the better line shelters most, if that line risks less in all."""
    spared = {pawn: ours.stake(kind, pawn) - theirs.stake(kind, pawn) for pawn in own}
    pawn, (other,) = max(own, key=spared.__getitem__), _RISKS.keys() - {kind}
    played, better = ours.faces(kind, pawn), theirs.faces(kind, pawn)
    shots, there, still = ours.shots(kind, pawn), theirs.pawns[pawn], theirs.faces(other, pawn)
    known = played is not None and better is not None and still is not None and played > better
    in_all = sum(
        w * (ours.stake(k, p) - theirs.stake(k, p)) for k, w in _RISKS.items() for p in own
    )
    weight = min(in_all, _RISKS[kind] * sum(spared.values()))
    if not known or weight <= 0 or _count(shot.faces for shot in shots) != played:
        return None
    told: Json = {"code": f"{kind}_risk", "played": played, "better": better, "piece": PAWNS[pawn]}
    told |= {"at": NAMES[ours.pawns[pawn]], "by": [*{COLOURS[s.hunter // 4]: 0 for s in shots}]}
    if there != ours.pawns[pawn] and there < RESCUE:
        told["instead"] = NAMES[there]
    if still:
        told["still"] = still
    threats = [_mark(*way) for way in dict.fromkeys(shot.way for shot in shots)]
    return Fact(weight, "danger", told, threats)


def _mark(origin: int, end: int) -> Json:
    """An arrow, or a ring on whichever end is on the board."""
    if max(origin, end) < RESCUE:
        return {"from": NAMES[origin], "to": NAMES[end]}
    return {"to": NAMES[min(origin, end)]}
