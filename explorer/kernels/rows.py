"""Matrices laid out for the vector instructions, and whole-row operations on them."""

import numpy as np

from explorer.kernels.compiling import inline
from explorer.kernels.simd import LANES, load, prefetch, splat, store

_LINE = 16  # float32 values in a cache line


def padded_zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix that starts on a cache line and is widened to whole vectors. Training leaves the padding 0."""
    width = -(-columns // LANES) * LANES
    spare = np.zeros(rows * width + _LINE, np.float32)
    skip = -(spare.ctypes.data // spare.itemsize) % _LINE
    return spare[skip : skip + rows * width].reshape(rows, width)


@inline
def prefetch_row(matrix: np.ndarray, row: int) -> None:
    for column in range(0, matrix.shape[1], _LINE):
        prefetch(matrix, row, column)


@inline
def clear_row(matrix: np.ndarray, row: int) -> None:
    for column in range(0, matrix.shape[1], LANES):
        store(matrix, row, column, splat(0))


@inline
def add_row(matrix: np.ndarray, row: int, source: np.ndarray, source_row: int, scale: float) -> None:
    for column in range(0, matrix.shape[1], LANES):
        store(matrix, row, column, load(matrix, row, column) + splat(scale) * load(source, source_row, column))
