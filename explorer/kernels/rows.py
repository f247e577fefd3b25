"""Matrices laid out for the vector instructions, and operations on their whole rows."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from explorer.kernels.emitting import LANES, Emitter, constant, emitted

_LINE = 16  # float32 values in a cache line
_AT_ONCE = 10  # rows whose addresses fit in registers


def padded_zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix that starts on a cache line and is widened to whole vectors. Training leaves the padding 0."""
    width = -(-columns // LANES) * LANES
    spare = np.zeros(rows * width + _LINE, np.float32)
    skip = -(spare.ctypes.data // spare.itemsize) % _LINE
    return spare[skip : skip + rows * width].reshape(rows, width)


@emitted()
def prefetch_row(emit: Emitter, matrix: Any, row: ir.Value) -> None:
    start = emit.row(matrix, row)
    for_writing, nearest_cache, as_data = map(cgutils.int32_t, (1, 3, 1))
    with emit.loop(emit.width(matrix), _LINE) as column:
        address = emit.address(start, column, cgutils.int8_t)
        emit.call("llvm.prefetch.p0", ir.VoidType(), address, for_writing, nearest_cache, as_data)


@emitted()
def start_mean(emit: Emitter, means: Any, changes: Any, slot: ir.Value, matrix: Any, rows: Any) -> None:
    """means[slot] = the mean of matrix[rows], which are not none; changes[slot] = 0."""
    builder, mean, change = emit.builder, emit.row(means, slot), emit.row(changes, slot)
    share = builder.fdiv(constant(1), emit.splat(builder.sitofp(rows.nitems, ir.FloatType())))
    with emit.columns(matrix) as column:
        emit.store(mean, column, constant(0))
        emit.store(change, column, constant(0))
    for some in _some_rows(emit, matrix, rows):
        with emit.columns(matrix) as column:
            total = reduce(builder.fadd, [emit.load(row, column) for row in some])
            emit.store(mean, column, emit.multiply_add(total, share, emit.load(mean, column)))


@emitted()
def add_change(emit: Emitter, changes: Any, slot: ir.Value, matrix: Any, rows: Any) -> None:
    """Add changes[slot] to each of matrix[rows], which are not none."""
    change = emit.row(changes, slot)
    for some in _some_rows(emit, matrix, rows):
        with emit.columns(matrix) as column:
            value = emit.load(change, column)
            for row in some:
                emit.add_to(row, column, value)


def _some_rows(emit: Emitter, matrix: Any, rows: Any) -> Iterator[list[ir.Value]]:
    with emit.loop(rows.nitems, _AT_ONCE) as first:
        for count in emit.cases(emit.builder.sub(rows.nitems, first), _AT_ONCE):
            yield emit.listed_rows(matrix, rows, first, count)
