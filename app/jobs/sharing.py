"""Slow answers, worked out once for all who ask and kept for a while."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable

from app.jobs.workers import TooSlowError
from app.refusal import UnavailableError


class Shared:
    """At most `pending` answers are under way. Work stops when its last asker has left."""

    def __init__(self, pending: int, kept_bytes: int) -> None:
        self._most, self._room = pending, kept_bytes
        self._kept: dict[Hashable, bytes] = {}
        self._working: dict[Hashable, asyncio.Future[bytes]] = {}
        self._askers: Counter[Hashable] = Counter()

    async def get(self, key: Hashable, work: Callable[[], Awaitable[bytes]]) -> bytes:
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
        if key not in self._working:
            if len(self._working) >= self._most:
                raise UnavailableError("The server has much to work out. Try again in a moment.")
            self._working[key] = asyncio.ensure_future(work())
        self._askers[key] += 1
        try:
            answer = await asyncio.shield(self._working[key])
        except TooSlowError:
            raise UnavailableError("That took too long to work out.") from None
        finally:
            self._askers[key] -= 1
            if not self._askers[key]:
                del self._askers[key]
                self._working.pop(key).cancel()
        self._keep(key, answer)
        return answer

    def _keep(self, key: Hashable, answer: bytes) -> None:
        if key not in self._kept:
            self._kept[key] = answer
            self._room -= len(answer)
        while self._room < 0:
            self._room += len(self._kept.pop(next(iter(self._kept))))
