"""The leading singular vectors of a sparse matrix, by subspace iteration (Halko et al., 2011).

The libraries' versions cannot report progress or stop, and their sparse products are several times slower.
"""

from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.models.kind import Estimate
from explorer.models.random_rows import random_rows
from explorer.models.result import COMPILING
from explorer.models.sparse import SparseRows

_SPARE = 28  # directions beyond those wanted, which speed up the convergence of the last ones
_PRODUCTS_AT_ONCE = 150_000_000
_NEGLIGIBLE = 1e-11  # as a share of the largest eigenvalue: rounding noise


class Svd(NamedTuple):
    left: np.ndarray
    values: np.ndarray  # falling; fewer than were asked for if the matrix has no more
    right: np.ndarray


def truncated_svd(matrix: SparseRows, count: int, passes: int) -> Work[Svd]:
    """The matrix must not be all zeros. The same matrix always gives the same result."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):  # the dense products are small, and threads stall on a busy computer
        return (yield from _iterate(matrix, count, passes))


def _iterate(matrix: SparseRows, count: int, passes: int) -> Work[Svd]:
    basis = yield from random_rows(matrix.width, min(count + _SPARE, matrix.width), np.random.default_rng(0))
    yield COMPILING
    from explorer.kernels import rows, sparse

    sparse.add_transposed(*matrix.between(0, 0).arrays, matrix.between(0, 0).times(basis), basis)
    pieces = list(matrix.pieces(_PRODUCTS_AT_ONCE // (basis.shape[1] + 50)))

    def progress(done: float) -> Progress:
        return Progress(Message("Finding the main dimensions"), done / (passes + 1))

    for done in range(passes):
        product = rows.padded_zeros(*basis.shape)
        for number, (_, piece) in enumerate(pieces):
            yield progress(done + number / len(pieces))
            sparse.add_transposed(*piece.arrays, piece.times(basis), product)
        lengths, axes = yield from _main_axes(product, progress(done + 1))
        basis = yield from _turned(product, axes / lengths, progress(done + 1))

    left = rows.padded_zeros(len(matrix), basis.shape[1])
    for number, (some, piece) in enumerate(pieces):
        yield progress(passes + number / len(pieces))
        left[some] = piece.times(basis)
    values, axes = yield from _main_axes(left, progress(passes + 1))
    values, axes = values[:count], axes[:, :count]
    left = yield from _turned(left, axes / values, progress(passes + 1))
    right = yield from _turned(basis, axes, progress(passes + 1))
    return Svd(left[:, : len(values)], values.astype(np.float32), right[:, : len(values)])


def svd_cost(height: int, width: int, cells: float, count: int, passes: int) -> Estimate:
    wide = min(count + _SPARE, width)
    seconds = (passes + 1) * 1e-9 * (cells * (5 + 0.26 * wide) + width * wide * (8 + 0.08 * wide))
    return Estimate(seconds, 4 * wide * (3 * width + 2 * height) + min(int(24 * wide * width), 25_000_000))


def _main_axes(matrix: np.ndarray, progress: Progress) -> Work[tuple[np.ndarray, np.ndarray]]:
    """The singular values and right singular vectors of a tall matrix."""
    gram = np.zeros((matrix.shape[1],) * 2)
    for part in _parts(matrix):
        yield progress
        precise = matrix[part].astype(np.float64)
        gram += precise.T @ precise
    squares, axes = np.linalg.eigh(gram)
    kept = np.flatnonzero(squares > _NEGLIGIBLE * squares[-1])[::-1]
    return np.sqrt(squares[kept]), axes[:, kept]


def _turned(matrix: np.ndarray, axes: np.ndarray, progress: Progress) -> Work[np.ndarray]:
    from explorer.kernels.rows import padded_zeros

    turned = padded_zeros(len(matrix), axes.shape[1])
    for part in _parts(matrix):
        yield progress
        turned[part, : axes.shape[1]] = matrix[part] @ axes
    return turned


def _parts(matrix: np.ndarray) -> list[slice]:
    step = max(1, 3 * _PRODUCTS_AT_ONCE // (matrix.shape[1] + 50) ** 2)
    return [slice(first, first + step) for first in range(0, len(matrix), step)]
