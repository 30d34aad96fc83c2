"""A calm game beside a rude visitor, with rate limits on: python -m bench.rude

The server is this script's own, on the loopback, and each kind of rudeness lasts a few seconds.
"""

import contextlib
import json
import resource
import socket
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from tests.support.clients import Browser, Site, bearer
from tests.support.scenes import play, sensible
from tests.support.servers import ProcessServer

SECONDS = 6
MEMORY_CAP = 2 * 1024**3
CALM_PAUSE = 0.08
RUDE = {"X-Forwarded-For": "203.0.113.9"}
Rudeness = Callable[[Any], Callable[[], object]]
"""Sets its scene, and gives the step that is then repeated."""


def _raw(site: Any, request: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", site.server.port), 5)
    with contextlib.suppress(OSError):
        connection.sendall(request)
    return connection


def nothing(site: Any) -> Callable[[], object]:
    return lambda: time.sleep(0.1)


def frames_and_analyses(site: Any) -> Callable[[], object]:
    players = site.playing(players=4)
    for _ in range(30):  # No faster than the rate limits allow.
        play(players, 8)
        time.sleep(0.2)
    for player in players:
        player.attempt("resign")
    path = f"/api/rooms/{players[0].room}/games/1"

    def step() -> None:
        for part in ("frames", "analysis"):
            head = f"GET {path}/{part} HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 203.0.113.9\r\n\r\n"
            _raw(site, head.encode()).close()
        time.sleep(0.05)

    return step


def endless_headers(site: Any) -> Callable[[], object]:
    request = b"GET / HTTP/1.1\r\nX: " + b"x" * 100_000_000

    def step() -> None:
        _raw(site, request).close()
        time.sleep(0.05)

    return step


def unfinished_requests(site: Any) -> Callable[[], object]:
    held: list[socket.socket] = []
    return lambda: held.append(_raw(site, b"GET / HT")) if len(held) < 4200 else time.sleep(0.1)


def people_on_a_cookie(site: Any) -> Callable[[], object]:
    browser, room = Browser(site, **RUDE), site.create()["room"]
    return lambda: browser.post(f"/api/rooms/{room}/watch", name="Pest")


def hints(site: Any) -> Callable[[], object]:
    player = site.host("loufok", bots="hard").do("start", first="south")
    return lambda: site.get(f"/api/rooms/{player.room}/hint", headers=bearer(player.token) | RUDE)


def chat(site: Any) -> Callable[[], object]:
    room = site.create()["room"]
    tokens = [site.post(f"/api/rooms/{room}/watch", name="P").json()["token"] for _ in range(40)]
    talkers = [site.connect(room, token, headers=RUDE) for token in tokens]
    return lambda: [talker.attempt("chat", text="x" * 1000) for talker in talkers]


def sockets(site: Any) -> Callable[[], object]:
    room = site.create()["room"]
    return lambda: site.connect(room, headers=RUDE).close()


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


def measure(server: Any, rudeness: Rudeness) -> dict[str, float]:
    process, stop = psutil.Process(server.process.pid), threading.Event()
    answers: list[float] = []
    waits: list[float] = []
    with Site(server) as calm, Site(server) as rude:
        step, before = rudeness(rude), process.memory_info().rss
        thread = threading.Thread(target=_calm, args=(calm, stop, answers, waits))
        thread.start()
        end, most = time.monotonic() + SECONDS, before
        while time.monotonic() < end:
            with contextlib.suppress(Exception):  # Being refused is the point.
                step()
            most = max(most, process.memory_info().rss)
        stop.set()
        thread.join()
    return {
        "actions": len(answers),
        "median_ms": round(1000 * statistics.median(answers)),
        "worst_ms": round(1000 * max(answers)),
        "bot_wait_ms": round(1000 * max(waits)),
        "growth_mb": round((most - before) / 2**20),
    }


def main() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    kinds = (frames_and_analyses, endless_headers, unfinished_requests, people_on_a_cookie)
    settings = {"rate_limits": True, "trusted_proxies": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as folder, ProcessServer(Path(folder), **settings) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        for rudeness in (nothing, *kinds, hints, chat, sockets):
            print(f"{rudeness.__name__:22}{json.dumps(measure(server, rudeness))}", flush=True)


if __name__ == "__main__":
    main()
