"""The one list of the built-in players, and of what sets each apart."""

from typing import NamedTuple

from engine.strategy import Effort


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


BOTS = {
    "easy": Level(None, trusting=True),
    "medium": Level(Effort.PLAIN, temptation=0.2),  # The plain weights overstate every gain.
    "hard": Level(Effort.FULL, temptation=0.1),
    "deep": Level(Effort.DEEP, temptation=0.1, at_tables=False),
}
