"""Documents as dense unit vectors, which is what maps and clusters take."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.work import Work
from explorer.models.sparse import SparseRows
from explorer.models.svd import truncated_svd
from explorer.space.documents import DocumentSpace
from explorer.space.model import unit

_DIMENSIONS, _PASSES = 100, 2

_axes: WeakKeyDictionary[DocumentSpace, np.ndarray] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Directions:
    space: DocumentSpace
    axes: np.ndarray | None  # for sparse vectors: the main dimensions of their unit vectors

    def of_vectors(self, vectors: Any) -> np.ndarray:
        return unit(vectors if self.axes is None else vectors @ self.axes)

    def of_documents(self, documents: np.ndarray) -> np.ndarray:
        return self.of_vectors(self.space.vectors[documents])


def find_directions(space: DocumentSpace) -> Work[Directions]:
    if space.is_sparse and space not in _axes:
        terms = SparseRows.of(space.vectors)
        units = SparseRows(terms.bounds, terms.columns, terms.values * terms.spread(space.inverse_lengths), terms.width)
        _axes[space] = np.ascontiguousarray((yield from truncated_svd(units, _DIMENSIONS, _PASSES)).right)
    return Directions(space, _axes.get(space))


def sample_documents(space: DocumentSpace, count: int) -> np.ndarray:
    """In order, none of them blank, and the same each time. A larger sample holds a smaller one."""
    shuffled = np.random.default_rng(0).permutation(len(space.is_blank))
    return np.sort(shuffled[~space.is_blank[shuffled]][:count])
