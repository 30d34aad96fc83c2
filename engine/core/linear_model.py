"""From what a strategy sees in a position to each seat's chance of winning."""

from collections.abc import Mapping, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

KNOTS = 3
"""A feature has a weight for the opening, the middle and the end; those between are blends."""
STAGES = 32

Weights = Mapping[str, Sequence[float]]
"""For each feature, its `KNOTS` weights."""


class Encoding(NamedTuple):
    """A position as numbers."""

    stage: int
    """From 0 at the opening to `STAGES` at the end."""
    rows: Sequence[Sequence[float]]
    """Each seat's features, in playing order."""


def blend(stage: int) -> list[float]:
    """How much each knot counts at `stage`."""
    place = stage / STAGES * (KNOTS - 1)
    return [max(0.0, 1 - abs(place - knot)) for knot in range(KNOTS)]


class Model:
    """A softmax over each seat's weighted features. A feature with no weights counts for 0."""

    def __init__(self, features: Sequence[str], weights: Weights) -> None:
        self._weights = [
            [sum(map(mul, blend(stage), weights.get(name, ()))) for name in features]
            for stage in range(STAGES + 1)
        ]

    def chances(self, encoding: Encoding) -> list[float]:
        """Each seat's, in playing order."""
        weights = self._weights[encoding.stage]
        odds = [exp(sum(map(mul, weights, row))) for row in encoding.rows]
        total = sum(odds)
        return [each / total for each in odds]


def mean(chances: Sequence[Sequence[float]], ways: Sequence[int]) -> list[float]:
    """The average of several outcomes, each of which happens in so many ways."""
    return [sum(map(mul, seat, ways)) / sum(ways) for seat in zip(*chances, strict=True)]
