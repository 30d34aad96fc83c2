"""Each preset's length and its starter's share, between bots of one level.

    python -m bench.presets [GAME] [--preset standard] [--players 2] [--games 400] [--level medium]

Between `expert` bots, it also checks the analysis's chances. `--guard [LEVEL]` plays
`hard`, or that level, against a Groove bot that never races instead.
"""

import argparse
import statistics
from collections import Counter
from itertools import pairwise

from app.platform.numpy_threads import keep_to_one_thread
from bench.arena import calibration, forecasts
from engine.bots.arena import BUILT_IN, Player, interval, match
from engine.bots.situation import Situation
from engine.game import Action, is_undo
from engine.registry import GAMES, taught
from engine.replay import replay

_BOARD = taught("groove").board()


def share(wins: int, games: int) -> str:
    """A share of the games, with its 95% interval."""
    low, high = interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def guard(situation: Situation) -> Action:
    """Captures what it can, and otherwise keeps its pawns on and near the other's finish line."""
    board = _BOARD
    other = next(seat for seat in situation.seats if seat != situation.seat)
    posts = [board["spots"][spot] for spot in board["colours"][other]["finish"]]

    def away(spot: str) -> int:
        x, y = board["spots"].get(spot, (-3, -3))
        return int(min(abs(x - a) + abs(y - b) for a, b in posts))

    def worth(action: Action) -> int:
        if "pawn" not in action:
            return 0
        origin, end = situation.state["pawns"][action["pawn"]], action["to"]
        if action["type"] in ("bomb", "groove"):
            return -20
        return 10 * (end in situation.state["pawns"].values()) + away(origin) - away(end)

    return max((action for action in situation.legal if not is_undo(action)), key=worth)


def report(game: str, preset: str, players: int, games: int, level: str) -> None:
    """Print one preset's figures."""
    options = GAMES[game].presets[preset].for_players(players)
    lengths, started, drawn, pairs = [], 0, 0, []
    for _, record in match(game, [BUILT_IN[level]] * players, games, rules=options):
        turns = [state.turn for state, _ in replay(record)]
        lengths.append(1 + sum(a != b for a, b in pairwise(turns)))
        started += turns[0] in record["winners"]
        drawn += not record["winners"]
        pairs += forecasts(record) if level == "expert" else []
    print(
        f"{game} {preset} for {players}: {statistics.median(lengths):.0f} turns, {drawn} drawn, "
        f"starter {share(started, games)}",
        *([f"\n  forecasts: {calibration(pairs)}"] if pairs else []),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the presets.")
    parser.add_argument("game", nargs="?", choices=GAMES)
    parser.add_argument("--preset")
    parser.add_argument("--players", type=int)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--level", default="medium", choices=BUILT_IN)
    parser.add_argument("--guard", nargs="?", const="hard", choices=BUILT_IN)
    args = parser.parse_args()
    keep_to_one_thread()
    if args.guard:
        players = [BUILT_IN[args.guard], Player("guard", guard)]
        results = match(
            "groove", players, args.games, rules=GAMES["groove"].presets["standard"].options
        )
        wins = Counter(winner for winner, _ in results)
        print(
            f"{args.guard} against a guard: {share(wins[0], args.games)}, "
            f"drawn {share(wins[None], args.games)}"
        )
        return
    for game in [args.game] if args.game else GAMES:
        for name, preset in GAMES[game].presets.items():
            for size in preset.turns:
                if args.preset in (None, name) and args.players in (None, size):
                    report(game, name, size, args.games, args.level)


if __name__ == "__main__":
    main()
