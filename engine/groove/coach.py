"""Comparing two turns of Groove, in numbers that the rules give.

The owner of a captured pawn chooses where it returns. A number is told only if it is the same
wherever they put it.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from engine.coach import Fact, Line, differences
from engine.game import Action, Json
from engine.groove.board import (
    BIT,
    COLOUR,
    COLOURS,
    DARK,
    FAR,
    FINISH_LINE,
    NAMES,
    PAWN,
    PAWNS,
    PAWNS_OF,
    RESCUE,
    SPOT,
    START,
    STEPS_LEFT,
    mask,
)
from engine.groove.distances import COURSE
from engine.groove.game import Groove
from engine.groove.legal import legal
from engine.groove.rules import hit, play
from engine.groove.state import GrooveState, afield, standing
from engine.groove.wins import no_draw, winning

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
_RISKS = {"move": ("capture_risk", 1.5), "bomb": ("blast_risk", 0.5)}
"""A rival gives up a pawn for a bomb, so that threat weighs less."""
_rolls = Groove().rolls


class _Shot(NamedTuple):
    """A move or a bomb with which a rival could hit a pawn, as the board stands."""

    face: int
    kind: str
    victim: int
    hunter: int
    way: tuple[int, int]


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
        ends = list(_placings(state))
        self._end, self.pawns = ends[0], ends[0].pawns
        self._shots = [list(self._threats(end)) for end in ends]
        first, *others = map(self._numbers, ends)
        self.numbers = {k: n for k, n in first.items() if all(o.get(k) == n for o in others)}
        self.numbers |= {"captures": hits["move"], "blasts": hits["bomb"]}
        self.can_groove = any(len(afield(self.pawns, rival)) >= 3 for rival in self._rivals)

    def faces(self, kind: str, pawn: int) -> int | None:
        """On how many faces of the die a rival's move, or bomb, can hit this pawn."""
        counts = {
            len({s.face for s in shots if (s.kind, s.victim) == (kind, pawn)})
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
        progress = max(1, COURSE + 1 - STEPS_LEFT[self._colour][self.pawns[pawn]])
        return (self.faces(kind, pawn) or 0) / 6 * progress

    def rival_wins(self) -> list[Json]:
        """The marks of the actions with which the next player wins, or begins to."""
        wins = filter(None, (winning(r, legal(r)) for r in _rolls(self._end, self._end.turn)))
        ways = [(self.pawns[PAWN[a["pawn"]]], SPOT[a["to"]]) for a in wins if "pawn" in a]
        return [_mark(*way) for way in dict.fromkeys(ways)]

    def _threats(self, end: GrooveState) -> Iterator[_Shot]:
        for rival in self._rivals if end.winner is None else ():
            for rolled in _rolls(end, COLOURS[rival]):
                for action in legal(rolled):
                    for victim in hit(rolled, action):
                        if victim // 4 == self._colour:
                            hunter = PAWN[action["pawn"]]
                            way = end.pawns[hunter], SPOT[action["to"]]
                            yield _Shot(rolled.die, action["type"], victim, hunter, way)

    def _numbers(self, end: GrooveState) -> Json:
        colour, start = self._colour, self._start.pawns
        before, after = standing(start, colour), standing(end.pawns, colour)
        numbers = {
            "wins": int(end.winner == COLOURS[colour]),
            "steps": before[1] - after[1],
            "finishes": before[0] - after[0],
            "setback": sum(standing(end.pawns, r)[1] - standing(start, r)[1] for r in self._rivals),
        }
        if end.winner is not None:
            return numbers
        far = mask(end.pawns[pawn] for pawn in PAWNS_OF[colour]) & FAR[colour]
        numbers["wrong_colour"] = max(
            0, (far & DARK).bit_count() - 2, (far & ~DARK).bit_count() - 2
        )
        own = [
            (r, [a for a in legal(r) if a["type"] == "move"]) for r in _rolls(end, COLOURS[colour])
        ]
        numbers["aims"] = sum(any(_arrives(r, move) for move in moves) for r, moves in own)
        numbers["threatens"] = sum(
            any(pawn // 4 in self._rivals for move in moves for pawn in hit(r, move))
            for r, moves in own
        )
        if end.colour in self._rivals:
            numbers["rival_wins"] = sum(bool(winning(r, legal(r))) for r in _rolls(end, end.turn))
        return numbers


class GrooveCoach:
    """See `engine.coach.Coach`."""

    def facts(self, state: GrooveState, played: Line, better: Line, ally: str | None) -> list[Fact]:
        ours, theirs = _Aftermath(state, played, ally), _Aftermath(state, better, ally)
        facts = [
            fact._replace(threats=ours.rival_wins()) if fact.told["code"] == "rival_wins" else fact
            for fact in differences(ours.numbers, theirs.numbers, _WORTH)
        ]
        if theirs.numbers.get("wins"):
            return [fact for fact in facts if fact.told["code"] in ("wins", "finishes")]
        own = PAWNS_OF[COLOUR[state.actor or state.turn]]
        return facts + [risk for kind in _RISKS if (risk := _risk(kind, own, ours, theirs))]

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
        colour, sent_back = state.colour, None
        for action in line:
            state = play(state, action, no_draw).state
            if action["type"] in ("groove", "retreat") and SPOT[action["to"]] in START[colour]:
                sent_back = PAWN[action["pawn"]]
        if state.winner is not None:
            return state.winner
        return tuple(
            sorted(
                (pawn // 4, -1 if pawn == sent_back else spot, pawn in state.frozen)
                for pawn, spot in enumerate(state.pawns)
            )
        )


def _placings(state: GrooveState) -> Iterator[GrooveState]:
    if state.phase != "place":
        yield state
        return
    for action in legal(state):
        yield from _placings(play(state, action, no_draw).state)


def _arrives(state: GrooveState, move: Action) -> bool:
    line = FINISH_LINE[state.colour]
    return bool(BIT[SPOT[move["to"]]] & line and not BIT[state.pawns[PAWN[move["pawn"]]]] & line)


def _risk(kind: str, own: range, ours: _Aftermath, theirs: _Aftermath) -> Fact | None:
    """The pawn that the better line shelters most, if that line risks less in all."""
    code, weight = _RISKS[kind]
    spared = {pawn: ours.stake(kind, pawn) - theirs.stake(kind, pawn) for pawn in own}
    pawn = max(own, key=spared.__getitem__)
    played, better = ours.faces(kind, pawn), theirs.faces(kind, pawn)
    shots, there = ours.shots(kind, pawn), theirs.pawns[pawn]
    known = played is not None and better is not None and played > better
    if not known or sum(spared.values()) <= 0 or len({s.face for s in shots}) != played:
        return None
    told: Json = {"code": code, "played": played, "better": better, "piece": PAWNS[pawn]}
    told |= {"at": NAMES[ours.pawns[pawn]], "by": [*{COLOURS[s.hunter // 4]: 0 for s in shots}]}
    if there != ours.pawns[pawn] and there < RESCUE:
        told["instead"] = NAMES[there]
    if kind == "move" and (ours.can_groove or theirs.can_groove):
        told["groove_aside"] = True
    threats = [_mark(*way) for way in dict.fromkeys(shot.way for shot in shots)]
    return Fact(weight * sum(spared.values()), "danger", told, threats)


def _mark(origin: int, end: int) -> Json:
    """An arrow, or a ring on whichever end is on the board."""
    if max(origin, end) < RESCUE:
        return {"from": NAMES[origin], "to": NAMES[end]}
    return {"to": NAMES[min(origin, end)]}
