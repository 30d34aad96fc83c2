"""The time, in milliseconds."""

import time
from collections.abc import Callable

from app.platform.durations import MINUTE, SECOND

OUTAGE = 2 * SECOND
"""A heartbeat that comes this much later than promised ends an outage."""
SETTLED = 10 * MINUTE
"""How long the system's clock must hold a new time before it is believed."""
DRIFT = SECOND // 2


def system_time() -> int:
    return time.time_ns() // 1_000_000


def steady_time() -> int:
    """Never set, and where the system can, counting through a sleep."""
    if hasattr(time, "CLOCK_BOOTTIME"):
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    return time.monotonic_ns() // 1_000_000


class Clock:
    """The time of day runs on a monotonic clock, and follows the system's only once that is steady.

    *Play time* is the time of day less all outages and corrections, so a deadline in it costs
    nobody either.
    """

    def __init__(
        self, system: Callable[[], int] = system_time, steady: Callable[[], int] | None = None
    ) -> None:
        self._system = system
        self._steady = steady or (steady_time if system is system_time else system)
        self.offset = 0 if self._steady is system else system() - self._steady()
        self._rival: tuple[int, int] | None = None
        """Another offset that the system's clock suggests, and since when."""
        self.lost = 0
        """The length of all outages so far, as the database had it at `checked`."""
        self.checked = 0
        self.rest = 0
        """How long after `checked` the next heartbeat was promised."""

    def wall(self) -> int:
        return self._steady() + self.offset

    def play(self) -> int:
        return self.wall() - self.lost

    def correction(self) -> int:
        """What to add to `offset`, together with a heartbeat, so that play time doesn't jump."""
        steady = self._steady()
        offset = self._system() - steady
        if abs(offset - self.offset) <= DRIFT:
            self._rival = None
        elif self._rival is None or abs(offset - self._rival[0]) > DRIFT:
            self._rival = (offset, steady)
        return offset - self.offset if self._rival and steady - self._rival[1] >= SETTLED else 0

    @property
    def doubted(self) -> bool:
        """The system's clock has just jumped, and which of the two is right is not yet known."""
        return self._rival is not None

    @property
    def reliable(self) -> bool:
        """False while an outage may be under way, and `lost` may be about to grow."""
        return self.wall() - self.checked <= OUTAGE + self.rest
