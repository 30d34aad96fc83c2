"""python -m bench.rude [KIND...]

The server is this script's own, on the loopback. The visitor has a process of their own.
"""

import multiprocessing
import resource
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from app.cli.serve import allow_many_sockets
from bench.rude import greed
from bench.rude.ground import Ground, prepare
from bench.rude.kinds import KINDS, SECONDS, be_rude
from tests.support.clients import Site
from tests.support.scenes import sensible
from tests.support.servers import PATIENCE, ProcessServer

MEMORY_CAP = 2 * 1024**3
CALM_GAMES, CALM_PAUSE = 4, 0.08


def _calm(site: Any, stop: threading.Event, answers: list[float], waits: list[float]) -> None:
    player = site.host(bots="medium").do("start", first="green")
    while not stop.wait(CALM_PAUSE):
        if player.view["status"] == "over":
            player.do("rematch").do("start", first="green")
        command, began = sensible(player.view, "easy"), time.perf_counter()
        player.do("act", **command)
        answers.append(time.perf_counter() - began)
        player.until(lambda p: p.view["legal"] or p.view["status"] == "over")
        waits.append(time.perf_counter() - began)


def _measure(ground: Ground, kind: int) -> str:
    process, stop = psutil.Process(ground.pid), threading.Event()
    context = multiprocessing.get_context("spawn")
    answers: list[float] = []
    waits: list[float] = []
    ready, before = context.Event(), process.memory_info().rss
    visitor = context.Process(target=be_rude, args=(ground, kind, ready))
    visitor.start()
    if not ready.wait(PATIENCE):
        raise RuntimeError(f"{KINDS[kind].__name__} could not set its scene")
    with Site(ground) as site:
        games = [
            threading.Thread(target=_calm, args=(site, stop, answers, waits))
            for _ in range(CALM_GAMES)
        ]
        for game in games:
            game.start()
        end, most = time.monotonic() + SECONDS, before
        while time.monotonic() < end:
            time.sleep(0.05)
            most = max(most, process.memory_info().rss)
        stop.set()
        for game in games:
            game.join()
    visitor.join()
    cuts = statistics.quantiles(answers, n=100, method="inclusive")
    figures = (len(answers), *(1000 * s for s in (cuts[49], cuts[98], max(waits))))
    cells = [f"{figure:.0f}" for figure in (*figures, (most - before) / 2**20)]
    return f"| {KINDS[kind].__name__.replace('_', ' ')} | {' | '.join(cells)} |"


def main(wanted: list[str]) -> None:
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        server = ProcessServer(Path(folder).resolve(), trusted_proxies="127.0.0.1")
        server.command[2] = "bench.rude.skewed"
        with server:
            ground = prepare(server)
            resource.prlimit(ground.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            print(
                "| beside | actions | p50 ms | p99 ms | longest wait for a bot, ms | growth, MB |"
            )
            for kind, rudeness in enumerate(KINDS):
                if rudeness.__name__ in wanted or not wanted:
                    print(_measure(ground, kind), flush=True)
    if not wanted:
        greed.main()


if __name__ == "__main__":
    main(sys.argv[1:])
