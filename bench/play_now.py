"""People who ask to play, over two processes: python -m bench.play_now [PEOPLE] [SECONDS]

Each asks at a random moment, on either process, then connects to the other one and stays.
"""

import asyncio
import contextlib
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from websockets.asyncio.client import connect

from tests.support.servers import ProcessServer
from tests.support.services import Postgres, Redis

TARGET = 0.2
"""Seconds, for 99 answers in 100."""
POOLS = [("groove", 2), ("loufok", 2), ("groove", 4)]
PATIENCE = 30


class Seated(NamedTuple):
    room: str
    seat: str
    took: float


async def ask(
    http: httpx.AsyncClient,
    urls: list[str],
    pool: tuple[str, int],
    after: float,
    sockets: contextlib.AsyncExitStack,
) -> Seated:
    """Returns once their game has started with them in it."""
    await asyncio.sleep(after)
    began = time.perf_counter()
    body = {"game": pool[0], "players": pool[1], "name": "Ann"}
    answer = await http.post(f"{urls[0]}/api/play", json=body, headers={"Cookie": ""})
    took, place = time.perf_counter() - began, answer.raise_for_status().json()
    address = f"ws{urls[1].removeprefix('http')}/ws/rooms/{place['room']}"
    opening = connect(address, proxy=None, max_queue=None, open_timeout=PATIENCE)
    socket = await sockets.enter_async_context(opening)
    await socket.send(json.dumps({"type": "hello", "token": place["token"]}))
    async with asyncio.timeout(PATIENCE):
        while '"status":"playing"' not in str(await socket.recv()):
            pass
    return Seated(place["room"], place["seat"], took)


async def crowd(urls: list[str], pools: list[tuple[str, int]], seconds: float) -> list[Seated]:
    chance = random.Random(1)
    async with (
        httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http,
        contextlib.AsyncExitStack() as sockets,
    ):
        return await asyncio.gather(
            *(
                ask(http, chance.sample(urls, 2), p, chance.uniform(0, seconds), sockets)
                for p in pools
            )
        )


def cpu_of(servers: list[ProcessServer]) -> float:
    return float(sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in servers))


def main(people: int = 1000, seconds: int = 60) -> bool:
    pools = [POOLS[group % len(POOLS)] for group in range(people // 4) for _ in range(4)]
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(Postgres(on_disk=True)).new_database()
        settings = {"database_url": database, "redis_url": stack.enter_context(Redis()).url}
        servers = [stack.enter_context(ProcessServer(folder, **settings)) for _ in range(2)]
        urls, cpu = [server.url for server in servers], -cpu_of(servers)
        before = os.getloadavg()[0]
        seated = asyncio.run(crowd(urls, pools, seconds))
        load, cpu = os.getloadavg()[0], cpu + cpu_of(servers)
    once = len({(each.room, each.seat) for each in seated})
    cuts = statistics.quantiles((each.took for each in seated), n=100)
    rooms = len({each.room for each in seated})
    print(f"{len(pools)} asked in {seconds} s, and started in {once} seats of {rooms} rooms.")
    print(f"p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms of {TARGET * 1000:.0f}.")
    print(f"The servers used {cpu / len(pools) * 1000:.0f} ms of CPU for each person.")
    print(f"The load on {os.cpu_count()} cores was {before:.1f} before, and {load:.1f} at the end.")
    return once == len(pools) and cuts[98] < TARGET


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
