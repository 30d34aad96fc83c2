"""Tune a game's weights by self-play, and write them to its `weights.py`.

    python -m bench.tune groove --players 2 --rounds 6 --games 500

Each round plays games with the current weights, then fits the model to their TD(lambda) returns by
Newton's method. The weights in the file are the starting point.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from operator import mul
from pathlib import Path
from random import Random
from typing import Any

import engine
from engine.core.linear_model import KNOTS, Encoding, Model, Weights, blend
from engine.core.strategy import Effort, Strategy
from engine.game import Game, is_undo
from engine.registry import GAMES, STRATEGIES

LAMBDA = 0.8
EXPLORATION = 0.04
NEWTON_STEPS = 5
INERTIA = 20.0
"""How strongly a fit is drawn to the weights before it, which settles rare features."""
ROUNDS_REMEMBERED = 3

Episode = tuple[list[Encoding], list[float]]
"""The positions of a game, and each seat's share of the win."""


def self_play(
    game: Game[Any], strategy: Strategy[Any], seats: tuple[str, ...], rng: Random
) -> Episode:
    """One game, with now and then a beginner's action so that poor positions are seen too."""
    state, encodings = game.start(seats, rng.choice(seats), rng.randrange).state, []
    while state.actor is not None:
        if (encoding := strategy.encode(state)) is not None:
            encodings.append(encoding)
        legal = [action for action in game.legal(state) if not is_undo(action)]
        if len(legal) == 1 or rng.random() < EXPLORATION:
            action = max(legal, key=lambda a: strategy.impulse(state, a) + rng.gauss(0, 2))
        else:
            seat = seats.index(state.actor)
            options = strategy.options(state, Effort.QUICK)
            action = max(options, key=lambda option: option.chances[seat]).action
        state = game.apply(state, action, rng.randrange).state
    if state.winner not in seats:
        return encodings, [1 / len(seats)] * len(seats)
    return encodings, [float(seat == state.winner) for seat in seats]


def slopes(model: Model, episodes: Sequence[Episode], size: int) -> list[list[float]]:
    """The Hessian of the log loss against the returns, with minus its gradient as a last column."""
    by_stage: dict[int, list[list[float]]] = defaultdict(list)
    for encodings, target in episodes:
        for encoding in reversed(encodings):
            chances = model.chances(encoding)
            centre = [sum(map(mul, chances, column)) for column in zip(*encoding.rows, strict=True)]
            for row, chance, aim in zip(encoding.rows, chances, target, strict=True):
                root = max(chance, 1e-9) ** 0.5
                scaled = [root * (x - mid) for x, mid in zip(row, centre, strict=True)]
                by_stage[encoding.stage].append([*scaled, (aim - chance) / root])
            target = [LAMBDA * t + (1 - LAMBDA) * c for t, c in zip(target, chances, strict=True)]
    system = [[0.0] * (size * KNOTS + 1) for _ in range(size * KNOTS)]
    for stage, rows in by_stage.items():
        columns, shares = list(zip(*rows, strict=True)), blend(stage)
        for i, j in product(range(size), range(size + 1)):
            dot = sum(map(mul, columns[i], columns[j]))
            for a, share in enumerate(shares):
                if j == size:
                    system[i * KNOTS + a][-1] += share * dot
                    continue
                for b, other in enumerate(shares):
                    system[i * KNOTS + a][j * KNOTS + b] += share * other * dot
    return system


def solve(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination of a positive definite system."""
    for i in range(len(system)):
        pivot = [value / system[i][i] for value in system[i]]
        system = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


def fit(features: Sequence[str], before: Weights, episodes: Sequence[Episode]) -> Weights:
    """The weights that best predict these games."""
    start = [weight for name in features for weight in before.get(name, [0.0] * KNOTS)]
    flat, weights = start, before
    for _ in range(NEWTON_STEPS):
        system = slopes(Model(features, weights), episodes, len(features))
        for i, row in enumerate(system):
            row[i] += INERTIA
            row[-1] += INERTIA * (start[i] - flat[i])
        flat = [round(w + step, 4) for w, step in zip(flat, solve(system), strict=True)]
        weights = {name: flat[i * KNOTS : (i + 1) * KNOTS] for i, name in enumerate(features)}
    return weights


def source(weights: dict[int, Weights]) -> str:
    """The text of a `weights.py`."""
    lines = [
        '"""By number of players, each feature\'s weights. Written by `python -m bench.tune`."""',
        "",
        "from engine.core.linear_model import Weights",
        "",
        "TUNED: dict[int, Weights] = {",
    ]
    for players, each in sorted(weights.items()):
        rows = [f"        {json.dumps(name)}: {tuple(knots)}," for name, knots in each.items()]
        lines += [f"    {players}: {{", *rows, "    },"]
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune a game's weights by self-play.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=500, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    game, strategy, rng = GAMES[args.game], STRATEGIES[args.game], Random(args.seed)
    seats = next(each for each in game.seatings if len(each) == args.players)
    episodes: list[Episode] = []
    for number in range(1, args.rounds + 1):
        episodes += [self_play(game, strategy, seats, rng) for _ in range(args.games)]
        episodes = episodes[-ROUNDS_REMEMBERED * args.games :]
        tuned = fit(strategy.features, strategy.weights[args.players], episodes)
        strategy = strategy.with_weights({**strategy.weights, args.players: tuned})
        print(
            f"round {number}: {sum(len(encodings) for encodings, _ in episodes)} positions",
            flush=True,
        )
    target = Path(engine.__file__).parent / "games" / args.game / "ai" / "weights.py"
    target.write_text(source(dict(strategy.weights)), encoding="utf-8")


if __name__ == "__main__":
    main()
