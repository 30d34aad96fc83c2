"""Train the networks of `expert`, and write them to `engine/networks`.

    python -m training [groove2] [groove4] [loufok] [--rounds N] [--resume]

With no name, all three are trained, in two processes. A seed gives the same weights each time on
one kind of processor.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from app.platform.numpy_threads import keep_to_one_thread

ROUNDS = {"groove4": 5500, "groove2": 5000, "loufok": 2000}
"""A round is 50 or 100 games. The first network takes about as long as the other two together."""
_RESUMED = 0.45
"""How far the learning rate has come down when the training goes on from the shipped weights."""


def train(name: str, rounds: int | None, seed: int, resume: bool, folder: Path | None) -> None:
    """Train one network, and write it every hundred rounds."""
    keep_to_one_thread()
    import numpy as np

    from engine import networks
    from engine.games.groove.ai import inputs as groove_inputs
    from engine.games.loufok.ai import inputs as loufok_inputs
    from training import learning
    from training.groove import selfplay as groove
    from training.loufok import selfplay as loufok

    play, inputs, wide, seats = {
        "groove2": (groove.play, groove_inputs.size(2), 256, 2),
        "groove4": (groove.play, groove_inputs.size(4), 256, 4),
        "loufok": (loufok.play, loufok_inputs.SIZE, 128, 2),
    }[name]
    network = learning.untrained(inputs, wide, seats, np.random.default_rng(seed))
    if resume:
        network = networks.Network(*map(np.copy, networks.shipped(name)))
    rounds, path = (
        rounds or ROUNDS[name],
        (folder or Path(networks.__file__).parent) / f"{name}.npz",
    )
    twins = groove.twins_of_four() if seats == 4 else None
    progress = learning.learn(network, play, rounds, seed, _RESUMED * resume, twins)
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
    parser.add_argument("--resume", action="store_true", help="go on from the shipped weights")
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
