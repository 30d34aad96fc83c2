"""The places of a finished game."""

from collections.abc import Collection, Mapping
from typing import Any

from engine.game import DRAW, Game, S


def ranked(order: Mapping[str, Any]) -> dict[str, int]:
    """Places from 1, the least first. Equals share one, and the next is skipped, as in 1, 1, 3."""
    return {seat: 1 + sum(other < own for other in order.values()) for seat, own in order.items()}


def places(
    game: Game[S], state: S, winners: Collection[str] | None = None, resigned: Collection[str] = ()
) -> dict[str, int]:
    """Each seat's place from 1: the winners, the others as they stand, then whoever resigned.

    `winners` is needed only where a win can be shared.
    """
    if winners is None:
        winners = [] if state.winner in (None, DRAW) else [str(state.winner)]
    order = {
        seat: (2, ())
        if seat in resigned
        else (0, ())
        if seat in winners or game.levelled(state)
        else (1, standing)
        for seat, standing in game.standing(state).items()
    }
    return ranked(order)
