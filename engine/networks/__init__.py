"""The learned networks, whose weights lie beside this file. `python -m training` writes them.

Only what plays as `expert` imports this package, so nothing else pays for NumPy.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_DOUBT = 1e-4
"""The least chance, so that a chance of 1 always means a sure win."""
_CHUNK = 192
"""So many positions, one after another, have few inputs between them."""


class Network(NamedTuple):
    """Two hidden layers of rectified units, between inputs that are on or off and the chances."""

    first: Floats
    """A row for each input. One input is always on, and serves as the bias."""
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def chances(self, on: NDArray[np.intp]) -> Floats:
        """Each seat's chance of winning, for each row of the numbers of the inputs that are on."""
        sums = [self._first_layer(on[n : n + _CHUNK]) for n in range(0, len(on), _CHUNK)]
        hidden = np.maximum(np.concatenate(sums), 0)
        hidden = np.maximum(hidden @ self.second + self.second_bias, 0)
        chances = softmax(hidden @ self.last.T + self.last_bias)
        return chances + _DOUBT * (1 - len(self.last) * chances)

    def _first_layer(self, on: NDArray[np.intp]) -> Floats:
        """One product of matrices, over just the inputs that are on in some row."""
        column = np.zeros(len(self.first), np.intp)
        column[on] = 1
        used = np.flatnonzero(column)
        column[used] = np.arange(len(used))
        lit = np.zeros((len(on), len(used)), np.float32)
        cells = column.take(on) + len(used) * np.arange(len(on))[:, None]
        np.add.at(lit.ravel(), cells.ravel(), np.float32(1))  # Two pawns may share an input.
        return lit @ self.first.take(used, axis=0)


def softmax(scores: Floats) -> Floats:
    """For each row of scores, shares that add up to 1."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


@cache
def shipped(name: str) -> Network:
    """A network of this package. Like a module, it is read once and never changes."""
    with files(__name__).joinpath(f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return Network(*(arrays[field].astype(np.float32) for field in Network._fields))
