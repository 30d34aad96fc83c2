"""The places of a finished game."""

from collections.abc import Collection, Mapping
from typing import Any

from engine import alliances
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


def decided(
    game: Game[S],
    state: S,
    diplomacy: alliances.Diplomacy,
    left: Collection[str] = (),
    absent: Collection[str] = (),
) -> tuple[dict[str, int], list[str]]:
    """The places and the winners, when some players have `left` and some never came.

    Those seats win nothing, whatever a bot has made of them: the win passes to whoever stands best
    of the others. The winners are the seats placed first, unless the game is drawn between them.
    """
    standing = game.standing(state)
    stayed = [seat for seat in standing if seat not in left and seat not in absent]
    won = [seat for seat in alliances.winners(diplomacy, game, state) if seat in stayed]
    if stayed and not won and state.winner != DRAW:
        best = min(standing[seat] for seat in stayed)
        won = [seat for seat in stayed if standing[seat] == best]
        pacts = (pact for pact in diplomacy.pacts if alliances.shares_win(game, state, pact))
        won += [seat for pact in pacts if {*pact.seats} & {*won} for seat in pact.seats]
    order = places(game, state, won, [*left, *absent])
    order = ranked({seat: (seat in absent, place) for seat, place in order.items()})
    first = [seat for seat in dict.fromkeys((*won, *stayed)) if seat in stayed and order[seat] == 1]
    return order, first if won or len(first) == 1 else []
