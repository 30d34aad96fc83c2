"""What the simulators share: the compiler, and a network's forward pass."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from engine.networks import Floats, Network
from training.vectors import NARROW, hidden

Ints = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """The function, compiled when it is first called."""
    return cast("F", numba.njit(fastmath=True, error_model="numpy")(function))


@compiled
def seed(number: int) -> None:
    """Seed the compiled code's own generator."""
    np.random.seed(number)


@compiled
def copy(source: Ints, target: Ints) -> None:
    """Far quicker to compile and to run than an assignment to a slice."""
    for n in range(len(source)):
        target[n] = source[n]


@compiled
def forward(network: Network, on: Ints, count: int, chances: Floats) -> None:
    """`Network.chances` of the first `count` rows.

    Each row is reached from the one before, since few of their inputs differ. The first is reached
    from a row whose every input is 0.
    """
    first, second, second_bias, last, last_bias = network
    length, zero = on.shape[1], np.float32(0)
    wide, narrow = first[0] * np.float32(length), np.empty(NARROW, np.float32)
    swaps = np.empty(2 * length, np.intp)
    for n in range(count):
        changed = 0
        for k in range(length):
            new, old = on[n, k], on[n - 1, k] if n else 0
            swaps[np.uintp(2 * changed)], swaps[np.uintp(2 * changed + 1)] = new, old
            changed += new != old
        hidden(first, second, swaps, changed, wide, narrow)
        for i in range(NARROW):
            narrow[i] = max(narrow[i] + second_bias[i], zero)
        odds = zero
        for seat in range(len(last)):
            total = last_bias[seat]
            for i in range(NARROW):
                total += last[seat, i] * narrow[i]
            chances[n, seat] = np.exp(min(max(total, np.float32(-40)), np.float32(40)))
            odds += chances[n, seat]
        for seat in range(len(last)):
            chances[n, seat] /= odds


def aligned(network: Network) -> Network:
    """A copy whose arrays begin on a line of the cache, where vectors load twice as fast."""
    arrays = []
    for array in network:
        room = np.empty(array.size + 16, np.float32)
        start = -room.ctypes.data % 64 // 4
        room[start : start + array.size] = array.ravel()
        arrays.append(room[start : start + array.size].reshape(array.shape))
    return Network(*arrays)
