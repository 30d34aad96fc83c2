"""Loufok behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from engine.core.options import declared
from engine.game import Draw, Game, Json, Options, Step
from engine.games.loufok.rules import board, legal, play, wire
from engine.games.loufok.rules.board import SIDE, SIDES
from engine.games.loufok.rules.options import PRESETS, LoufokRules
from engine.games.loufok.rules.state import LoufokState, ranks_to_go
from engine.games.loufok.teaching import guide


class Loufok(Game[LoufokState]):
    name = "loufok"
    seatings = (SIDES,)
    has_secrets = True
    house_rules = declared(LoufokRules)
    presets = PRESETS
    seconds_a_turn = 30

    board = staticmethod(board.geometry)
    canonical = staticmethod(legal.canonical)
    legal = staticmethod(legal.legal)
    guide = staticmethod(guide.guide)
    play = staticmethod(play.play)
    position = staticmethod(wire.position)
    view = staticmethod(wire.view)
    imagine = staticmethod(wire.imagine)
    dump = staticmethod(wire.dump)
    load = staticmethod(wire.load)

    def __init__(self, options: Options) -> None:
        self.options = options
        self._rules = LoufokRules(**options)

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[LoufokState]:
        return play.opening(SIDE[first], self._rules, draw)

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        wire.read_position(position, self._rules)
        return SIDES

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[LoufokState]:
        state = wire.read_position(position, self._rules)
        events: list[Json] = []
        return Step(play.deal(state, 1 - state.side, draw, events), events)

    def standing(self, state: LoufokState) -> dict[str, tuple[int, ...]]:
        return {seat: (ranks_to_go(state.pieces, side),) for seat, side in SIDE.items()}

    def concede(self, state: LoufokState, winner: str, reason: str = "resign") -> LoufokState:
        return play.ended(state._replace(ply=state.ply + 1), winner, reason)
