"""How long the rules take: listing the legal actions, and all that a server does for one action.

    python -m bench.rules [--games 100]

Positions come from whole games of `easy` bots and racers, and from the cases named `hard:`. Each is
timed three times and its median kept, so that the scheduler's pauses don't count as the engine's.
A guide is timed once, because a second would find part of the work remembered.
Exits with 1 if a target is missed.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from engine.bots.arena import BUILT_IN, match
from engine.game import Game, Json
from engine.registry import GAMES
from engine.replay import LoggedDraws, replay

CASES = Path(__file__).parent.parent / "tests" / "engine" / "data"
TARGETS = {"groove": {"median": 0.2, "worst": 3.0}, "loufok": {"p99": 5.0}}
HARD_CASE_TARGET = 20.0


def milliseconds(work: Callable[[], object], runs: int = 3) -> float:
    """The median of several runs."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1e3


def serve(game: Game[Any], state: Any, entry: Json) -> None:
    """The engine's share of one `act` command."""
    action = game.canonical(state, entry["action"])
    game.victims(state, action)
    state = game.apply(state, action, LoggedDraws(entry["draws"])).state
    game.view(state, None)
    game.view(state, state.actor)
    game.legal(state)


def open_case(game: Game[Any], position: Json) -> None:
    """Find whether a position's total can be played, and list its actions."""
    game.legal(game.start_from(position, Random(0).randrange).state)


def summary(label: str, times: list[float]) -> dict[str, float]:
    """Print and give the figures of a sample."""
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    figures = {"median": cuts[49], "p99": cuts[98], "worst": max(times)}
    print(f"{label}, {len(times)} times:", *(f"{k} {ms:.3f} ms" for k, ms in figures.items()))
    return figures


def measure(game: Game[Any], games: int) -> bool:
    """Print a game's figures, and tell whether they meet its targets."""
    listing, guiding, serving = [], [], []
    for size in sorted({len(seats) for seats in game.seatings}):
        for _, record in match(
            game.name, [BUILT_IN["easy"], BUILT_IN["racer"]] * (size // 2), games
        ):
            for (state, _), entry in zip(replay(record), record["log"][1:], strict=False):
                serving.append(milliseconds(partial(serve, game, state, entry)))
                if len(game.legal(state)) > 1:
                    listing.append(milliseconds(partial(game.legal, state)))
                    guiding.append(milliseconds(partial(game.guide, state, state.actor), runs=1))
    figures = summary(f"{game.name}: listing", listing)
    summary(f"{game.name}: guide", guiding)
    summary(f"{game.name}: one action", serving)
    met = all(figures[name] < limit for name, limit in TARGETS.get(game.name, {}).items())
    for case in json.loads((CASES / f"{game.name}-cases.json").read_bytes())["cases"]:
        if case["name"].startswith("hard:"):
            took = milliseconds(partial(open_case, game, case["state"]))
            print(f"{game.name}: {case['name']}: {took:.3f} ms")
            met &= took < HARD_CASE_TARGET
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the rules.")
    parser.add_argument("--games", type=int, default=100, help="for each number of players")
    games = parser.parse_args().games
    missed = [name for name, game in GAMES.items() if not measure(game, games)]
    if missed:
        sys.exit(f"A target is missed in {', '.join(missed)}.")


if __name__ == "__main__":
    main()
