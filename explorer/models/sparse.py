"""A matrix that is mostly zeros, as three plain arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from explorer.core.texts import bounds_of
from explorer.core.work import Progress, Work


@dataclass(frozen=True, eq=False)
class SparseRows:
    bounds: np.ndarray  # int64: row i is columns[bounds[i]:bounds[i + 1]], in any order and none twice
    columns: np.ndarray  # int32
    values: np.ndarray  # float32
    width: int

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.bounds, self.columns, self.values

    @staticmethod
    def of(matrix: Any) -> "SparseRows":
        """From SciPy's CSR."""
        return SparseRows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data, matrix.shape[1])

    @staticmethod
    def stack(parts: list["SparseRows"], progress: Progress) -> Work["SparseRows"]:
        """Empties the list as it goes, so that the cells are not held twice."""
        bounds = bounds_of(np.concatenate([np.diff(part.bounds) for part in parts]))
        whole = SparseRows(bounds, np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.float32), parts[0].width)
        end = bounds[-1]
        while parts:
            yield progress
            part = parts.pop()
            cells = slice(end - len(part.values), end)
            whole.columns[cells], whole.values[cells], end = part.columns, part.values, cells.start
        return whole

    def between(self, first: int, end: int) -> "SparseRows":
        """These rows, without a copy."""
        cells = slice(self.bounds[first], self.bounds[end])
        return SparseRows(
            self.bounds[first : end + 1] - cells.start, self.columns[cells], self.values[cells], self.width
        )

    def pieces(self, cells: int) -> Iterator[tuple[slice, "SparseRows"]]:
        """Runs of rows that hold about this many cells."""
        for first, end in runs(self.bounds, cells):
            yield slice(first, end), self.between(first, end)

    def times(self, dense: np.ndarray) -> np.ndarray:
        """The product with a matrix from `padded_zeros`."""
        from explorer.kernels import rows, sparse

        product = rows.padded_zeros(len(self), dense.shape[1])
        sparse.multiply(*self.arrays, dense, product)
        return product

    def where(self, kept: np.ndarray) -> "SparseRows":
        places = np.flatnonzero(kept)
        return SparseRows(places.searchsorted(self.bounds), self.columns[places], self.values[places], self.width)

    def spread(self, of_rows: np.ndarray) -> np.ndarray:
        """A value for each row, as one for each cell."""
        return np.repeat(of_rows, np.diff(self.bounds))

    def row_sums(self, of_cells: np.ndarray) -> np.ndarray:
        sums, filled = np.zeros(len(self)), np.flatnonzero(np.diff(self.bounds))
        sums[filled] = np.add.reduceat(of_cells, self.bounds[filled], dtype=np.float64)
        return sums

    def as_scipy(self) -> Any:
        from scipy.sparse import csr_array

        # With 64-bit bounds, SciPy would widen a copy of the columns to match.
        bounds = self.bounds.astype(np.int32) if self.bounds[-1] < 2**31 else self.bounds
        return csr_array((self.values, self.columns, bounds), (len(self), self.width))


@dataclass(frozen=True, eq=False)
class WithZeros:
    """Reads like the dense matrix, a slice of rows at a time."""

    matrix: SparseRows

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.matrix), self.matrix.width

    def __getitem__(self, rows: slice) -> np.ndarray:
        return self.matrix.between(*rows.indices(len(self))[:2]).as_scipy().toarray()


def runs(bounds: np.ndarray, size: int) -> Iterator[tuple[int, int]]:
    """Group the stretches between these bounds into runs of about this size: the first of each, and the end."""
    cuts = bounds.searchsorted(np.arange(size, bounds[-1], size))
    return pairwise(np.unique([0, *cuts, len(bounds) - 1]).tolist())
