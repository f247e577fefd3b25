"""Every vector's nearest neighbours by cosine: exactly among few, and among many from the nearest k-means cells."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.space.model import unit

MAX_EXACT_POINTS = 30_000
CANDIDATES = 16_000  # Past that many points, each is compared with about this many.
CELL_SIZE = 400  # on average; the largest have twice as many
# A block of rows is one thread's work between two reports. These bound its memory and its time.
BLOCK_COSINES = 4_000_000
BLOCK_PRODUCTS = 1_200_000_000
BLOCK_LINKS = 100_000
_FITTING_STEPS, _FITTED_PER_CELL = 40, 4
_FINDING, _SORTING = Message("Finding neighbours"), Message("Sorting the points")


class _Cells(NamedTuple):
    order: np.ndarray  # the points, cell by cell
    bounds: np.ndarray  # cell i is order[bounds[i]:bounds[i + 1]]
    centres: np.ndarray


def nearest_neighbours(vectors: np.ndarray, width: int, threads: int) -> Work[tuple[np.ndarray, np.ndarray]]:
    """For each unit vector, the rows of `width` others and their cosines, in no order."""
    from explorer.kernels.neighbours import keep_nearest

    count = len(vectors)
    yield Progress(_FINDING, 0.0)
    # Zero vectors get an axis of their own, so that they gather instead of clinging to arbitrary points.
    vectors = np.column_stack([vectors, ~vectors.any(axis=1)])
    if count <= MAX_EXACT_POINTS:
        cells = _Cells(np.arange(count, dtype=np.int32), np.array([0, count]), vectors[:1])
        candidates, height = count, BLOCK_COSINES // count
    else:
        cells = yield from _divide(vectors, threads)
        yield Progress(_FINDING, 0.0)
        vectors, candidates, height = vectors[cells.order], max(CANDIDATES, 2 * width), count
    sizes = np.diff(cells.bounds)
    neighbours, cosines = np.empty((count, width), np.int32), np.empty((count, width), np.float32)

    def search(block: slice) -> None:
        points, queries = cells.order[block], vectors[block]
        found, kept = np.zeros((len(points), width), np.int32), np.full((len(points), width), -2, np.float32)
        closeness = queries @ cells.centres.T
        visits = _visits(closeness, sizes, candidates)
        # With the nearest cells first, few of the later cosines are worth keeping.
        for cell in np.argsort(-closeness.mean(axis=0), kind="stable"):
            if len(rows := np.flatnonzero(visits[cell])):
                members = slice(*cells.bounds[cell : cell + 2])
                keep_nearest(queries[rows] @ vectors[members].T, rows, points, cells.order[members], found, kept)
        neighbours[points], cosines[points] = found, kept

    height = min(height, BLOCK_PRODUCTS // (candidates * vectors.shape[1]), BLOCK_LINKS // width)
    yield from in_turns(search, cut(count, height), threads, _FINDING)
    return neighbours, cosines


def cut(count: int, height: int) -> list[slice]:
    height = max(1, height)
    return [slice(start, start + height) for start in range(0, count, height)]


def in_turns(task: Callable[[slice], None], blocks: Sequence[slice], threads: int, stage: Message) -> Work[None]:
    """Do every block, as many at once as there are threads."""
    with ThreadPoolExecutor(threads) as pool:
        for first in range(0, len(blocks), threads):
            yield Progress(stage, first / len(blocks))
            list(pool.map(task, blocks[first : first + threads]))


def _divide(vectors: np.ndarray, threads: int) -> Work[_Cells]:
    from sklearn.cluster import MiniBatchKMeans

    count, random = len(vectors), np.random.default_rng(0)
    means = MiniBatchKMeans(math.ceil(count / CELL_SIZE), init="random", n_init=1, compute_labels=False, random_state=0)
    for _ in range(_FITTING_STEPS):
        yield Progress(_SORTING, 0.0)
        means.partial_fit(vectors[random.integers(count, size=_FITTED_PER_CELL * means.n_clusters)])
    centres, homes = unit(means.cluster_centers_), np.empty(count, np.int32)

    def assign(rows: slice) -> None:
        homes[rows] = (vectors[rows] @ centres.T).argmax(axis=1)

    height = min(BLOCK_COSINES // len(centres), BLOCK_PRODUCTS // centres.size)
    yield from in_turns(assign, cut(count, height), threads, _SORTING)
    order = np.argsort(homes, kind="stable").astype(np.int32)
    homes = homes[order]
    # Copies of one vector can fill a cell without limit, so large cells are cut.
    starts = np.flatnonzero((np.arange(count) - homes.searchsorted(homes)) % (2 * CELL_SIZE) == 0)
    return _Cells(order, np.append(starts, count), centres[homes[starts]])


def _visits(closeness: np.ndarray, sizes: np.ndarray, candidates: int) -> np.ndarray:
    """For each cell, which queries look into it. Each takes its nearest cells until it has enough candidates."""
    ranked = np.argsort(-closeness)
    visits = np.empty(closeness.shape, bool)
    np.put_along_axis(visits, ranked, sizes[ranked].cumsum(axis=1) - sizes[ranked] < candidates, axis=1)
    return visits.T.copy()
