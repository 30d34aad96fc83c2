"""The time, in milliseconds."""

import time
from collections.abc import Callable

from app.durations import SECOND

OUTAGE = 2 * SECOND
"""A longer gap between two heartbeats of any processes is an outage."""


def system_time() -> int:
    return time.time_ns() // 1_000_000


class Clock:
    """*Play time* is wall time less all outages, so a deadline in it costs nobody an outage."""

    def __init__(self, wall: Callable[[], int] = system_time) -> None:
        self.wall = wall
        self.lost = 0
        """The length of all outages so far, as the database had it at `checked`."""
        self.checked = 0

    def play(self) -> int:
        return self.wall() - self.lost

    @property
    def reliable(self) -> bool:
        """False while an outage may be under way, and `lost` may be about to grow."""
        return self.wall() - self.checked <= OUTAGE
