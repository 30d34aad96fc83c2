"""The bots' strength, thinking time and habits, and the calibration of the chances of winning.

    python -m bench.arena [GAME] [--games 400] [--seed 0] [--players hard medium] [--preset NAME]
                          [--luck]

Times are the processor's, so a busy machine doesn't inflate them. The figures so far are printed
every hundred games.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from app.platform.numpy_threads import keep_to_one_thread
from engine.bots.arena import BUILT_IN, Player, interval, match, winning_players
from engine.bots.situation import Decision, Situation
from engine.game import Action, Json
from engine.records.alliance_history import replay_with_alliances
from engine.registry import GAMES, strongest
from engine.replay import game_of, replay, seating
from engine.teaching.analysis import forecaster

PAIRINGS = (
    ("medium", "easy"),
    ("hard", "medium"),
    ("hard", "racer"),
    ("expert", "hard"),
    ("hard", "medium", "medium", "medium"),
    ("expert", "hard", "hard", "hard"),
)
BINS = 10
_MEASURED = "measured"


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
    """At the start of each turn, every seat's chance in an analysis, and whether it came first."""
    game, turn, pairs = game_of(record), None, []
    for (state, _), diplomacy in replay_with_alliances(record):
        if state.winner is None and state.turn != turn:
            turn = state.turn
            chances = zip(seating(record), forecaster(game, diplomacy).chances(state), strict=True)
            pairs += [(chance, seat == record["winner"]) for seat, chance in chances]
    return pairs


def luck(record: Json) -> float:
    """What the dice did to the measured player's chance. Over many games, its mean is 0."""
    strategy, states = strongest(record["game"]), [step.state for step in replay(record)]
    seat = [record["seats"][each]["name"] for each in seating(record)].index(_MEASURED)
    return sum(
        strategy.chances(after)[seat] - strategy.expected(before, entry["action"])[seat]
        for (before, after), entry in zip(pairwise(states), record["log"][1:], strict=True)
        if entry["draws"]
    )


def calibration(pairs: Sequence[tuple[float, bool]]) -> str:
    """For each band of forecasts, their mean against the share of wins."""
    bands = [[p for p in pairs if min(int(p[0] * BINS), BINS - 1) == n] for n in range(BINS)]
    means = [[statistics.fmean(column) for column in zip(*band, strict=True)] for band in bands]
    brier = statistics.fmean((chance - won) ** 2 for chance, won in pairs)
    told = ", ".join(f"{each[0]:.1%} won {each[1]:.1%}" for each in means if each)
    return f"{told}; Brier {brier:.3f}"


@dataclass
class Tally:
    """The games so far, for the first player."""

    less_luck: list[float] | None = None
    """Each game's result less its luck, if that is asked for."""
    games: int = 0
    wins: Counter[int | None] = field(default_factory=Counter)
    times: list[float] = field(default_factory=list)
    habits: Counter[str] = field(default_factory=Counter)
    pairs: list[tuple[float, bool]] = field(default_factory=list)

    def add(self, winner: int | None, record: Json) -> None:
        self.games += 1
        self.wins.update(winning_players(winner, record))
        self.pairs += forecasts(record)
        if self.less_luck is not None:
            self.less_luck.append((winner == 0) - luck(record))
        for entry in record["log"][1:]:
            if record["seats"][entry["seat"]]["name"] == _MEASURED:
                action = entry["action"]
                self.habits[f"{action['type']} {action.get('dice', '')}".strip()] += 1
                self.habits["betrayal"] += "betray" in entry

    def __str__(self) -> str:
        games, wins = self.games, self.wins
        low, high = interval(wins[0], games)
        cuts = statistics.quantiles([1e3 * each for each in self.times], n=100, method="inclusive")
        habits = (f"{kind} {n / games:.2f}" for kind, n in self.habits.most_common() if n)
        steadied = ""
        if self.less_luck and games > 1:
            error = 1.96 * statistics.stdev(self.less_luck) / games**0.5
            steadied = f"  less luck: {statistics.fmean(self.less_luck):.1%} ± {error:.1%}\n"
        return (
            f"  wins {wins[0] / games:.1%} ({low:.1%} to {high:.1%}), {wins[None]} drawn\n"
            f"{steadied}"
            f"  ms: median {cuts[49]:.1f}, p99 {cuts[98]:.0f}, max {max(self.times) * 1e3:.0f}\n"
            f"  a game: {', '.join(habits)}\n"
            f"  forecasts: {calibration(self.pairs)}"
        )


def report(
    game: str, names: Sequence[str], games: int, seed: int, preset: str, steady: bool
) -> None:
    """Play one pairing, and print its figures for the first player."""
    tally = Tally([] if steady else None)
    first = timed(BUILT_IN[names[0]], tally.times)._replace(name=_MEASURED)
    players = [first, *map(BUILT_IN.__getitem__, names[1:])]
    rules = GAMES[game].presets[preset].for_players(len(players))
    for result in match(game, players, games, seed, rules):
        tally.add(*result)
        if tally.games % 100 == 0 or tally.games == games:
            title = f"{game} {preset}: {' v '.join(names)}, {tally.games} games, seed {seed}"
            print(title, tally, sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots.")
    parser.add_argument("game", nargs="?", choices=GAMES)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", nargs="+", choices=BUILT_IN, help="one pairing, not all")
    parser.add_argument("--preset", default="standard")
    parser.add_argument("--luck", action="store_true", help="also take the luck off each result")
    args = parser.parse_args()
    if args.luck and args.game != "groove":
        parser.error("--luck is for groove, whose rolls have an exact mean.")
    keep_to_one_thread()
    for game in [args.game] if args.game else GAMES:
        preset = GAMES[game].presets.get(args.preset)
        for names in [args.players] if args.players else PAIRINGS:
            if preset and len(names) in preset.turns:
                report(game, names, args.games, args.seed, args.preset, args.luck)


if __name__ == "__main__":
    main()
