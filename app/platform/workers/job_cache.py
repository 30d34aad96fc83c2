"""Slow answers, worked out once for all who ask and kept for a while."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Hashable

from app.platform.refusal import UnavailableError
from app.platform.workers.fair_queue import SERVER, has_room
from app.platform.workers.pool import TooSlowError

Work = Callable[[Collection[str]], Awaitable[bytes]]
"""It is given its askers, who may come and go while it waits."""


class Shared:
    """At most `pending` answers are under way. Work stops when its last asker has left."""

    def __init__(self, pending: int, kept_bytes: int) -> None:
        self._most, self._room = pending, kept_bytes
        self._kept: dict[Hashable, bytes] = {}
        self._working: dict[Hashable, asyncio.Future[bytes]] = {}
        self._askers: dict[Hashable, Counter[str]] = {}

    async def get(self, key: Hashable, work: Work, asker: str = SERVER) -> bytes:
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
            return self._kept[key]
        if key not in self._working:
            held = sum(asker in askers for askers in self._askers.values())
            if not has_room(held, len(self._working), self._most):
                raise UnavailableError("The server has much to work out. Try again in a moment.")
            self._askers[key] = Counter()
            self._working[key] = asyncio.ensure_future(work(self._askers[key]))
        askers = self._askers[key]
        askers[asker] += 1
        try:
            answer = await asyncio.shield(self._working[key])
        except TooSlowError:
            raise UnavailableError("That took too long to work out.") from None
        finally:
            askers -= Counter([asker])
            if not askers:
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
