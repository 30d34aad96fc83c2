"""A network's two hidden layers, written as LLVM vectors so that they stay in the registers.

The training spends much of its time here, and this is several times as fast as compiled loops.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from engine.networks import Floats

NARROW = 32
"""The units of the second hidden layer."""
_BLOCK = 64
"""Those of the first are taken so many at a time, and must be a multiple of it."""


def hidden(
    first: Floats, second: Floats, swaps: NDArray[np.intp], count: int, wide: Floats, sums: Floats
) -> None:
    """Move the first layer's sums, `wide`, by `count` pairs of an input gained and an input lost.

    Then fill in the second layer's `sums`, without their bias.
    """
    wide += (first[swaps[0 : 2 * count : 2]] - first[swaps[1 : 2 * count : 2]]).sum(axis=0)
    sums[:] = np.maximum(wide, 0) @ second


_slot: Any = cgutils.alloca_once_value


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    first, second, swaps, wide, sums = (
        context.make_array(signature.args[n])(context, builder, arguments[n])
        for n in (0, 1, 2, 4, 5)
    )
    block, narrow = (ir.VectorType(ir.FloatType(), size) for size in (_BLOCK, NARROW))
    whole, fast, width = cgutils.intp_t, ("fast",), builder.extract_value(first.shape, 1)

    def at(array: Any, kind: Any, start: Any) -> Any:
        return builder.bitcast(builder.gep(array.data, [start]), kind.as_pointer())

    def add(slot: Any, term: Any) -> None:
        builder.store(builder.fadd(builder.load(slot), term, flags=fast), slot)

    result = _slot(builder, narrow(None))
    with cgutils.for_range_slice(builder, whole(0), width, whole(_BLOCK)) as (start, _):
        total = _slot(builder, builder.load(at(wide, block, start), align=4))
        with cgutils.for_range(builder, arguments[3]) as loop:
            rows = []
            for side in (0, 1):
                place = builder.add(builder.mul(loop.index, whole(2)), whole(side))
                row = builder.mul(builder.load(builder.gep(swaps.data, [place])), width)
                rows.append(builder.load(at(first, block, builder.add(row, start)), align=4))
            add(total, builder.fsub(*rows))
        builder.store(builder.load(total), at(wide, block, start), align=4)
        lit = builder.bitcast(builder.fcmp_ordered(">", builder.load(total), block(None)), whole)
        left = _slot(builder, lit)
        with cgutils.for_range(builder, builder.ctpop(lit)):  # Most units are off.
            bits = builder.load(left)
            unit = builder.add(start, builder.cttz(bits, cgutils.true_bit))
            builder.store(builder.and_(bits, builder.sub(bits, whole(1))), left)
            level = builder.load(builder.gep(wide.data, [unit]))
            one = builder.insert_element(narrow(None), level, whole(0))
            spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), NARROW)(None))
            weights = builder.load(at(second, narrow, builder.mul(unit, whole(NARROW))), align=4)
            add(result, builder.fmul(spread, weights, flags=fast))
    builder.store(builder.load(result), at(sums, narrow, whole(0)), align=4)
    return context.get_dummy_value()


def _typed(
    context: Any, first: Any, second: Any, swaps: Any, count: Any, wide: Any, sums: Any
) -> Any:
    if all(array.layout == "C" for array in (first, second, swaps, wide, sums)):
        return types.void(first, second, swaps, types.intp, wide, sums), _emit
    return None


_vectorised: Any = intrinsic(_typed)
overload(hidden, inline="always")(
    lambda first, second, swaps, count, wide, sums: (
        lambda first, second, swaps, count, wide, sums: _vectorised(
            first, second, swaps, count, wide, sums
        )
    )
)
