"""Each kind of rudeness sets its scene, and gives the step that is then repeated."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from multiprocessing.synchronize import Event
from typing import Any

from bench.rude.ground import Ground
from tests.support.clients import Browser, Site, bearer

SECONDS = 9
Step = Callable[[], object]


def _raw(site: Any, request: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", site.server.port), 5)
    with contextlib.suppress(OSError):
        connection.sendall(request)
    return connection


def nothing(site: Any, rude: dict[str, str]) -> Step:
    return lambda: time.sleep(0.1)


def _asks_and_hangs_up(site: Any, rude: dict[str, str], part: str) -> Step:
    path = f"/api/rooms/{site.server.longest}/games/1/{part}"
    head = f"GET {path} HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: {rude['X-Forwarded-For']}\r\n\r\n"

    def step() -> None:
        with _raw(site, head.encode()):
            time.sleep(0.2)

    return step


def frames_of_the_longest_game(site: Any, rude: dict[str, str]) -> Step:
    return _asks_and_hangs_up(site, rude, "frames")


def analysis_of_the_longest_game(site: Any, rude: dict[str, str]) -> Step:
    return _asks_and_hangs_up(site, rude, "analysis")


def endless_headers(site: Any, rude: dict[str, str]) -> Step:
    request = b"GET / HTTP/1.1\r\nX: " + b"x" * 100_000_000
    return lambda: _raw(site, request).close()


def unfinished_requests(site: Any, rude: dict[str, str]) -> Step:
    held: list[socket.socket] = []
    return lambda: held.append(_raw(site, b"GET / HT")) if len(held) < 4200 else time.sleep(0.1)


def people_on_a_cookie(site: Any, rude: dict[str, str]) -> Step:
    browser = Browser(site, **rude)
    host = browser.host()

    def step() -> None:
        browser.post(f"/api/rooms/{host.room}/watch", name="Pest")
        host.attempt("rename", name=f"Pest {len(host.frames)}")

    return step


def hints(site: Any, rude: dict[str, str]) -> Step:
    player = site.host("loufok", bots="hard").do("start", first="south")
    return lambda: site.get(f"/api/rooms/{player.room}/hint", headers=bearer(player.token) | rude)


def _spectators(site: Any, rude: dict[str, str], count: int, rooms: int) -> list[Any]:
    names = [site.create()["room"] for _ in range(rooms)] * (count // rooms)
    places = [site.post(f"/api/rooms/{room}/watch", rude, name="P").json() for room in names]
    return [site.connect(place["room"], place["token"], headers=rude) for place in places]


def chat(site: Any, rude: dict[str, str]) -> Step:
    talkers = _spectators(site, rude, 200, rooms=50)
    return lambda: [talker.attempt("chat", text="x" * 1000) for talker in talkers]


def deleting_a_large_room(site: Any, rude: dict[str, str]) -> Step:
    command = [sys.executable, "-m", "app.cli", "admin", "delete", site.server.talkative]
    variables = os.environ | {"TABLEE_DATABASE_URL": site.server.database}
    return lambda: subprocess.run(command, env=variables, capture_output=True, check=False)


def commands_of_spectators(site: Any, rude: dict[str, str]) -> Step:
    pests = _spectators(site, rude, 25, rooms=1)
    return lambda: [pest.attempt("rename", name=f"P{len(pest.frames)}") for pest in pests]


def spectators_who_never_connect(site: Any, rude: dict[str, str]) -> Step:
    room = site.create()["room"]
    return lambda: site.post(f"/api/rooms/{room}/watch", rude, name="Pest")


def sockets_after_every_rematch(site: Any, rude: dict[str, str]) -> Step:
    return lambda: site.connect(site.server.rematched, headers=rude).close()


def listed_spam_beside_a_damaged_room(site: Any, rude: dict[str, str]) -> Step:
    def step() -> None:
        site.post("/api/rooms", rude, game="groove", name="Spam", listed=True)
        site.get("/api/rooms", headers=rude)

    return step


def a_clock_that_jumps(site: Any, rude: dict[str, str]) -> Step:
    def step() -> None:
        for _ in range(6):  # Its whole cycle, which ends on the true time.
            os.kill(site.server.pid, signal.SIGUSR1)
            time.sleep(1.5)

    return step


KINDS = (
    nothing,
    frames_of_the_longest_game,
    endless_headers,
    unfinished_requests,
    people_on_a_cookie,
    hints,
    chat,
    deleting_a_large_room,
    commands_of_spectators,
    spectators_who_never_connect,
    sockets_after_every_rematch,
    listed_spam_beside_a_damaged_room,
    a_clock_that_jumps,
    analysis_of_the_longest_game,  # Last, since its work goes on afterwards.
)


def be_rude(ground: Ground, kind: int, ready: Event) -> None:
    with Site(ground) as site:
        step = KINDS[kind](site, {"X-Forwarded-For": f"203.0.113.{kind}"})
        ready.set()
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            with contextlib.suppress(Exception):  # Being refused is the point.
                step()
