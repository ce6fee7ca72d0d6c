"""Writing one Q-value into a state's row of the table, in vector instructions."""

from typing import Any

import numpy as np
from numpy import uint64 as u64

from qgame.base.jit import inlined, instructions


@inlined
def set_q(row: Any, action: Any, q: Any) -> None:
    """Also keeps the row's `max_q` and `best`."""
    row.max_q, row.best = _put_among_four(row, u64(action), q)


@instructions("Tuple((float64, uint64))")
def _put_among_four(ir: Any, code: Any, row: Any, action: Any, q: Any) -> tuple[Any, Any]:
    """`row.q[action] = q`, and then `bits.greatest(*row.q)`, on all four at once.

    Numba finds no vectors in four values, and taking them one by one slows a step by a third.
    """
    index, four = ir.IntType(64), ir.VectorType(q.type, 4)
    place = code.bitcast(row, four.as_pointer())  # A row begins with its `q`.
    old = code.load(place, align=8)
    chosen = code.icmp_unsigned(
        "==", _fourfold(ir, code, action), ir.VectorType(index, 4)([0, 1, 2, 3])
    )
    new = code.select(chosen, _fourfold(ir, code, q), old)
    code.store(new, place, align=8)
    # The other three come first, since they need not wait for `q`.
    top = code.select(chosen, four([-np.inf] * 4), old)
    for order in ([1, 0, 3, 2], [2, 3, 0, 1]):
        top = _greater(code, top, _reordered(ir, code, top, order))
    top = _greater(code, top, _fourfold(ir, code, q))
    tied = code.bitcast(code.fcmp_ordered(">=", new, top), ir.IntType(4))
    return code.extract_element(top, index(0)), code.zext(tied, index)


def _fourfold(ir: Any, code: Any, value: Any) -> Any:
    first = code.insert_element(ir.VectorType(value.type, 4)(None), value, ir.IntType(32)(0))
    return _reordered(ir, code, first, [0] * 4)


def _reordered(ir: Any, code: Any, four: Any, order: list[int]) -> Any:
    return code.shuffle_vector(four, four, ir.VectorType(ir.IntType(32), 4)(order))


def _greater(code: Any, one: Any, other: Any) -> Any:
    return code.select(code.fcmp_ordered(">", one, other), one, other)
