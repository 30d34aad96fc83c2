"""Servers under test, and the load that measures them."""

import asyncio
import contextlib
import gc
import os
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from bench.load.rooms import Room
from tests.support.clients import Client
from tests.support.servers import ROOT, free_port, wait_until

R = TypeVar("R", bound=Room)
WARM_UP = 2.0
PATIENCE = 300


class Server(NamedTuple):
    port: int
    process: psutil.Process
    beside: Sequence["Server"] = ()
    """Other processes that serve the same rooms."""

    def cpu(self) -> float:
        """Seconds, of all threads, in the program and in the kernel."""
        times = self.process.cpu_times()
        return times.user + times.system + sum(other.cpu() for other in self.beside)

    def memory(self) -> int:
        return int(self.process.memory_info().rss)


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def _running(command: list[str], port: int, **variables: str) -> Iterator[Server]:
    clean = {name: value for name, value in os.environ.items() if not name.startswith("TABLEE_")}
    process = subprocess.Popen(
        command,
        cwd=ROOT,
        env=clean | variables,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_until(lambda: _listening(port), " ".join(command))
        yield Server(port, psutil.Process(process.pid))
    finally:
        process.kill()
        process.wait()


def tablee(database: Path | str, redis: str = "") -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    return _running(
        [sys.executable, "-m", "app.cli", "serve", "--port", str(port)],
        port,
        TABLEE_DATABASE_URL=f"sqlite:///{database}" if isinstance(database, Path) else database,
        TABLEE_REDIS_URL=redis,
        TABLEE_RATE_LIMITS="off",
        TABLEE_BOT_DELAY="0",
    )


def floor() -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    return _running([sys.executable, "-m", "bench.load.floor", str(port)], port)


def peer(storage: Path | None) -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    command = ["node", "bench/peer/server.js", str(port), *([str(storage)] if storage else [])]
    return _running(command, port, NODE_ENV="production")


@contextlib.asynccontextmanager
async def opened(rooms: list[R]) -> AsyncIterator[list[R]]:
    try:
        async with asyncio.timeout(PATIENCE):
            for start in range(0, len(rooms), 20):
                await asyncio.gather(*(room.open() for room in rooms[start : start + 20]))
        yield rooms
    finally:
        for room in rooms:
            room.close()


class Figures(NamedTuple):
    rate: float
    """Actions a second."""
    cpu: float
    """Microseconds an action."""
    p50: float
    p99: float
    """Milliseconds to the last viewer."""
    median_bytes: float


async def drive(
    server: Server,
    rooms: Sequence[Room],
    seconds: float,
    rate: float | None = None,
    warm_up: float = WARM_UP,
) -> Figures:
    """Play at `rate` actions a second in all, or else as fast as each room is answered.

    At a set rate, latency counts from when an action was due, so a stall can't hide itself.
    """
    latencies: list[float] = []
    start = time.perf_counter()
    begin, end = start + warm_up, start + warm_up + seconds

    async def play(index: int, room: Room) -> None:
        due = start + index / (rate or 1000)
        while due < end:
            await room.prepare()
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            sent = min(due, time.perf_counter())
            await room.act()
            now = time.perf_counter()
            if begin <= now < end:
                latencies.append(now - sent)
            due = due + len(rooms) / rate if rate else now

    async def cpu_used() -> float:
        await asyncio.sleep(begin - time.perf_counter())
        before = server.cpu()
        await asyncio.sleep(end - time.perf_counter())
        return server.cpu() - before

    gc.disable()  # The load's own pauses are not the server's.
    try:
        async with asyncio.timeout(seconds + PATIENCE):
            cpu, _ = await asyncio.gather(
                cpu_used(), asyncio.gather(*map(play, range(len(rooms)), rooms))
            )
    finally:
        gc.enable()
    cuts = statistics.quantiles(latencies, n=100, method="inclusive")
    sizes = [size for room in rooms for size in room.sizes]
    return Figures(
        len(latencies) / seconds,
        cpu / len(latencies) * 1e6,
        cuts[49] * 1000,
        cuts[98] * 1000,
        statistics.median(sizes),
    )


def longest_waits(port: int, room: str, seconds: float) -> list[float]:
    """Ping a hundred times a second. A pong needs no commit, so its wait is the server's pause."""
    client, waits = Client(f"http://127.0.0.1:{port}", room), []
    end = time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        client.sync().frames.clear()
        waits.append(time.monotonic() - began)
        time.sleep(0.01)
    client.close()
    return sorted(waits, reverse=True)[:5]


async def play_ahead(rooms: Sequence[Room], actions: int, spread: int = 0) -> None:
    """Play about this many actions in each room, unmeasured."""

    async def play(room: Room) -> None:
        for _ in range(actions + room.random.randint(0, spread)):
            await room.prepare()
            await room.act()

    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*map(play, rooms))
