"""Trying a board: a bot plays it against itself, with no alliances."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from engine.core.strategy import Effort
from engine.games.groove.ai.strategy import GrooveStrategy
from engine.games.groove.rules.options import GrooveRules
from engine.games.groove.rules.play import opening, play
from engine.games.groove.rules.spots import COLOUR


class Outcome(NamedTuple):
    turns: int
    at_limit: bool
    bombs: int
    grooves: int
    won: float
    """By green, with half for a draw."""


def outcomes(
    rules: GrooveRules,
    players: int,
    strategy: GrooveStrategy,
    effort: Effort,
    seed: int,
    banned: str | None = None,
) -> Iterator[Outcome]:
    """Game after game. Green starts, or every other time if a kind of action is `banned` to it."""
    colours = tuple(range(0, 4, 4 // players))
    strategies = dict.fromkeys(colours, strategy) | {0: strategy.without(banned)}
    for number in count():
        dice, kinds = Random(f"{seed}:{number}"), []
        state = opening(colours, colours[number % players] if banned else 0, rules)
        while state.actor is not None:
            colour = COLOUR[state.actor]
            action = {"type": "roll"}
            if state.phase != "roll":
                options, seat = strategies[colour].options(state, effort), colours.index(colour)
                action = max(options, key=lambda option: option.chances[seat]).action
            kinds.append(action["type"])
            state = play(state, action, dice.randrange).state
        rolls, bombs, grooves = map(kinds.count, ("roll", "bomb", "groove"))
        won = {"green": 1.0, "draw": 1 / players}.get(str(state.winner), 0.0)
        yield Outcome(rolls, state.reason == "rounds", bombs, grooves, won)
