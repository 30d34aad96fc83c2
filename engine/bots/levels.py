"""The one list of the built-in players, and of what sets each apart."""

from typing import Any, NamedTuple

from engine.core.strategy import Effort, Strategy
from engine.registry import STRATEGIES, strongest


class Level(NamedTuple):
    """How a bot plays and bargains."""

    effort: Effort | None
    """None plays on impulse."""
    temptation: float | None = None
    """The gain in its chance for which it betrays. With None it never does, if it can help it."""
    trusting: bool = False
    """It allies with anyone who hasn't betrayed it, and never leaves an ally."""
    at_tables: bool = True
    """A host can seat it. The others are too slow, and serve the arena as yardsticks."""
    learned: bool = False
    """It judges by the game's network, and not by the weighted features."""

    def strategy(self, game: str) -> Strategy[Any]:
        """How it plays that game."""
        return strongest(game) if self.learned else STRATEGIES[game]


BOTS = {
    "easy": Level(None, trusting=True),
    "medium": Level(Effort.PLAIN, temptation=0.2),  # The plain weights overstate every gain.
    "hard": Level(Effort.FULL, temptation=0.1),
    "expert": Level(Effort.FULL, temptation=0.1, learned=True),
    "deep": Level(Effort.DEEP, temptation=0.1, at_tables=False),
}
