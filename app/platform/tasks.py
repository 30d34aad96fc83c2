"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any

from app.platform.refusal import ConflictError, RefusalError

log = logging.getLogger(__name__)


async def _guarded(work: Awaitable[object]) -> None:
    try:
        await work
    except (RefusalError, ConflictError):
        pass  # The database is away, or the room has moved on. The next tick looks again.
    except Exception:
        log.exception("A background task failed")


class Tasks:
    """At most one task for each key."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._closed = False

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running

    def __len__(self) -> int:
        return len(self._running)

    def start(
        self, key: Hashable, work: Callable[..., Coroutine[Any, Any, Any]], *args: Any
    ) -> None:
        if key not in self._running and not self._closed:
            self._running[key] = asyncio.create_task(self._run(key, work, args))

    async def _run(
        self, key: Hashable, work: Callable[..., Awaitable[object]], args: tuple[Any, ...]
    ) -> None:
        try:
            await _guarded(work(*args))
        finally:
            del self._running[key]

    async def wait(self, key: Hashable) -> None:
        """Until the task of this key has ended. Giving up the wait doesn't stop the task."""
        if key in self._running:
            await asyncio.wait([self._running[key]])

    async def finish(self) -> None:
        """Wait for the tasks that are running now."""
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def close(self) -> None:
        self._closed = True
        for task in self._running.values():
            task.cancel()
        await self.finish()


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await _guarded(work())
