"""t-SNE's view of the vectors: how strongly each pair of near neighbours belongs together."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS_PER_PERPLEXITY = 3
# A block of rows is one thread's work between two reports. These bound its memory and its time.
BLOCK_COSINES = 4_000_000
BLOCK_PRODUCTS = 1_000_000_000
BLOCK_LINKS = 100_000


def neighbour_count(count: int, perplexity: float) -> int:
    return int(min(count - 1, NEIGHBOURS_PER_PERPLEXITY * perplexity))


def affinities(vectors: np.ndarray, perplexity: float, threads: int) -> "Work[csr_array]":
    """The symmetric matrix P, which sums to 1, over the exact cosine neighbours of four or more unit vectors."""
    from scipy.sparse import csr_array

    from explorer.kernels.neighbours import collect_nearest, weigh_neighbours

    stage = Message("Finding neighbours")
    count = len(vectors)
    width = neighbour_count(count, perplexity)
    perplexity = min(perplexity, (count - 1) / NEIGHBOURS_PER_PERPLEXITY)
    # Zero vectors get an axis of their own, so that they gather instead of clinging to arbitrary points.
    vectors = np.column_stack([vectors, ~vectors.any(axis=1)])
    neighbours = np.empty((count, width), np.int32)
    weights = np.empty((count, width), np.float32)
    height = max(1, min(BLOCK_COSINES // count, BLOCK_PRODUCTS // vectors.size, BLOCK_LINKS // width))

    def link_block(start: int) -> None:
        rows = slice(start, start + height)
        cosines = vectors[rows] @ vectors.T
        np.fill_diagonal(cosines[:, rows], -2)  # No point is its own neighbour.
        lowest = np.partition(cosines, -width)[:, -width].copy()
        collect_nearest(cosines, lowest, neighbours[rows], weights[rows])
        weigh_neighbours(weights[rows], float(perplexity))
        weights[rows] /= 2 * count

    starts = range(0, count, height)
    with ThreadPoolExecutor(threads) as pool:
        for first in range(0, len(starts), threads):
            yield Progress(stage, first / len(starts))
            list(pool.map(link_block, starts[first : first + threads]))

    yield Progress(stage, 1.0)
    bounds = np.arange(count + 1, dtype=np.int32) * width
    outgoing = csr_array((weights.ravel(), neighbours.ravel(), bounds), shape=(count, count))
    incoming = outgoing.T.tocsr()
    yield Progress(stage, 1.0)
    return outgoing + incoming
