"""Fitting a network to the positions of its own games."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from engine.networks import Floats, Network, softmax
from training.compiled import Ints, compiled, seed
from training.vectors import NARROW

Play = Callable[[Network, float], tuple[Ints, Floats]]
"""Given the share of the training that is done, plays some games: their inputs and targets."""

_BATCH = 1024
_REUSE = 5
"""How often a position is drawn, on average."""
_MEMORY = 600_000
"""How many of the latest positions are learned from."""
_SHARED = 0.8
"""For how much of the training the seats share their weights."""
_FIRST_RATE, _LAST_RATE = 2.5e-4, 2e-5
"""Higher rates leave many units off for good, and play several points worse."""
_SMOOTHING = 0.03
"""How far each round moves the weights that play toward those that learn, which jitter."""


def untrained(inputs: int, wide: int, seats: int, rng: np.random.Generator) -> Network:
    """A network of small random weights."""
    shapes = ((inputs, wide), (wide, NARROW), (NARROW,), (seats, NARROW), (seats,))
    spreads = (0.05, wide**-0.5, 0, 0.05, 0)
    return Network(
        *(
            rng.normal(0, s, shape).astype(np.float32)
            for shape, s in zip(shapes, spreads, strict=True)
        )
    )


def save(network: Network, path: Path) -> None:
    """Write the weights in half precision, as `engine.networks.shipped` reads them."""
    halves = {name: array.astype(np.float16) for name, array in network._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **halves)


def gradients(network: Network, on: Ints, targets: Floats) -> Network:
    """The slope of the mean cross-entropy, for each weight."""
    wide = _gather(network.first, on)
    narrow = np.maximum(wide @ network.second + network.second_bias, 0)
    error = (softmax(narrow @ network.last.T + network.last_bias) - targets) / len(on)
    at_narrow = (error @ network.last) * (narrow > 0)
    at_wide = (at_narrow @ network.second.T) * (wide > 0)
    return Network(
        _scatter(at_wide, on, len(network.first)),
        wide.T @ at_narrow,
        at_narrow.sum(axis=0),
        error.T @ narrow,
        error.sum(axis=0),
    )


def learn(
    network: Network,
    play: Play,
    rounds: int,
    number: int,
    start: float = 0,
    twins: Ints | None = None,
) -> Iterator[int]:
    """Play and fit in turn, changing `network` in place. After each round, the positions so far.

    `number` seeds everything. The share `start` of the training is taken as already done.

    Each row of `twins` lists inputs that mean the same for each seat in turn. Early on, each seat
    has its share of the first layer, and they all learn the same weights from every position.
    """
    seed(number)
    rng = np.random.default_rng(number)
    moments = [np.zeros((2, array.size), np.float32) for array in network]
    seen = steps = 0
    if twins is not None and not start:
        _share(network.first, twins)
    learner = Network(*map(np.copy, network))
    for done in np.linspace(start, 1, rounds):
        on, targets = play(network, done)
        if not seen:
            kept_on = np.zeros((_MEMORY, on.shape[1]), on.dtype)
            kept_targets = np.zeros((_MEMORY, targets.shape[1]), np.float32)
        slots = np.arange(seen, seen + len(on)) % _MEMORY
        kept_on[slots], kept_targets[slots] = on, targets
        seen += len(on)
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - done) ** 1.5
        recent = min(_MEMORY, max(len(on), seen // 4))
        for _ in range(1 + _REUSE * len(on) // _BATCH):
            batch = (seen - 1 - rng.integers(recent, size=_BATCH)) % _MEMORY
            slopes = gradients(learner, kept_on[batch], kept_targets[batch])
            if twins is not None and done < _SHARED:
                _share(slopes.first, twins)
            steps += 1
            for array, slope, moment in zip(learner, slopes, moments, strict=True):
                _adam(array.ravel(), slope.ravel(), moment, rate * min(1, steps / 500))
        share = np.float32(max(_SMOOTHING, min(1, 10 * len(on) / seen)))
        for playing, learned in zip(network, learner, strict=True):
            playing[:] += (learned - playing) * share
        yield seen


@compiled
def _gather(first: Floats, on: Ints) -> Floats:
    wide = np.zeros((len(on), first.shape[1]), np.float32)
    for n in range(len(on)):
        for k in range(on.shape[1]):
            row = on[n, k]
            for j in range(wide.shape[1]):
                wide[n, j] += first[row, j]
        for j in range(wide.shape[1]):
            wide[n, j] = max(wide[n, j], np.float32(0))
    return wide


@compiled
def _scatter(at_wide: Floats, on: Ints, inputs: int) -> Floats:
    slope = np.zeros((inputs, at_wide.shape[1]), np.float32)
    for n in range(len(on)):
        for k in range(on.shape[1]):
            row = on[n, k]
            for j in range(slope.shape[1]):
                slope[row, j] += at_wide[n, j]
    return slope


@compiled
def _share(first: Floats, twins: Ints) -> None:
    """Give the weights that mirror each other, from seat to seat, their mean."""
    seats = twins.shape[1]
    units = first.shape[1] // seats
    mean = np.empty(units, np.float32)
    for rows in twins:
        for shift in range(seats):
            mean[:] = 0
            for seat in range(seats):
                part = first[rows[seat], (seat + shift) % seats * units :]
                for j in range(units):
                    mean[j] += part[j] / np.float32(seats)
            for seat in range(seats):
                part = first[rows[seat], (seat + shift) % seats * units :]
                for j in range(units):
                    part[j] = mean[j]


@compiled
def _adam(weights: Floats, slope: Floats, moments: Floats, rate: float) -> None:
    """One step of Adam. `tiny` keeps the moments of idle inputs off the slow denormal numbers."""
    step, fast, slow, tiny = np.float32(rate), np.float32(0.1), np.float32(0.002), np.float32(1e-14)
    mean, square = moments[0], moments[1]
    for n in range(len(weights)):
        mean[n] += fast * (slope[n] + tiny - mean[n])
        square[n] += slow * (slope[n] * slope[n] + tiny - square[n])
        weights[n] -= step * mean[n] / (np.sqrt(square[n]) + np.float32(1e-7))
