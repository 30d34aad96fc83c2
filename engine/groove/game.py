"""Groove behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any

from engine.game import Action, Draw, Json, Step
from engine.groove import board, guide, legal, rules, wire
from engine.groove.board import COLOUR, COLOURS
from engine.groove.state import GrooveState, standing


class Groove:
    """See `engine.game.Game`."""

    name = "groove"
    seatings: tuple[tuple[str, ...], ...] = wire.SEATINGS
    has_secrets = False

    board = staticmethod(board.geometry)
    canonical = staticmethod(legal.canonical)
    legal = staticmethod(legal.legal)
    guide = staticmethod(guide.guide)
    position = staticmethod(wire.position)
    dump = staticmethod(wire.dump)
    load = staticmethod(wire.load)

    def neighbours(self, seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
        if len(seats) < 4:
            return ()
        return COLOURS[(COLOUR[seat] + 1) % 4], COLOURS[COLOUR[seat] - 1]

    def start(self, seats: tuple[str, ...], first: str, draw: Draw) -> Step[GrooveState]:
        return Step(rules.opening(tuple(sorted(COLOUR[seat] for seat in seats)), COLOUR[first]), [])

    def seats_of(self, position: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(COLOURS[colour] for colour in wire.read_position(position).colours)

    def start_from(self, position: Mapping[str, Any], draw: Draw) -> Step[GrooveState]:
        return Step(wire.read_position(position), [])

    def apply(self, state: GrooveState, action: Mapping[str, Any], draw: Draw) -> Step[GrooveState]:
        return rules.play(state, legal.canonical(state, action), draw)

    def victims(self, state: GrooveState, action: Action) -> frozenset[str]:
        return frozenset(COLOURS[pawn // 4] for pawn in rules.hit(state, action)) - {state.turn}

    def standing(self, state: GrooveState) -> dict[str, tuple[int, ...]]:
        return {COLOURS[colour]: standing(state.pawns, colour) for colour in state.colours}

    def concede(self, state: GrooveState, winner: str) -> GrooveState:
        return rules.ended(state._replace(ply=state.ply + 1), winner, "resign")

    def view(self, state: GrooveState, seat: str | None) -> Json:
        return wire.view(state)
