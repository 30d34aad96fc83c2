"""What bots play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from engine import begin, bots, situation_of
from engine.bots.judging import advance
from engine.game import Action, Game

Narrowing = Callable[[Any, Random], list[Action]]


def positions(
    game: Game[Any], level: str, seed: str, narrow: Narrowing | None = None
) -> Iterator[Any]:
    """Each state in which someone must act. Where `narrow` gives actions, one of them is played."""
    lots = Random(seed)
    state = begin(game, game.seatings[0], None, None, lots.randrange).state
    while state.winner is None:
        yield state
        seen = situation_of(game, state, state.actor, seed=lots.getrandbits(32))
        if narrow and (few := narrow(state, lots)):
            action = bots.racer(replace(seen, legal=few)).action
        else:
            action = bots.decide(seen, level).action
        state = game.apply(state, action, lots.randrange).state


def line_of(game: Game[Any], state: Any, level: str, seed: int) -> list[Action]:
    """The whole move that a bot makes from a state."""
    line, last = [], False
    while not last:
        line.append(bots.decide(situation_of(game, state, state.actor, seed=seed), level).action)
        (state, _), last = advance(game, state, line[-1])
    return line
