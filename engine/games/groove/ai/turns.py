"""Whole turns of Groove, with a rough score that tells a search which ones to look at."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from engine.game import Action
from engine.games.groove.ai.evaluation import BLAST, teams
from engine.games.groove.rules import actions, walks
from engine.games.groove.rules.board import Board
from engine.games.groove.rules.distances import FROZEN
from engine.games.groove.rules.legal import landed, moves
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.play import blasted
from engine.games.groove.rules.spots import (
    BIT,
    PAWN,
    PAWNS_OF,
    RESCUE,
    SPOT,
)
from engine.games.groove.rules.state import GrooveState, Pawns, afield, obstacles, put

Hops = tuple[tuple[int, int], ...]
"""The (pawn, spot) of each part of a turn."""
Play = tuple[float, Action, Hops]
"""A rough score in steps, the first action, and the whole turn."""

score = itemgetter(0)
_TRIED_LEGS = 2
_IDLE = 0.5
"""The share of its gains that is lost on a pawn which the goal doesn't need."""
_CAUTION = 0.12
"""The share of a pawn's progress at stake for each face of the die that captures it."""


def searchable(state: GrooveState) -> Pawns:
    """A state's pawns with the frozen ones marked, and the captured ones put back."""
    pawns = state.pawns
    for pawn in state.frozen:
        pawns = put(pawns, pawn, FROZEN)
    for pawn in state.taken:
        pawns = _sent_home(state.board, pawns, pawn)
    return pawns


def after(board: Board, pawns: Pawns, colour: int, hops: Hops) -> Pawns:
    """The pawns once `colour` has played `hops` and its turn has ended."""
    spots = list(pawns)
    for pawn in PAWNS_OF[colour]:
        if spots[pawn] == FROZEN:
            spots[pawn] = RESCUE
    captured = []
    for pawn, end in hops:
        if end in board.zones:
            for victim in (pawn, *blasted(board, pawns, pawn, end)):
                spots[victim] = FROZEN
            continue
        spots[pawn] = RESCUE
        if end != RESCUE and end in spots:
            captured.append(spots.index(end))
            spots[captured[-1]] = RESCUE
        spots[pawn] = end
    pawns = tuple(spots)
    for pawn in captured:
        pawns = _sent_home(board, pawns, pawn)
    return pawns


def harms(board: Board, pawns: Pawns, hops: Hops, colour: int) -> bool:
    """Whether `hops` would capture or blow up a pawn of `colour`."""
    theirs = PAWNS_OF[colour]
    return any(
        any(victim in theirs for victim in blasted(board, pawns, pawn, end))
        if end in board.zones
        else end != RESCUE and any(pawns[victim] == end for victim in theirs)
        for pawn, end in hops
    )


def _sent_home(board: Board, pawns: Pawns, pawn: int) -> Pawns:
    a, b, c, d = board.sides[pawn // 4].start
    return put(pawns, pawn, next((spot for spot in (b, c, a, d) if spot not in pawns), RESCUE))


class Turn:
    """One colour's choices in one position."""

    def __init__(
        self, pawns: Pawns, colours: tuple[int, ...], colour: int, rules: GrooveRules
    ) -> None:
        self.pawns = pawns
        self._rules = rules
        self._colour = colour
        self._board, self._side = rules.board, rules.board.sides[colour]
        self._around = obstacles(self._board, pawns, colour)
        self._shots = 0
        self._prey: dict[int, int] = {}
        self._zones: dict[int, int] = {}
        self._worth: dict[int, float] = {}
        for owner, team in zip(colours, teams(pawns, colours, rules), strict=True):
            if owner == colour:
                self._own = team
                continue
            self._shots |= team.shots
            self._prey.update((spot, loss) for loss, spot in team.prey)
            for bomb, loss in team.zones.items():
                self._zones[bomb] = self._zones.get(bomb, 0) + loss
        turns = self._own.to_go.turns
        self._spares = sorted(PAWNS_OF[colour], key=lambda pawn: turns[pawns[pawn]])[rules.goal :]

    def replies(self, die: int) -> list[Play]:
        """The moves, and the bombs that hit someone: enough to foresee another's turn."""
        found: list[Play] = []
        free = [pawn for pawn in PAWNS_OF[self._colour] if self.pawns[pawn] != FROZEN]
        walking, forced = moves(self.pawns, free, die, self._around, self._rules)
        for pawn, ends in walking.items():
            origin, move = self.pawns[pawn], actions.MOVE[pawn]
            here = self._spot(origin) + die * _IDLE * (pawn in self._spares)
            found += [(self._spot(end) - here, move[end], ((pawn, end),)) for end in ends]
            for bomb in () if forced else self._zones:
                if walks.distance(self._side, origin, bomb, self._around[0], die):
                    found.append(
                        (self._gain(pawn, bomb), actions.BOMB[pawn][bomb], ((pawn, bomb),))
                    )
        return found or [(0.0, actions.PASS, ())]

    def plays(self, legal: Sequence[Action], pips: int, movers: Sequence[int]) -> Iterator[Play]:
        """The turns that begin with one of `legal`. Of a GROOVE's, only the likeliest."""
        sacrifices: dict[int, list[Action]] = {}
        for action in legal:
            if action["type"] == "pass":
                yield 0.0, action, ()
            elif action["type"] == "groove":
                sacrifices.setdefault(PAWN[action["pawn"]], []).append(action)
            elif action["type"] != "undo":
                pawn, end = hop = PAWN[action["pawn"]], SPOT[action["to"]]
                gain, left = self._gain(pawn, end), pips - action.get("steps", pips)
                if left:
                    others = [other for other in movers if other != pawn]
                    for more, last in self._legs(landed(self.pawns, pawn, end), others, left):
                        yield gain + more, action, (hop, last)
                else:
                    yield gain, action, (hop,)
        for choices in sacrifices.values():
            yield from self._grooves(choices[len(choices) // 2], pips)

    def _grooves(self, action: Action, die: int) -> Iterator[Play]:
        sacrifice = PAWN[action["pawn"]], SPOT[action["to"]]
        pawns, cost = put(self.pawns, *sacrifice), self._gain(*sacrifice)
        movers = afield(self._board, pawns, self._colour)
        for steps in range(1, die):
            for gain, first in self._legs(pawns, movers, steps):
                others = [other for other in movers if other != first[0]]
                for more, last in self._legs(landed(pawns, *first), others, die - steps):
                    yield cost + gain + more, action, (sacrifice, first, last)

    def _legs(
        self, pawns: Pawns, movers: Sequence[int], steps: int
    ) -> list[tuple[float, tuple[int, int]]]:
        around = obstacles(self._board, pawns, self._colour)
        legs = [
            (self._gain(pawn, end), (pawn, end))
            for pawn in movers
            for end in walks.ends(self._side, pawns[pawn], steps, *around)
        ]
        return sorted(legs, reverse=True)[:_TRIED_LEGS]

    def _gain(self, pawn: int, end: int) -> float:
        origin = self.pawns[pawn]
        if end in self._board.zones:
            lost = self._own.to_go.progress[origin] + BLAST
            return self._zones.get(end, 0) - max(lost, self._own.zones.get(end, 0))
        gain = self._spot(end) - self._spot(origin)
        return gain * (1 - _IDLE) if pawn in self._spares and end not in self._prey else gain

    def _spot(self, spot: int) -> float:
        """Roughly, what it is worth to have a pawn land on `spot`."""
        worth = self._worth.get(spot)
        if worth is None:
            worth = self._prey.get(spot, 0) - self._own.to_go.effort[spot]
            if (faces := self._shots >> 6 * spot & 63) and not BIT[spot] & self._side.safe:
                worth -= _CAUTION * faces.bit_count() * self._own.to_go.progress[spot]
            self._worth[spot] = worth
        return worth
