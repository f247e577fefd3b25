"""Products of a sparse matrix, given as its rows' bounds, columns and values, with a dense one of padded rows."""

import numpy as np

from explorer.kernels.rows import add_weighted, weighted_sum
from explorer.kernels.simd import lane_kernel


@lane_kernel
def multiply(bounds: np.ndarray, columns: np.ndarray, values: np.ndarray, dense: np.ndarray, out: np.ndarray) -> None:
    """out = sparse @ dense, where `out` starts as zeros."""
    for row in range(len(bounds) - 1):
        first, end = bounds[row], bounds[row + 1]
        if end > first:
            weighted_sum(out, row, dense, columns[first:end], values[first:end])


@lane_kernel
def add_transposed(
    bounds: np.ndarray, columns: np.ndarray, values: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    """out += sparse.T @ dense."""
    for row in range(len(bounds) - 1):
        first, end = bounds[row], bounds[row + 1]
        if end > first:
            add_weighted(dense, row, out, columns[first:end], values[first:end])
