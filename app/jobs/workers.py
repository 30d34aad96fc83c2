"""Processes that think, so that the event loop never does."""

import asyncio
import heapq
import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from app.blas import keep_to_one_thread
from app.refusal import UnavailableError

T = TypeVar("T")
ATTEMPTS = 3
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

    Jobs wait here and not in the pool, so the lowest `rank` goes first, and one that is cancelled
    while it waits costs nothing.
    """

    def __init__(self, count: int, niceness: int, seconds: float = 20) -> None:
        self._count, self._niceness, self._seconds = count, niceness, seconds
        self._pool: ProcessPoolExecutor | None = None
        self._free, self._order = count, itertools.count()
        self._queue: list[tuple[int, int, asyncio.Future[None]]] = []

    async def run(self, work: Callable[..., T], *args: Any, rank: int = 0) -> T:
        """Raises `TooSlowError`, and whatever `work` raises."""
        await self._take_turn(rank)
        running = asyncio.ensure_future(self._run(work, args))
        running.add_done_callback(self._pass_turn)
        return await asyncio.shield(running)

    async def _take_turn(self, rank: int) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (rank, next(self._order), turn))
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_turn(turn)
            raise

    def _pass_turn(self, done: asyncio.Future[Any]) -> None:
        if not done.cancelled():
            done.exception()  # Its asker may have left.
        while self._queue:
            *_, turn = heapq.heappop(self._queue)
            if not turn.done():
                return turn.set_result(None)
        self._free += 1
        return None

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
