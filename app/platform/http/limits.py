"""Rates. Commands count for a person; requests, sockets and stored bytes for an address."""

import ipaddress
import math
from collections.abc import Callable, Hashable

from starlette.requests import HTTPConnection

from app.platform.refusal import RefusalError


class RateLimitedError(RefusalError):
    def __init__(self, seconds: float) -> None:
        self.retry_after = math.ceil(seconds)
        super().__init__("rate_limited", f"Too fast. Try again in {self.retry_after} s.")


class Rate:
    """A token bucket for each key, kept as the time at which it is full again."""

    def __init__(self, per_second: float, burst: int, now: Callable[[], int], on: bool) -> None:
        self._cost, self._depth = 1 / per_second, burst / per_second
        self._now, self._on = now, on
        self._full_at: dict[Hashable, float] = {}
        self._pruned = 0.0

    def spend(self, key: Hashable, amount: int = 1) -> None:
        """Raises `RateLimitedError`."""
        if not self._on:
            return
        now = self._now() / 1000
        if abs(now - self._pruned) > 60:
            # Over `_depth` ahead, the system's clock has been set back.
            kept = ((k, at) for k, at in self._full_at.items() if 0 < at - now <= self._depth + 1)
            self._pruned, self._full_at = now, dict(kept)
        full_at = max(now, self._full_at.get(key, now)) + self._cost * amount
        if full_at - now > self._depth + 0.001:
            raise RateLimitedError(full_at - now - self._depth)
        self._full_at[key] = full_at

    def refund(self, key: Hashable) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._cost


class Limits:
    def __init__(self, now: Callable[[], int], on: bool) -> None:
        self.commands = Rate(20, 60, now, on)
        self.chat = Rate(1, 10, now, on)
        self.new_rooms = Rate(2, 120, now, on)
        self.mails = Rate(1 / 60, 60, now, on)
        self.passwords = Rate(1 / 60, 60, now, on)
        self.sockets = Rate(40, 2400, now, on)
        self.stored = Rate(20_000, 2_000_000, now, on)
        """Bytes that an address adds to logs, other than by playing."""
        self.reports = Rate(1 / 600, 20, now, on)
        self.exercises = Rate(10, 300, now, on)
        self.requests = Rate(20, 1200, now, on)


def address_of(connection: HTTPConnection) -> str:
    """Who asks, after any trusted proxy."""
    return address_key(connection.client.host if connection.client else "")


def address_key(typed: str) -> str:
    """What stands for an address in rates and blocks. An IPv6 home has a whole /64."""
    try:
        address = ipaddress.IPv6Address(typed)
    except ValueError:
        return typed
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
