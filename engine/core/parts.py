"""All that a game registers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.core.coach import Coach
from engine.core.course import Course
from engine.core.strategy import Strategy
from engine.game import Game


class Parts(NamedTuple):
    """A game's package gives them as `PARTS`."""

    game: Game[Any]
    """With no house rule."""
    strategy: Strategy[Any]
    expert: Callable[[], Strategy[Any]]
    """Imports the strategy of `expert` when first called, so that nothing else pays for NumPy."""
    coach: Coach[Any]
    course: Course
