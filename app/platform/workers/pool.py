"""Processes that think, so that the event loop never does."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from time import monotonic
from typing import Any, TypeVar

from app.platform.numpy_threads import keep_to_one_thread
from app.platform.refusal import UnavailableError
from app.platform.workers.fair_queue import SERVER, Turns

T = TypeVar("T")
ATTEMPTS = 3
PATIENCE = 0.5
"""The seconds of waiting after which a job is done in a hurry, if it can be."""
START_METHOD = "spawn"
"""A worker inherits no thread, lock or socket from the server."""


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_to_one_thread()
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A server that is killed can't stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


class TooSlowError(Exception):
    """A job has used up its time."""


def _give_up(*_: object) -> None:
    raise TooSlowError


def _limited(seconds: float, work: Callable[..., T], *args: Any) -> T:
    """It counts the worker's own CPU time, so a busy machine fails no job."""
    if not hasattr(signal, "setitimer"):
        return work(*args)
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return work(*args)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class Workers:
    """A pool that starts on first use, and again if one of its processes dies.

    Jobs wait here and not in the pool, so that askers take turns, and a job that is cancelled
    while it waits costs nothing.
    """

    def __init__(self, count: int, niceness: int, seconds: float = 20) -> None:
        self._count, self._niceness, self._seconds = count, niceness, seconds
        self._pool: ProcessPoolExecutor | None = None
        self._turns = Turns(count)

    async def run(
        self,
        work: Callable[..., T],
        *args: Any,
        rank: int = 0,
        askers: Collection[str] = (SERVER,),
        hurried: Callable[..., T] | None = None,
    ) -> T:
        """Raises `TooSlowError`, and whatever `work` raises.

        Of one asker's jobs, those of a lower `rank` go sooner. `hurried` takes the place of `work`
        after a long wait.
        """
        asked = monotonic()
        payer = await self._turns.take(askers, rank)
        began = monotonic()

        def finish(done: asyncio.Future[T]) -> None:
            if not done.cancelled():
                done.exception()  # Its asker may have left.
            self._turns.give_back(payer, monotonic() - began)

        chosen = hurried if hurried and began - asked > PATIENCE else work
        running = asyncio.ensure_future(self._run(chosen, args))
        running.add_done_callback(finish)
        return await asyncio.shield(running)

    async def _run(self, work: Callable[..., T], args: tuple[Any, ...]) -> T:
        for _ in range(ATTEMPTS):
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._count, multiprocessing.get_context(START_METHOD), _prepare, (self._niceness,)
            )
            try:
                return await asyncio.wrap_future(pool.submit(_limited, self._seconds, work, *args))
            except BrokenProcessPool:
                pool.shutdown(wait=False)
                if self._pool is pool:
                    self._pool = None
        raise UnavailableError("The worker processes keep dying.")

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
