"""A network's two hidden layers, written as LLVM vectors so that they stay in the registers.

The training spends most of its time here, and this is about twice as fast as compiled loops.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from engine.networks import Floats

WIDE, NARROW = 128, 32
"""The units of the two hidden layers."""
_CHAINS = 4
"""So many sums run side by side, so that none waits for the one before."""


def hidden(first: Floats, second: Floats, on: NDArray[Any], n: int, sums: Floats) -> None:
    """Fill in the second layer's `sums`, without their bias, for row `n` of the inputs."""
    sums[:] = np.maximum(first[on[n]].sum(axis=0), 0) @ second


_slot: Any = cgutils.alloca_once_value


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    first, second, on, sums = (
        context.make_array(signature.args[n])(context, builder, arguments[n]) for n in (0, 1, 2, 4)
    )
    wide, narrow = (ir.VectorType(ir.FloatType(), size) for size in (WIDE, NARROW))
    whole, fast = cgutils.intp_t, ("fast",)

    def row(array: Any, kind: Any, index: Any) -> Any:
        start = builder.gep(array.data, [builder.mul(index, whole(kind.count))])
        return builder.bitcast(start, kind.as_pointer())

    total = _slot(builder, wide(None))
    length = builder.extract_value(on.shape, 1)
    with cgutils.for_range(builder, length) as loop:
        at = builder.add(builder.mul(arguments[3], length), loop.index)
        number = builder.zext(builder.load(builder.gep(on.data, [at])), whole)
        weights = builder.load(row(first, wide, number), align=4)
        builder.store(builder.fadd(builder.load(total), weights), total)
    raw, units = builder.load(total), _slot(builder, wide(None))
    builder.store(
        builder.select(builder.fcmp_ordered(">", raw, wide(None)), raw, wide(None)), units
    )
    units = builder.bitcast(units, ir.FloatType().as_pointer())
    chains = [_slot(builder, narrow(None)) for _ in range(_CHAINS)]
    with cgutils.for_range(builder, whole(WIDE // _CHAINS)) as loop:
        for offset, chain in enumerate(chains):
            index = builder.add(builder.mul(loop.index, whole(_CHAINS)), whole(offset))
            one = builder.insert_element(
                narrow(None), builder.load(builder.gep(units, [index])), whole(0)
            )
            spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), NARROW)(None))
            term = builder.fmul(
                spread, builder.load(row(second, narrow, index), align=4), flags=fast
            )
            builder.store(builder.fadd(builder.load(chain), term, flags=fast), chain)
    result = builder.load(chains[0])
    for chain in chains[1:]:
        result = builder.fadd(result, builder.load(chain))
    builder.store(result, row(sums, narrow, whole(0)), align=4)
    return context.get_dummy_value()


def _typed(context: Any, first: Any, second: Any, on: Any, n: Any, sums: Any) -> Any:
    if all(array.layout == "C" for array in (first, second, on, sums)):
        return types.void(first, second, on, types.intp, sums), _emit
    return None


_vectorised: Any = intrinsic(_typed)
overload(hidden, inline="always")(
    lambda first, second, on, n, sums: (
        lambda first, second, on, n, sums: _vectorised(first, second, on, n, sums)
    )
)
