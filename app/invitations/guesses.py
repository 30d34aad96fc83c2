"""How many wrong short codes an address may try."""

import ipaddress
from collections.abc import Callable

from app.platform.durations import HOUR
from app.platform.http.limits import Rate, RateLimitedError


class Guesses:
    """Wrong short codes. Whatever anyone guesses, other people's right codes still open."""

    MOST_KNOWN = 50_000

    def __init__(self, now: Callable[[], int], on: bool) -> None:
        self._now = now
        self._usual = Rate(1 / 60, 60, now, on)
        self._all = Rate(1 / 4, 300, now, on)
        self._besieged = Rate(1 / 600, 10, now, on)
        """What is left to each guesser while all together guess too much."""
        self._known: dict[tuple[str, str], int] = {}

    def spend(self, address: str) -> Callable[[], None]:
        """Raises `RateLimitedError`. Gives what pays a right guess back."""
        guesser = _site_of(address)
        self._usual.spend(guesser)
        try:
            self._all.spend(None)
        except RateLimitedError:
            self._usual.refund(guesser)
            self._besieged.spend(guesser)
            return lambda: self._besieged.refund(guesser)

        def refund() -> None:
            self._usual.refund(guesser)
            self._all.refund(None)

        return refund

    def learn(self, address: str, code: str) -> None:
        """A club shares one address. A code that was shown or opened there is no guess."""
        self._known.pop((address, code), None)
        self._known[address, code] = self._now()
        if len(self._known) > self.MOST_KNOWN:
            del self._known[next(iter(self._known))]

    def is_known(self, address: str, code: str) -> bool:
        return self._now() - self._known.get((address, code), -HOUR) < HOUR


def _site_of(address: str) -> str:
    """One IPv6 subscriber often has a whole /56."""
    try:
        return str(ipaddress.IPv6Network((address, 56), strict=False))
    except ValueError:
        return address
