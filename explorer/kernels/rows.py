"""Matrices laid out for the vector instructions, and operations on their whole rows."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from explorer.kernels.emitting import LANES, VECTOR, Emitter, constant, emitted, index

LINE = 16  # float32 values in a cache line
_AT_ONCE = 10  # rows whose addresses fit in registers


def padded_zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix that starts on a cache line and is widened to whole vectors. Training leaves the padding 0."""
    width = -(-columns // LANES) * LANES
    spare = np.zeros(rows * width + LINE, np.float32)
    skip = -(spare.ctypes.data // spare.itemsize) % LINE
    return spare[skip : skip + rows * width].reshape(rows, width)


@emitted()
def prefetch(emit: Emitter, values: Any, place: ir.Value) -> None:
    """The place may lie outside the array."""
    _prefetch(emit, values.data, place)


@emitted()
def prefetch_row(emit: Emitter, matrix: Any, row: ir.Value) -> None:
    start = emit.row(matrix, row)
    with emit.loop(emit.width(matrix), LINE) as column:
        _prefetch(emit, start, column)


def _prefetch(emit: Emitter, start: ir.Value, offset: ir.Value) -> None:
    # The first cache can await only a few lines at once, and the kernel's own loads would queue behind them.
    for_reading, second_cache, as_data = map(cgutils.int32_t, (0, 2, 1))
    address = emit.address(start, offset, cgutils.int8_t)
    emit.call("llvm.prefetch.p0", ir.VoidType(), address, for_reading, second_cache, as_data)


@emitted()
def start_mean(emit: Emitter, means: Any, changes: Any, slot: ir.Value, matrix: Any, rows: Any) -> None:
    """means[slot] = the mean of matrix[rows], which are not none; changes[slot] = 0."""
    builder, mean, change = emit.builder, emit.row(means, slot), emit.row(changes, slot)
    share = builder.fdiv(constant(1), emit.splat(builder.sitofp(rows.nitems, ir.FloatType())))
    with emit.columns(matrix) as column:
        emit.store(mean, column, constant(0))
        emit.store(change, column, constant(0))
    for _, some in _some_rows(emit, matrix, rows):
        with emit.columns(matrix) as column:
            total = reduce(builder.fadd, [emit.load(row, column) for row in some])
            emit.store(mean, column, emit.multiply_add(total, share, emit.load(mean, column)))


@emitted()
def add_change(emit: Emitter, changes: Any, slot: ir.Value, matrix: Any, rows: Any) -> None:
    """Add changes[slot] to each of matrix[rows], which are not none."""
    change = emit.row(changes, slot)
    for _, some in _some_rows(emit, matrix, rows):
        with emit.columns(matrix) as column:
            value = emit.load(change, column)
            for row in some:
                emit.add_to(row, column, value)


@emitted()
def weighted_sum(emit: Emitter, sums: Any, slot: ir.Value, matrix: Any, rows: Any, weights: Any) -> None:
    """sums[slot] = weights @ matrix[rows], which are not none."""
    total = emit.row(sums, slot)
    with emit.columns(matrix) as column:
        emit.store(total, column, constant(0))
    for some in _some_weighted_rows(emit, matrix, rows, weights):
        with emit.columns(matrix) as column:
            value = emit.load(total, column)
            for row, weight in some:
                value = emit.multiply_add(weight, emit.load(row, column), value)
            emit.store(total, column, value)


@emitted()
def add_weighted(emit: Emitter, changes: Any, slot: ir.Value, matrix: Any, rows: Any, weights: Any) -> None:
    """Add weights[i] · changes[slot] to each matrix[rows[i]], which are not none."""
    change = emit.row(changes, slot)
    for some in _some_weighted_rows(emit, matrix, rows, weights):
        with emit.columns(matrix) as column:
            value = emit.load(change, column)
            for row, weight in some:
                emit.store(row, column, emit.multiply_add(weight, value, emit.load(row, column)))


def _some_weighted_rows(
    emit: Emitter, matrix: Any, rows: Any, weights: Any
) -> Iterator[list[tuple[ir.Value, ir.Value]]]:
    for first, some in _some_rows(emit, matrix, rows):
        start = emit.builder.gep(weights.data, [first])
        yield [(row, emit.splat(emit.load(start, index(i), VECTOR.element))) for i, row in enumerate(some)]


def _some_rows(emit: Emitter, matrix: Any, rows: Any) -> Iterator[tuple[ir.Value, list[ir.Value]]]:
    with emit.loop(rows.nitems, _AT_ONCE) as first:
        for count in emit.cases(emit.builder.sub(rows.nitems, first), _AT_ONCE):
            yield first, emit.listed_rows(matrix, rows, first, count)
