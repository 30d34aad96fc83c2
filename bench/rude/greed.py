"""python -m bench.rude.greed

One address keeps 100 tables of three `expert` bots busy, and asks for 100 analyses. Another plays
`expert`, asks for a hint at each choice, and has three games analysed.
"""

import contextlib
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.synchronize import Event
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from app.cli.serve import allow_many_sockets
from engine.game import is_undo
from tests.support.clients import Site, bearer
from tests.support.scenes import sensible, step
from tests.support.servers import PATIENCE, ProcessServer

TABLES, ANALYSES, OWN_ANALYSES, ACTIONS = 100, 100, 3, 60
WARM_UP, SECONDS = 5, 30
GREEDY, CALM = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in (1, 2))
TARGETS = {"a bot's turn": 2, "a hint": 2, "an analysis begins": 10}
"""Seconds."""


def _finished(site: Any) -> str:
    """The address of a short game's analysis."""
    players = site.playing()
    for _ in range(ACTIONS):
        if players[0].view["status"] == "playing":
            step(players)
    players[0].attempt("resign")
    site.close_sockets()
    return f"/api/rooms/{players[0].room}/games/1/analysis"


def _table(site: Any, address: dict[str, str], players: int) -> Any:
    body = {"game": "groove", "name": "P", "players": players, "bots": "expert"}
    place = site.post("/api/rooms", address, **body).json()
    return site.connect(place["room"], place["token"], headers=address)


def _own_turn(player: Any) -> None:
    player.until(lambda p: p.view["legal"] or p.view["status"] == "over")
    if player.view["status"] == "over":
        player.do("rematch").do("start", first=player.seat)


def _keep_busy(player: Any, stop: Event) -> list[float]:
    """Play at once, and give each wait for the three bots."""
    waits, lots = [], random.Random(0)
    player.do("start", first=player.seat)
    while not stop.is_set():
        action = lots.choice([each for each in player.view["legal"] if not is_undo(each)])
        player.attempt("act", ply=player.state["ply"], action=action, betray=True)
        began, theirs = time.perf_counter(), not player.view["legal"]
        _own_turn(player)
        waits += [time.perf_counter() - began] * theirs
        player.frames.clear()
    return waits


def _be_greedy(server: Any, analyses: list[str], ready: Event, stop: Event) -> None:
    with Site(server) as site, ThreadPoolExecutor(TABLES) as threads:
        players = [_table(site, GREEDY, players=4) for _ in range(TABLES)]
        games = [threads.submit(_keep_busy, player, stop) for player in players]
        while True:
            for path in analyses:
                site.get(path, headers=GREEDY)
            ready.set()
            if stop.wait(5):
                break
        waits = [wait for game in games for wait in game.result()]
    print(_row("the greedy visitor's three bots", waits), flush=True)


def _play(site: Any, end: float) -> tuple[list[float], list[float]]:
    player, bots, hints = _table(site, CALM, players=2), [], []
    player.do("start", first=player.seat)
    while time.monotonic() < end:
        if len(player.view["legal"]) > 1:
            began, headers = time.perf_counter(), CALM | bearer(player.token)
            site.get(f"/api/rooms/{player.room}/hint", headers=headers).raise_for_status()
            hints.append(time.perf_counter() - began)
        command, began = sensible(player.view, "easy"), time.perf_counter()
        theirs = not player.do("act", **command).view["legal"]
        _own_turn(player)
        bots += [time.perf_counter() - began] * theirs
        time.sleep(0.2)
    return bots, hints


def _analyse(site: Any, paths: list[str]) -> list[float]:
    """For each game, the wait until its first steps are done."""
    waits = []
    for path in paths:
        began = time.perf_counter()
        while site.get(path, headers=CALM).raise_for_status().json().get("done") == 0:
            time.sleep(0.1)
        waits.append(time.perf_counter() - began)
        time.sleep(max(0, SECONDS / len(paths) - waits[-1]))
    return waits


def _row(name: str, waits: list[float]) -> str:
    target = TARGETS.get(name)
    verdict = "" if target is None else f"{target} s" + ": **missed**" * (max(waits) > target)
    figures = f"{len(waits)} | {statistics.median(waits):.2f} s | {max(waits):.2f} s"
    return f"| {name} | {figures} | {verdict} |"


def main() -> None:
    allow_many_sockets()
    context = multiprocessing.get_context("spawn")
    ready, stop = context.Event(), context.Event()
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir="."))
        settings = {"trusted_proxies": "127.0.0.1", "bot_workers": 2, "bot_delay": 0}
        server = stack.enter_context(ProcessServer(Path(folder).resolve(), **settings))
        site = stack.enter_context(Site(server))
        games = [_finished(site) for _ in range(OWN_ANALYSES + ANALYSES)]
        server.environment["TABLEE_RATE_LIMITS"] = "on"
        server.terminate()
        server.start()
        print(f"Load average beforehand: {os.getloadavg()[0]:.1f}")
        print("| wait | times | median | worst | target |", flush=True)
        asked = (SimpleNamespace(url=server.url), games[OWN_ANALYSES:], ready, stop)
        visitor = context.Process(target=_be_greedy, args=asked)
        visitor.start()
        stack.callback(visitor.join)
        stack.callback(stop.set)
        if not ready.wait(2 * PATIENCE):
            raise RuntimeError("The greedy visitor could not set their scene")
        time.sleep(WARM_UP)
        with ThreadPoolExecutor(1) as thread:
            analysed = thread.submit(_analyse, site, games[:OWN_ANALYSES])
            waits = (*_play(site, time.monotonic() + SECONDS), analysed.result())
        for name, each in zip(TARGETS, waits, strict=True):
            print(_row(name, each), flush=True)


if __name__ == "__main__":
    main()
