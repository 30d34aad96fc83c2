"""What an analysis and the experts' moves cost, in a game of four: python -m bench.thinking [GAMES]

The games are between `medium` bots. A round of `hard` bots in the same positions is the yardstick.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

from app.platform.numpy_threads import keep_to_one_thread
from engine import BUILT_IN, GAMES, analyse_steps, bots, load_game, match, situation_of
from engine.replay import replay


def main(games: int) -> None:
    keep_to_one_thread()
    game = load_game("groove", GAMES["groove"].presets["standard"].for_players(4))
    records = [
        each for _, each in match("groove", [BUILT_IN["medium"]] * 4, games, 1, game.options)
    ]
    states = (state for record in records for state, _ in replay(record))
    turns = [situation_of(game, state, state.turn) for state in states if state.phase == "move"]
    works: dict[str, tuple[list[Callable[[], object]], float]] = {
        f"a round against three `{level}` bots": (
            [partial(bots.decide, each, level) for each in turns],
            len(turns) / 3,
        )
        for level in ("hard", "expert")
    }
    works["analysing a game"] = (
        [partial(analyse_steps, r, 0, len(r["log"])) for r in records],
        games,
    )
    bots.decide(turns[0], "expert")  # Loads the network.
    print(f"| {games} games, {len(turns) / games:.0f} turns each | CPU s | ÷ hard |\n|---|---|---|")
    yardstick = None
    for name, (jobs, count) in works.items():
        began = time.process_time()
        for job in jobs:
            job()
        took = (time.process_time() - began) / count
        yardstick = yardstick or took
        print(f"| {name} | {took:.3f} | {took / yardstick:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4)
