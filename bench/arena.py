"""The bots' strength, thinking time and habits, and the calibration of the chances of winning.

    python -m bench.arena [GAME] [--games 400] [--seed 0] [--players hard medium]

Times are the processor's, so a busy machine doesn't inflate them.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence

from engine.advice import Decision, Situation
from engine.arena import BUILT_IN, Player, interval, match
from engine.game import Action, Json
from engine.registry import GAMES, STRATEGIES
from engine.replay import replay, seating

PAIRINGS = (
    ("medium", "easy"),
    ("hard", "medium"),
    ("hard", "racer"),
    ("hard", "medium", "medium", "medium"),
)
BINS = 5


def timed(player: Player, times: list[float]) -> Player:
    """The same player, noting how long each real choice takes."""

    def decide(situation: Situation) -> Decision | Action:
        began = time.process_time()
        answer = player.decide(situation)
        if len(situation.legal) > 1:
            times.append(time.process_time() - began)
        return answer

    return player._replace(decide=decide)


def forecasts(record: Json) -> list[tuple[float, bool]]:
    """Before each roll, every seat's chance, and whether it went on to win."""
    strategy = STRATEGIES[record["game"]]
    return [
        (chance, seat == record["winner"])
        for state, _ in replay(record)
        if strategy.sight(state) is not None
        for seat, chance in zip(seating(record), strategy.chances(state), strict=True)
    ]


def calibration(pairs: Sequence[tuple[float, bool]]) -> str:
    """For each band of forecasts, their mean against the share of wins."""
    bands = [[p for p in pairs if min(int(p[0] * BINS), BINS - 1) == n] for n in range(BINS)]
    means = [[statistics.fmean(column) for column in zip(*band, strict=True)] for band in bands]
    brier = statistics.fmean((chance - won) ** 2 for chance, won in pairs)
    told = ", ".join(f"{each[0]:.0%} won {each[1]:.0%}" for each in means if each)
    return f"{told}; Brier {brier:.3f}"


def report(game: str, names: Sequence[str], games: int, seed: int) -> None:
    """Play one pairing, and print its figures for the first player."""
    times: list[float] = []
    first = timed(BUILT_IN[names[0]], times)._replace(name="measured")
    wins: Counter[int | None] = Counter()
    habits: Counter[str] = Counter()
    pairs = []
    for winner, record in match(game, [first, *map(BUILT_IN.__getitem__, names[1:])], games, seed):
        wins[winner] += 1
        pairs += forecasts(record)
        for entry in record["log"][1:]:
            if record["seats"][entry["seat"]]["name"] == first.name:
                action = entry["action"]
                habits[f"{action['type']} {action.get('dice', '')}".strip()] += 1
                habits["betrayal"] += "betray" in entry
    low, high = interval(wins[0], games)
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{game}: {' v '.join(names)}, {games} games, seed {seed}")
    print(f"  wins {wins[0] / games:.1%} ({low:.1%} to {high:.1%}), {wins[None]} drawn")
    print(
        f"  ms: median {cuts[49] * 1e3:.1f}, p99 {cuts[98] * 1e3:.0f}, max {max(times) * 1e3:.0f}"
    )
    print(
        "  a game:", ", ".join(f"{kind} {n / games:.2f}" for kind, n in habits.most_common() if n)
    )
    print("  forecasts:", calibration(pairs), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots.")
    parser.add_argument("game", nargs="?", choices=GAMES)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", nargs="+", choices=BUILT_IN, help="one pairing, not all")
    args = parser.parse_args()
    for game in [args.game] if args.game else GAMES:
        for names in [args.players] if args.players else PAIRINGS:
            if any(len(seats) == len(names) for seats in GAMES[game].seatings):
                report(game, names, args.games, args.seed)


if __name__ == "__main__":
    main()
