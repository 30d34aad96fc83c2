"""Run a large tournament on the loopback, with its shared screen open in Chromium.

python -m bench.tournament [--entrants 256] [--rounds 3] [--players 4]
"""

import argparse
import contextlib
import json
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from msgspec.structs import replace
from playwright.sync_api import Page, expect
from websockets.sync.client import connect

from app.tournaments import model, pairing
from engine.game import Json
from tests.browser.harness import Visitors, chromium
from tests.support.clients import Site, bearer
from tests.support.servers import ProcessServer

SAMPLED = 5
"""The tables of each round whose result is timed. The organiser ends the others."""
PATIENCE = 60


def time_to_pair(view: Json, played: list[list[Json]]) -> tuple[float, float]:
    """The pairing alone, in this process: the time that passes, and the processor's."""
    rounds = tuple(
        model.Round(
            tuple(
                model.Table(t["room"], t["seats"], t["first"], t["places"], t.get("winners", ()))
                for t in tables
            ),
            began=0,
            ended=0,
        )
        for tables in played
    )
    people = {r["entrant"]: model.Entrant(r["entrant"], r["name"]) for r in view["standings"]}
    organiser, seats = model.Entrant(model.ORGANISER, "Organiser"), tuple(view["order"])
    made = model.Tournament(1, "", "", organiser, view["game"], seats, view["rounds"], "live", 0)
    began, used = time.perf_counter(), time.thread_time()
    pairing.pair(replace(made, entrants=people, rounds=rounds))
    return time.perf_counter() - began, time.thread_time() - used


def time_a_result(site: Site, url: str, table: Json, tokens: dict[str, str]) -> float:
    """From the resignation that ends a game until a follower's socket has the result."""
    people = [site.connect(table["room"], tokens[who]) for who in table["seats"].values()]
    with connect(url, max_size=None, proxy=None) as follower:
        for person in people:
            began = time.perf_counter()
            person.do("resign")
            if person.view["status"] == "over":
                break
        while True:
            tables = json.loads(follower.recv(PATIENCE))["view"]["tables"]
            if any(t["room"] == table["room"] and "places" in t for t in tables):
                return time.perf_counter() - began


def play(site: Site, url: str, screen: Page, options: argparse.Namespace) -> None:
    body = {"title": "Benchmark", "name": "Organiser", "game": "groove"}
    made = site.post("/api/tournaments", **body, rounds=options.rounds, players=options.players)
    name, key = made.json()["tournament"], bearer(made.json()["token"])
    path, socket = f"/api/tournaments/{name}", f"{url.replace('http', 'ws')}/ws/tournaments/{name}"
    screen.goto(f"/t/{name}/tv")
    places = [site.post(f"{path}/join", name=f"Player {n}").json() for n in range(options.entrants)]
    tokens = {place["entrant"]: place["token"] for place in places}
    played: list[list[Json]] = []
    for number in range(1, options.rounds + 1):
        pair, cpu = time_to_pair(site.get(path).json(), played)
        began = time.perf_counter()
        started = site.post(f"{path}/rounds?round={number}", headers=key).raise_for_status()
        seat = time.perf_counter() - began
        expect(screen.locator(".progress-line")).to_contain_text(f"Round {number} ")
        expect(screen.locator(".mini .board[data-ply]").first).to_be_visible()
        sample = started.json()["tables"][:SAMPLED]
        results = [time_a_result(site, socket, table, tokens) for table in sample]
        site.close_sockets()
        site.post(f"{path}/call?round={number}", headers=key).raise_for_status()
        played.append(site.get(f"{path}/rounds/{number}").json()["tables"])
        print(
            f"Round {number}: paired in {pair:.2f} s ({cpu:.2f} s of processor),"
            f" paired and seated in {seat:.2f} s; a result"
            f" shows in {median(results):.2f} s (at worst {max(results):.2f} s);"
            f" load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
        )
    expect(screen.locator(".top-three")).to_be_visible()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tournament")
    parser.add_argument("--entrants", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--players", type=int, choices=(2, 4), default=4)
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(ProcessServer(folder))
        visitors = stack.enter_context(Visitors(stack.enter_context(chromium()), server.url))
        play(stack.enter_context(Site(server)), server.url, visitors.new((1920, 1080)), options)
        assert not visitors.faults, visitors.faults


if __name__ == "__main__":
    main()
