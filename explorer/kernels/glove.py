"""GloVe's AdaGrad step over blocks of co-occurrence cells (Pennington et al., 2014)."""

import math
from typing import Any

import numpy as np
from llvmlite import ir

from explorer.kernels.emitting import LANES, VECTOR, Emitter, constant, emitted, index
from explorer.kernels.rows import padded_zeros, prefetch_row
from explorer.kernels.simd import (
    exp,
    inverse_root,
    lane_kernel,
    lane_sum,
    load,
    load_from,
    maximum,
    splat,
    store,
    where_positive,
)
from explorer.kernels.tiles import TILE, score_tile

_EXPONENT = 0.75
_CELLS_AHEAD = 16


@lane_kernel
def deal_cells(
    bounds: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    rows: np.ndarray,
    band_of: np.ndarray,
    slots: np.ndarray,
    cells: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """List these rows of a sparse matrix by their columns' bands. `slots` is each band's next free place."""
    for row in rows:
        for cell in range(bounds[row], bounds[row + 1]):
            band = band_of[columns[cell]]
            slot = slots[band]
            cells[0][slot], cells[1][slot], cells[2][slot] = row, columns[cell], values[cell]
            slots[band] = slot + 1


def train_glove(
    factors: tuple[np.ndarray, ...],
    cells: tuple[np.ndarray, np.ndarray, np.ndarray],
    starts: np.ndarray,
    length: int,
    x_max: float,
    rate: float,
) -> tuple[float, int]:
    """Fit word · context to the logs of the counts, in the cells from each start to `length` past it.

    `factors` are the words, the contexts and the AdaGrad sums of each; biases are columns of them. `cells` are the
    rows, the columns and the logs, which have LANES values to spare. Returns the summed loss and the number of cells.
    """
    return _train(*factors, *cells, starts, length, math.log(x_max), rate, padded_zeros(1, LANES))


@lane_kernel
def _train(
    words: np.ndarray,
    contexts: np.ndarray,
    word_sums: np.ndarray,
    context_sums: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    logs: np.ndarray,
    starts: np.ndarray,
    length: int,
    log_x_max: float,
    rate: float,
    scores: np.ndarray,
) -> tuple[float, int]:
    loss, cells, zero = 0.0, 0, splat(0.0)
    for start in starts:
        cell, ahead, end = start, start + 1, min(start + length, len(rows))
        cells += end - cell
        while cell < end:
            while ahead < min(cell + _CELLS_AHEAD, end):
                if rows[ahead] != rows[ahead - 1]:
                    prefetch_row(words, rows[ahead])
                    prefetch_row(word_sums, rows[ahead])
                ahead += 1
            # The cells of a tile share their word, which takes their steps together.
            size = 1
            while size < TILE and cell + size < end and rows[cell + size] == rows[cell]:
                size += 1
            tile = columns[cell : cell + size]
            score_tile(scores, words, rows[cell : cell + 1], contexts, tile)
            dots, targets = load(scores, 0), load_from(logs, cell)
            errors = where_positive(splat(-1e29) - dots, zero, dots - targets)
            weighted = errors * exp(splat(-_EXPONENT) * maximum(splat(log_x_max) - targets, zero))
            loss += lane_sum(weighted * errors)
            store(scores, 0, splat(-rate) * weighted)
            _adagrad_tile(scores, words, word_sums, rows[cell], contexts, context_sums, tile)
            cell += size
    return loss / 2, cells


@emitted()
def _adagrad_tile(
    emit: Emitter, steps: Any, words: Any, word_sums: Any, row: ir.Value, contexts: Any, context_sums: Any, tile: Any
) -> None:
    """The word moves along each steps[k] · contexts[tile[k]], and that context along steps[k] · the word."""
    builder = emit.builder
    word, word_sum = emit.row(words, row), emit.row(word_sums, row)
    for width in emit.cases(tile.nitems, TILE):
        targets, sums = (emit.listed_rows(matrix, tile, index(0), width) for matrix in (contexts, context_sums))
        sizes = [emit.splat(emit.load(steps.data, index(k), VECTOR.element)) for k in range(width)]
        with emit.columns(words) as column:
            x, x_squares, x_step = emit.load(word, column), emit.load(word_sum, column), constant(-0.0)
            for target, target_sum, size in zip(targets, sums, sizes, strict=True):
                y = emit.load(target, column)
                along_y, along_x = builder.fmul(size, y), builder.fmul(size, x)
                x_step, x_squares = builder.fadd(x_step, along_y), emit.multiply_add(along_y, along_y, x_squares)
                y_squares = emit.multiply_add(along_x, along_x, emit.load(target_sum, column))
                emit.store(target_sum, column, y_squares)
                emit.store(target, column, emit.multiply_add(along_x, inverse_root(emit, y_squares), y))
            emit.store(word_sum, column, x_squares)
            emit.store(word, column, emit.multiply_add(x_step, inverse_root(emit, x_squares), x))
