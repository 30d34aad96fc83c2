"""Collecting garbage little and often.

Python collects when the number of objects has grown. Play replaces objects without adding any, so
the young generation would come to hold every room, and its collection would stall them all.

A whole collection walks every socket's objects. Sockets and rooms leave no cycles behind, so it can
wait for a quiet moment.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable

YOUNG_EVERY = 0.2
WHOLE_EVERY, WHOLE_AT_LATEST = 3000, 432_000
"""Young collections between two whole ones: ten minutes of them, or a day if it is never quiet."""
QUIET = 200
"""Sockets."""


async def collect(
    sockets: Callable[[], int], sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
) -> None:
    count = 0
    while True:
        await sleep(YOUNG_EVERY)
        count += 1
        whole = count % WHOLE_EVERY == 0 and (count >= WHOLE_AT_LATEST or sockets() < QUIET)
        gc.collect(2 if whole else 1)
        count = 0 if whole else count
