"""The two small matrix products of training, between some rows of `inputs` and up to TILE rows of `outputs`.

Each works on two input rows at a time, so that 2 × TILE running values fill the 16 registers of AVX2. The Python
loops here run while compiling: they write straight-line code for every tile shape, so none is padded or slow.
`rows` and `targets` are contiguous int32 arrays of row numbers, and may repeat a row.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from explorer.kernels.simd import LANES, constant, emit_address, emit_multiply_add, emit_shuffle, emit_splat

TILE = 6
_index = cgutils.intp_t
_NO_SCORE = -1e30


@intrinsic
def score_tile(_: Any, scores: Any, inputs: Any, rows: Any, outputs: Any, targets: Any) -> Any:
    """scores[i, k] = inputs[rows[i]] · outputs[targets[k]]. The other lanes get a score whose exponential is nil."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        scores, inputs, rows, outputs, targets = _arrays(context, builder, signature, args)

        def tile(places: list[ir.Value], width: int) -> None:
            xs = [_row(builder, inputs, rows, place) for place in places]
            ys = [_row(builder, outputs, targets, _index(k)) for k in range(width)]
            sums = [[cgutils.alloca_once_value(builder, constant(0)) for _ in ys] for _ in xs]
            with _each_vector(builder, inputs) as loop:
                x_values = [_load(builder, x, loop.index) for x in xs]
                for k, y in enumerate(ys):
                    y_value = _load(builder, y, loop.index)
                    for x_value, row in zip(x_values, sums, strict=True):
                        builder.store(emit_multiply_add(builder, x_value, y_value, builder.load(row[k])), row[k])
            for place, row in zip(places, sums, strict=True):
                totals = _lane_totals(builder, [builder.load(slot) for slot in row])
                builder.store(totals, emit_address(builder, scores, place, _index(0)), align=4)

        _each_tile(builder, rows, targets, tile)

    return types.void(scores, inputs, rows, outputs, targets), emit


@intrinsic
def update_tile(_: Any, steps: Any, inputs: Any, moved: Any, rows: Any, outputs: Any, targets: Any) -> Any:
    """moved[rows[i]] += steps[i, k] · outputs[targets[k]], and outputs[targets[k]] += steps[i, k] · inputs[rows[i]].

    `moved` is `inputs` itself, or a matrix of the same width that collects their change.
    """

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        steps, inputs, moved, rows, outputs, targets = _arrays(context, builder, signature, args)

        def step(place: ir.Value, k: int) -> ir.Value:
            address = builder.bitcast(emit_address(builder, steps, place, _index(k)), steps.data.type)
            return emit_splat(builder, builder.load(address))

        def tile(places: list[ir.Value], width: int) -> None:
            xs = [_row(builder, inputs, rows, place) for place in places]
            sinks = [_row(builder, moved, rows, place) for place in places]
            ys = [_row(builder, outputs, targets, _index(k)) for k in range(width)]
            sizes = [[step(place, k) for k in range(width)] for place in places]
            with _each_vector(builder, inputs) as loop:
                x_values = [_load(builder, x, loop.index) for x in xs]
                changes = [constant(-0.0) for _ in xs]
                for k, y in enumerate(ys):
                    before = after = _load(builder, y, loop.index)
                    for i in range(len(xs)):
                        changes[i] = emit_multiply_add(builder, sizes[i][k], before, changes[i])
                    for i, x_value in enumerate(x_values):
                        after = emit_multiply_add(builder, sizes[i][k], x_value, after)
                    _store(builder, y, loop.index, after)
                for sink, change in zip(sinks, changes, strict=True):
                    _store(builder, sink, loop.index, builder.fadd(_load(builder, sink, loop.index), change))

        _each_tile(builder, rows, targets, tile)

    return types.void(steps, inputs, moved, rows, outputs, targets), emit


def _each_tile(builder: ir.IRBuilder, rows: Any, targets: Any, tile: Callable[[list[ir.Value], int], None]) -> None:
    """Branch on the number of targets, then cover the rows with pairs and an odd one out."""
    done = builder.append_basic_block()
    pairs = builder.lshr(rows.nitems, _index(1))
    switch = builder.switch(targets.nitems, done)
    for width in range(1, TILE + 1):
        case = builder.append_basic_block()
        switch.add_case(_index(width), case)
        builder.position_at_end(case)
        with cgutils.for_range(builder, pairs) as loop:
            first = builder.shl(loop.index, _index(1))
            tile([first, builder.add(first, _index(1))], width)
        with builder.if_then(builder.trunc(rows.nitems, ir.IntType(1))):
            tile([builder.sub(rows.nitems, _index(1))], width)
        builder.branch(done)
    builder.position_at_end(done)


def _lane_totals(builder: ir.IRBuilder, vectors: list[ir.Value]) -> ir.Value:
    """Lane k holds the sum of vectors[k]. Each round halves the vectors, with shuffles that AVX does in one step."""
    count = len(vectors)
    neighbours = ([0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15])
    halves = ([0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15])
    for left, right in (neighbours, neighbours, halves):
        pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]], strict=False)
        vectors = [
            builder.fadd(emit_shuffle(builder, x, y, left), emit_shuffle(builder, x, y, right)) for x, y in pairs
        ]
    return emit_shuffle(builder, vectors[0], constant(_NO_SCORE), [k if k < count else LANES + k for k in range(LANES)])


def _arrays(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> list[Any]:
    return [context.make_array(kind)(context, builder, arg) for kind, arg in zip(signature.args, args, strict=True)]


def _each_vector(builder: ir.IRBuilder, matrix: Any) -> Any:
    return cgutils.for_range(builder, builder.udiv(builder.extract_value(matrix.shape, 1), _index(LANES)))


def _row(builder: ir.IRBuilder, matrix: Any, numbers: Any, place: ir.Value) -> ir.Value:
    number = builder.sext(builder.load(builder.gep(numbers.data, [place])), _index)
    return emit_address(builder, matrix, number, _index(0))


def _load(builder: ir.IRBuilder, row: ir.Value, vector: ir.Value) -> ir.Value:
    return builder.load(builder.gep(row, [vector]), align=4)


def _store(builder: ir.IRBuilder, row: ir.Value, vector: ir.Value, value: ir.Value) -> None:
    builder.store(value, builder.gep(row, [vector]), align=4)
