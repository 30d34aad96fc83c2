"""Train the networks of `expert`, and write them to `engine/networks`.

    python -m training [groove2-BOARD] [groove4-BOARD] [loufok] [--rounds N] [--resume [NAME]]

With no name, all are trained, in two processes. A seed gives the same weights each time on
one kind of processor.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from app.platform.numpy_threads import keep_to_one_thread
from engine.games.groove.rules.board import BUILT_IN, board_of

ROUNDS = {
    f"groove{seats}-{board}": rounds
    for seats, rounds in ((4, 5500), (2, 5000))
    for board in BUILT_IN
} | {"loufok": 2000}
"""A round is 50 or 100 games."""
_RESUMED = 0.45
"""How far the learning rate has come down when the training goes on from the shipped weights."""


def train(
    name: str, rounds: int | None, seed: int, resume: str | None, folder: Path | None
) -> None:
    """Train one network, and write it every hundred rounds."""
    keep_to_one_thread()
    import numpy as np

    from engine import networks
    from engine.games.groove.ai import inputs as groove_inputs
    from engine.games.groove.ai.network import fitted
    from engine.games.loufok.ai import inputs as loufok_inputs
    from training import learning
    from training.groove import selfplay as groove
    from training.loufok import selfplay as loufok

    rng, twins = np.random.default_rng(seed), None
    if name == "loufok":
        play: learning.Play = loufok.play
        network = learning.untrained(loufok_inputs.SIZE, 128, 2, rng)
    else:
        seats, board = int(name[6]), board_of(name[8:])
        play, twins = (
            partial(groove.play, board),
            groove.twins_of_four(board) if seats == 4 else None,
        )
        network = learning.untrained(groove_inputs.size(seats), 256, seats, rng)
    if resume:
        lent = fitted(networks.shipped(resume), board_of(resume[8:]), board)
        network = networks.Network(*map(np.copy, lent))
    elif resume is not None:
        network = networks.Network(*map(np.copy, networks.shipped(name)))
    rounds, path = (
        rounds or ROUNDS[name],
        (folder or Path(networks.__file__).parent) / f"{name}.npz",
    )
    progress = learning.learn(network, play, rounds, seed, _RESUMED * (resume is not None), twins)
    for done, seen in enumerate(progress, 1):
        if done % 100 == 0 or done == rounds:
            learning.save(network, path)
            minutes = time.process_time() / 60
            print(
                f"{name}: round {done} of {rounds}, {seen:,} positions, {minutes:.1f} min",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks by self-play.")
    parser.add_argument("names", nargs="*", help=f"among {', '.join(ROUNDS)}")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--resume", nargs="?", const="", help="go on from the shipped weights, or another board's"
    )
    parser.add_argument("--to", type=Path, help="another folder to write to")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    if unknown := set(args.names) - set(ROUNDS):
        parser.error(f"{unknown.pop()} is not a network. They are {', '.join(ROUNDS)}.")
    work = partial(train, rounds=args.rounds, seed=args.seed, resume=args.resume, folder=args.to)
    with ProcessPoolExecutor(args.processes) as pool:
        list(pool.map(work, args.names or ROUNDS))


if __name__ == "__main__":
    main()
