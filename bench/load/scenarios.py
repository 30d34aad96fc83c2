"""Each scenario starts its own servers on fresh storage, and prints one table."""

import asyncio
import contextlib
import multiprocessing
import sqlite3
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import httpx
import psutil
import uvloop

from bench.load import measure
from bench.load.measure import Figures, Server, drive, opened, play_ahead
from bench.load.rooms import FloorRoom, PeerRoom, Room
from bench.load.tablee import BotsRoom, TableeRoom
from tests.support.services import Postgres, Redis

_HEADING = "actions/s | CPU µs/action | p50 ms | p99 ms | bytes/update"
_TURNS = 7
_UPDATE_BYTES = 190
"""About the mean of Tablée's."""


def _table(first: str, more: str = "") -> None:
    line = f"| {first} | {_HEADING} |{more and f' {more} |'}"
    print(f"\n{line}\n{'|---' * (line.count('|') - 1)}|")


def _row(name: str, f: Figures, *more: str) -> None:
    cells = (
        f"{f.rate:,.0f}",
        f"{f.cpu:,.0f}",
        f"{f.p50:.1f}",
        f"{f.p99:.1f}",
        f"{f.median_bytes:.0f}",
    )
    print(f"| {' | '.join((name, *cells, *more))} |", flush=True)


def _http() -> httpx.AsyncClient:
    return httpx.AsyncClient(trust_env=False, timeout=60)


Contender = tuple[contextlib.AbstractContextManager[Server], Callable[[int], Room]]


def _contenders(folder: Path, http: httpx.AsyncClient) -> dict[str, Contender]:
    """Each server, not yet started, and how to make one of its rooms from its port."""
    return {
        "browsers": (
            measure.tablee(folder / "browsers.db"),
            lambda port: TableeRoom(port, http),
        ),
        "the floor": (measure.floor(), lambda port: FloorRoom(port, _UPDATE_BYTES)),
        "boardgame.io in memory": (measure.peer(None), PeerRoom),
    }


async def busy(folder: Path, seconds: float) -> None:
    """The servers take short turns, so that a machine whose speed drifts is fair to each."""
    async with _http() as http, contextlib.AsyncExitStack() as stack:
        stored: dict[str, Contender] = {
            "boardgame.io with storage": (measure.peer(folder / "peer"), PeerRoom),
            "programs that ask for the guide": (
                measure.tablee(folder / "guides.db"),
                lambda port: TableeRoom(port, http, guide=True),
            ),
        }
        tables: dict[str, tuple[Server, list[Room]]] = {}
        for name, (starting, room) in (_contenders(folder, http) | stored).items():
            server = stack.enter_context(starting)
            rooms = await stack.enter_async_context(opened([room(server.port) for _ in range(100)]))
            await play_ahead(rooms, 10, spread=40)
            tables[name] = server, rooms
        turns: dict[str, list[Figures]] = {name: [] for name in tables}
        for _ in range(_TURNS):
            for name, table in tables.items():
                turns[name].append(await drive(*table, seconds / _TURNS, warm_up=0.3))
    _table("100 rooms, flat out", "CPU ÷ floor | CPU ÷ boardgame.io in memory")
    for name, each in turns.items():
        ratios = (
            statistics.median(a.cpu / b.cpu for a, b in zip(each, turns[other], strict=True))
            for other in ("the floor", "boardgame.io in memory")
        )
        medians = Figures(*map(statistics.median, zip(*each, strict=True)))
        _row(name, medians, *(f"{ratio:.2f}" for ratio in ratios))


async def many(folder: Path, seconds: float) -> None:
    """The first rate is a brisk table's: an action every 3 s."""
    _table("1,000 rooms", "KB/connection")
    async with _http() as http:
        for name, (starting, room) in _contenders(folder, http).items():
            with starting as server:
                idle = server.memory()
                async with opened([room(server.port) for _ in range(1000)]) as rooms:
                    await play_ahead(rooms, 0, spread=9)
                    for rate in (333, 1000):
                        figures = await drive(server, rooms, seconds, rate)
                        memory = f"{(server.memory() - idle) / 4000 / 1000:.0f}"
                        _row(f"{name}, {rate:,} a second", figures, memory)


async def _ordinary_rooms(port: int, pid: int, seconds: float) -> Figures:
    async with (
        _http() as http,
        opened([TableeRoom(port, http) for _ in range(20)]) as rooms,
    ):
        return await drive(Server(port, psutil.Process(pid)), rooms, seconds, 100)


def _from_another_process(port: int, pid: int, seconds: float) -> Figures:
    return uvloop.run(_ordinary_rooms(port, pid, seconds))


async def crowd(folder: Path, seconds: float) -> None:
    """The other rooms are played from a second process, which the crowd's frames can't delay."""
    context = multiprocessing.get_context("spawn")
    with measure.tablee(folder / "tablee.db") as server, ProcessPoolExecutor(1, context) as pool:

        def others() -> asyncio.Future[Figures]:
            job = pool.submit(_from_another_process, server.port, server.process.pid, seconds)
            return asyncio.wrap_future(job)

        alone = await others()
        async with _http() as http, opened([TableeRoom(server.port, http)]) as (room,):
            await room.add_spectators(2000)
            watched, beside = await asyncio.gather(drive(server, [room], seconds + 2, 2), others())
    _table("2,000 spectators")
    _row("their room", watched)
    _row("20 other rooms, meanwhile", beside)
    _row("20 rooms, with no crowd", alone)


async def bots(folder: Path, seconds: float) -> None:
    with measure.tablee(folder / "tablee.db") as server:
        async with (
            _http() as http,
            opened([BotsRoom(server.port, http) for _ in range(10)]) as rooms,
        ):
            await asyncio.sleep(3)  # The workers start.
            before = sum(room.actions for room in rooms)
            figures = await _ordinary_rooms(server.port, server.process.pid, seconds)
            played = sum(room.actions for room in rooms) - before
    _table("`hard` bots thinking in ten rooms", "actions in the bots' rooms")
    _row("20 rooms of people", figures, f"{played:,}")


async def cluster(folder: Path, seconds: float) -> None:
    """100 rooms of browsers on PostgreSQL and Redis. The CPU is that of all Tablée's processes."""

    async def run(processes: int, ports: Callable[[list[int], int], list[int]]) -> Figures:
        url = postgres.new_database()
        with contextlib.ExitStack() as stack:
            servers = [
                stack.enter_context(measure.tablee(url, redis.url)) for _ in range(processes)
            ]
            async with _http() as http:
                rooms = [TableeRoom(servers[0].port, http) for _ in range(100)]
                for index, room in enumerate(rooms):
                    room.ports = ports([server.port for server in servers], index)
                async with opened(rooms):
                    await play_ahead(rooms, 8)
                    return await drive(servers[0]._replace(beside=servers[1:]), rooms, seconds, 200)

    with Postgres(on_disk=True) as postgres, Redis() as redis:
        results = {
            "one process": await run(1, lambda ports, _: ports),
            "two, each room on one": await run(2, lambda ports, index: [ports[index % 2]]),
            "two, each room on both": await run(2, lambda ports, _: ports),
            "two, all rooms on one": await run(2, lambda ports, _: ports[:1]),
        }
    _table("100 rooms on PostgreSQL, 200 actions a second", "CPU ÷ one process")
    for name, figures in results.items():
        _row(name, figures, f"{figures.cpu / results['one process'].cpu:.2f}")


async def pauses(folder: Path, seconds: float) -> None:
    """The longest waits for a pong, while 4,000 sockets play and others come and go."""

    async def visitors(http: httpx.AsyncClient) -> None:
        while True:
            async with opened([TableeRoom(server.port, http)]):
                await asyncio.sleep(2)

    with measure.tablee(folder / "tablee.db") as server:
        async with (
            _http() as http,
            opened([TableeRoom(server.port, http) for _ in range(1000)]) as rooms,
        ):
            await drive(server, rooms, 10, 100)
            coming, memory = asyncio.create_task(visitors(http)), server.memory()
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                probe = pool.submit(measure.longest_waits, server.port, rooms[0].name, 60 * seconds)
                figures = await drive(server, rooms, 60 * seconds, 100)
                coming.cancel()
                waits = ", ".join(f"{1000 * wait:.0f}" for wait in probe.result())
            growth = (server.memory() - memory) / 2**20
    _table(f"4,000 sockets for {seconds:g} minutes", "longest pauses, ms | growth, MB")
    _row("browsers", figures, waits, f"{growth:.0f}")


def _multiply_rooms(database: Path, times: int) -> None:
    """Store every room `times` more times, under new ids."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        for table in ("rooms", "entries", "snapshots"):
            key, *rest = (row[1] for row in db.execute(f"PRAGMA table_info({table})"))
            for copy in range(times):
                db.execute(
                    f"INSERT INTO {table} SELECT {key} || {copy}, {', '.join(rest)} "
                    f"FROM {table} WHERE length({key}) = 16"
                )


async def _time_to_open(database: Path, names: list[str]) -> float:
    """Milliseconds, at the median, to load a room into a fresh server and give its view."""
    times = []
    with measure.tablee(database) as server:
        async with _http() as http:
            for name in names:
                began = time.perf_counter()
                (
                    await http.get(f"http://127.0.0.1:{server.port}/api/rooms/{name}")
                ).raise_for_status()
                times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


async def growth(folder: Path, seconds: float) -> None:
    async def run(file: str, count: int = 100, length: int = 100) -> tuple[Figures, float]:
        with measure.tablee(folder / file) as server:
            async with (
                _http() as http,
                opened([TableeRoom(server.port, http, 0) for _ in range(count)]) as rooms,
            ):
                await play_ahead(rooms, length - 32, spread=64)
                figures = await drive(server, rooms, seconds, 500)
        return figures, await _time_to_open(folder / file, [room.name for room in rooms[:100]])

    with measure.tablee(folder / "few.db") as server:
        async with (
            _http() as http,
            opened([TableeRoom(server.port, http) for _ in range(100)]) as old,
        ):
            await play_ahead(old, 300)
    for file, copies in (("rooms.db", 0), ("long.db", 0), ("stored.db", 9)):
        with contextlib.closing(sqlite3.connect(folder / "few.db")) as db:
            db.execute("VACUUM INTO ?", (str(folder / file),))
        _multiply_rooms(folder / file, copies)
    results = {
        "100 rooms at action 100, and 100 stored": await run("few.db"),
        "1,000 rooms": await run("rooms.db", count=1000),
        "1,000 stored": await run("stored.db"),
        "at action 1,000": await run("long.db", length=1000),
    }
    _table("ten times more", "open ms | CPU growth | open growth")
    base, base_open = next(iter(results.values()))
    for name, (figures, to_open) in results.items():
        growths = (f"{figures.cpu / base.cpu - 1:+.0%}", f"{to_open / base_open - 1:+.0%}")
        _row(name, figures, f"{to_open:.1f}", *growths)


ALL = {
    scenario.__name__: scenario for scenario in (busy, many, crowd, bots, growth, cluster, pauses)
}
