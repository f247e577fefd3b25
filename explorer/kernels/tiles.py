"""The two small matrix products of training, between some rows of `inputs` and a tile of rows of `outputs`.

The tile is the first TILE of `targets`, or all if they are fewer. Taking two inputs at a time fills the 16 registers
of AVX2, and every shape has its own code, so that none is padded. Both lists may repeat a row; neither may be empty.
"""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from explorer.kernels.emitting import LANES, VECTOR, Emitter, constant, emitted, index

TILE = 6
_NO_SCORE = -1e30


@emitted()
def score_tile(emit: Emitter, scores: Any, inputs: Any, rows: Any, outputs: Any, targets: Any) -> None:
    """scores[i, k] = inputs[rows[i]] · outputs[targets[k]]. The other lanes get a score too low to count."""
    builder = emit.builder
    for first, height, tile in _shapes(emit, rows, outputs, targets):
        sources = emit.listed_rows(inputs, rows, first, height)
        sums = [[cgutils.alloca_once_value(builder, constant(0)) for _ in tile] for _ in sources]
        with emit.columns(inputs) as column:
            xs = [emit.load(source, column) for source in sources]
            for k, target in enumerate(tile):
                y = emit.load(target, column)
                for i, x in enumerate(xs):
                    builder.store(emit.multiply_add(x, y, builder.load(sums[i][k])), sums[i][k])
        for i in range(height):
            totals = _lane_totals(emit, [builder.load(total) for total in sums[i]])
            emit.store(emit.row(scores, first), index(i * LANES), totals)


@emitted()
def update_tile(emit: Emitter, steps: Any, inputs: Any, moved: Any, rows: Any, outputs: Any, targets: Any) -> None:
    """moved[rows[i]] += steps[i, k] · outputs[targets[k]], and outputs[targets[k]] += steps[i, k] · inputs[rows[i]].

    `moved` is `inputs` itself, or a matrix of the same width that collects their change.
    """
    for first, height, tile in _shapes(emit, rows, outputs, targets):
        sources, sinks = (emit.listed_rows(matrix, rows, first, height) for matrix in (inputs, moved))
        start = emit.row(steps, first)
        sizes = [
            [emit.splat(emit.load(start, index(i * LANES + k), VECTOR.element)) for i in range(height)]
            for k in range(len(tile))
        ]
        with emit.columns(inputs) as column:
            xs = [emit.load(source, column) for source in sources]
            changes = [constant(-0.0)] * height
            for target, pair in zip(tile, sizes, strict=True):
                y = emit.load(target, column)
                changes = [emit.multiply_add(size, y, change) for size, change in zip(pair, changes, strict=True)]
                for size, x in zip(pair, xs, strict=True):
                    y = emit.multiply_add(size, x, y)
                emit.store(target, column, y)
            for sink, change in zip(sinks, changes, strict=True):
                emit.add_to(sink, column, change)


def _shapes(emit: Emitter, rows: Any, outputs: Any, targets: Any) -> Iterator[tuple[ir.Value, int, list[ir.Value]]]:
    """For each size of tile, cover the rows in twos: the place of the first, how many, and the tile's addresses."""
    for width in emit.cases(targets.nitems, TILE):
        tile = emit.listed_rows(outputs, targets, index(0), width)
        with emit.loop(rows.nitems, 2) as first:
            for height in emit.cases(emit.builder.sub(rows.nitems, first), 2):
                yield first, height, tile


def _lane_totals(emit: Emitter, vectors: list[ir.Value]) -> ir.Value:
    """Lane k holds the sum of vectors[k]. Each round halves their number, with shuffles that take AVX one step."""
    picks = [k if k < len(vectors) else LANES + k for k in range(LANES)]
    neighbours = ([0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15])
    halves = ([0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15])
    for left, right in (neighbours, neighbours, halves):
        pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]], strict=False)
        vectors = [emit.builder.fadd(emit.shuffle(x, y, left), emit.shuffle(x, y, right)) for x, y in pairs]
    return emit.shuffle(vectors[0], constant(_NO_SCORE), picks)
