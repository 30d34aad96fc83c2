"""Loufok behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from engine.core.options import HouseRule, Options, Preset
from engine.game import DRAW, Action, Draw, Json, Step
from engine.games.loufok.rules import board, legal, wire
from engine.games.loufok.rules import play as rules
from engine.games.loufok.rules.board import SIDE, SIDES
from engine.games.loufok.rules.options import OPTIONS, PRESETS, LoufokRules
from engine.games.loufok.rules.state import LoufokState, ranks_to_go
from engine.games.loufok.teaching import guide


class Loufok:
    """See `engine.game.Game`."""

    name = "loufok"
    seatings: tuple[tuple[str, ...], ...] = (SIDES,)
    has_secrets = True
    house_rules: Mapping[str, HouseRule] = OPTIONS
    presets: Mapping[str, Preset] = PRESETS
    seconds_a_turn = 30

    board = staticmethod(board.geometry)
    canonical = staticmethod(legal.canonical)
    legal = staticmethod(legal.legal)
    brief = staticmethod(guide.brief)
    guide = staticmethod(guide.guide)
    play = staticmethod(rules.play)
    position = staticmethod(wire.position)
    view = staticmethod(wire.view)
    imagine = staticmethod(wire.imagine)
    dump = staticmethod(wire.dump)
    load = staticmethod(wire.load)

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or {}
        self._rules = LoufokRules(**self.options)

    def with_options(self, options: Options) -> "Loufok":
        return Loufok(options)

    def neighbours(self, seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
        return ()

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[LoufokState]:
        state, events = rules.opening(SIDE[first], draw)
        one_die = self._rules.opening == "one_die"
        return Step(state._replace(rules=self._rules, one_die=one_die), events)

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        wire.read_position(position, self._rules)
        return SIDES

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[LoufokState]:
        state = wire.read_position(position, self._rules)
        events: list[Json] = []
        return Step(rules.deal(state, 1 - state.side, draw, events), events)

    def apply(self, state: LoufokState, action: Mapping[str, Any], draw: Draw) -> Step[LoufokState]:
        return rules.play(state, legal.canonical(state, action), draw)

    def completed(
        self, state: LoufokState, actions: list[Action], previews: list[Json], piece: str | None
    ) -> list[Json]:
        return previews

    def victims(self, state: LoufokState, action: Action) -> frozenset[str]:
        return frozenset()

    def standing(self, state: LoufokState) -> dict[str, tuple[int, ...]]:
        return {seat: (ranks_to_go(state.pieces, side),) for seat, side in SIDE.items()}

    def levelled(self, state: LoufokState) -> bool:
        return state.winner == DRAW

    def concede(self, state: LoufokState, winner: str, reason: str = "resign") -> LoufokState:
        return rules.ended(state._replace(ply=state.ply + 1), winner, reason)
