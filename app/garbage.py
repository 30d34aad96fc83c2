"""Collecting garbage little and often.

Python collects when the number of objects has grown. Play replaces objects without adding any, so
the young generation would come to hold every room, and its collection would stall them all.
"""

import asyncio
import gc
import itertools
from collections.abc import Awaitable, Callable

YOUNG_EVERY = 0.1
WHOLE_EVERY = 6000
"""Young collections, ten minutes of them, between two whole ones, which free closed sockets."""


async def collect(sleep: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
    for count in itertools.count(1):
        await sleep(YOUNG_EVERY)
        gc.collect(1 if count % WHOLE_EVERY else 2)
