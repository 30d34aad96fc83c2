"""Groove behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from engine.core.options import HouseRule, Options, Preset
from engine.game import DRAW, Action, Draw, Json, Step
from engine.games.groove.rules import board, legal, wins, wire
from engine.games.groove.rules import play as rules
from engine.games.groove.rules.board import COLOUR, COLOURS, RESCUE, SPOT
from engine.games.groove.rules.options import OPTIONS, PRESETS, GrooveRules
from engine.games.groove.rules.state import GrooveState, standing
from engine.games.groove.rules.walks import FACES
from engine.games.groove.teaching import guide

_TEAMS = (("green", "red"), ("yellow", "blue"))
_SHARING_AGE = {"allies": 3, "teams": 0}


class Groove:
    """See `engine.game.Game` and `engine.game.Allying`."""

    name = "groove"
    seatings: tuple[tuple[str, ...], ...] = wire.SEATINGS
    has_secrets = False
    house_rules: Mapping[str, HouseRule] = OPTIONS
    presets: Mapping[str, Preset] = PRESETS
    seconds_a_turn = 12

    board = staticmethod(board.geometry)
    canonical = staticmethod(legal.canonical)
    legal = staticmethod(legal.legal)
    brief = staticmethod(guide.brief)
    completed = staticmethod(guide.completed)
    guide = staticmethod(guide.guide)
    play = staticmethod(rules.play)
    position = staticmethod(wire.position)
    dump = staticmethod(wire.dump)
    load = staticmethod(wire.load)

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or {}
        self._rules = GrooveRules(**self.options)
        self.teams = _TEAMS if self._rules.victory == "teams" else ()
        self.sharing_age = _SHARING_AGE.get(self._rules.victory)
        if self.sharing_age is not None:
            self.seatings = (COLOURS,)

    def with_options(self, options: Options) -> "Groove":
        return Groove(options)

    def neighbours(self, seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
        if len(seats) < 4:
            return ()
        return COLOURS[(COLOUR[seat] + 1) % 4], COLOURS[COLOUR[seat] - 1]

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[GrooveState]:
        state = rules.opening(tuple(sorted(COLOUR[seat] for seat in seats)), COLOUR[first])
        return Step(state._replace(rules=self._rules), [])

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(
            COLOURS[colour] for colour in wire.read_position(position, self._rules).colours
        )

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[GrooveState]:
        return Step(wire.read_position(position, self._rules), [])

    def apply(self, state: GrooveState, action: Mapping[str, Any], draw: Draw) -> Step[GrooveState]:
        return rules.play(state, legal.canonical(state, action), draw)

    def victims(self, state: GrooveState, action: Action) -> frozenset[str]:
        return frozenset(COLOURS[pawn // 4] for pawn in rules.hit(state, action)) - {state.turn}

    def standing(self, state: GrooveState) -> dict[str, tuple[int, ...]]:
        return {COLOURS[colour]: standing(state.pawns, colour) for colour in state.colours}

    def levelled(self, state: GrooveState) -> bool:
        return state.winner == DRAW and state.rules.at_limit == "draw" and state.reason != "call"

    def imagine(self, view: Json, seat: str | None, draw: Draw) -> GrooveState:
        return wire.load(view)

    def strikes(self, state: GrooveState, target: str) -> list[Action]:
        actions = legal.legal(state) if state.phase == "move" else []
        hits = [action for action in actions if target in self.victims(state, action)]
        if not any(action["type"] == "move" for action in hits):
            return []
        return [action for action in actions if action in hits or wins.at_once(state, action)]

    def owner(self, state: GrooveState, spot: str) -> str | None:
        at = SPOT[spot]
        return COLOURS[state.pawns.index(at) // 4] if at < RESCUE and at in state.pawns else None

    def rolls(self, state: GrooveState, seat: str) -> list[GrooveState]:
        if state.turn == seat and state.phase == "move":
            return [state]
        pawns = tuple(RESCUE if n in state.taken else spot for n, spot in enumerate(state.pawns))
        still = state._replace(
            colour=COLOUR[seat], pawns=pawns, taken=(), left=0, movers=(), before=()
        )
        return [still._replace(phase="move", die=die) for die in FACES]

    def concede(self, state: GrooveState, winner: str, reason: str = "resign") -> GrooveState:
        return rules.ended(state._replace(ply=state.ply + 1), winner, reason)

    def view(self, state: GrooveState, seat: str | None) -> Json:
        return wire.view(state)
