"""Groove behind the `Game` interface."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from engine.core.options import declared
from engine.game import DRAW, Action, Allying, Draw, Json, Options, Step
from engine.games.groove.rules import legal, play, wins, wire
from engine.games.groove.rules.geometry import geometry
from engine.games.groove.rules.options import PRESETS, TEAMS, GrooveRules, rules_of
from engine.games.groove.rules.spots import COLOUR, COLOURS, RESCUE, SPOT
from engine.games.groove.rules.state import GrooveState, standing
from engine.games.groove.teaching import guide

_SHARING_AGE = {"allies": 3} | dict.fromkeys(TEAMS, 0)


class Groove(Allying[GrooveState]):
    name = "groove"
    seatings = wire.SEATINGS
    has_secrets = False
    house_rules = declared(GrooveRules)
    presets = PRESETS
    seconds_a_turn = 12

    canonical = staticmethod(legal.canonical)
    legal = staticmethod(legal.legal)
    guide = staticmethod(guide.guide)
    play = staticmethod(play.play)
    position = staticmethod(wire.position)
    dump = staticmethod(wire.dump)
    load = staticmethod(wire.load)

    def __init__(self, options: Options) -> None:
        self.options = options
        self._rules = rules_of(options)
        self.teams: tuple[tuple[str, str], ...] = ()
        if (first := TEAMS.get(self._rules.victory)) is not None:
            a, b, c, d = COLOURS[first:] + COLOURS[:first]
            self.teams = ((a, b), (c, d))
        self.sharing_age = _SHARING_AGE.get(self._rules.victory)
        if self.sharing_age is not None:
            self.seatings = (COLOURS,)

    def board(self) -> Json:
        return self._geometry

    @cached_property
    def _geometry(self) -> Json:
        return geometry(self._rules.board)

    def neighbours(self, seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
        if len(seats) < 4:
            return ()
        return COLOURS[(COLOUR[seat] + 1) % 4], COLOURS[COLOUR[seat] - 1]

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[GrooveState]:
        colours = tuple(sorted(COLOUR[seat] for seat in seats))
        return Step(play.opening(colours, COLOUR[first], self._rules), [])

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(
            COLOURS[colour] for colour in wire.read_position(position, self._rules).colours
        )

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[GrooveState]:
        return Step(wire.read_position(position, self._rules), [])

    def victims(self, state: GrooveState, action: Action) -> frozenset[str]:
        return frozenset(COLOURS[pawn // 4] for pawn in play.hit(state, action)) - {state.turn}

    def standing(self, state: GrooveState) -> dict[str, tuple[int, ...]]:
        return {
            COLOURS[colour]: standing(state.board, state.pawns, colour) for colour in state.colours
        }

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

    def concede(self, state: GrooveState, winner: str, reason: str = "resign") -> GrooveState:
        return play.ended(state._replace(ply=state.ply + 1), winner, reason)

    def view(self, state: GrooveState, seat: str | None) -> Json:
        return wire.view(state)
