"""t-SNE's view of the vectors: how strongly each pair of near neighbours belongs together."""

from typing import TYPE_CHECKING

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.maps.nearest import cut, in_turns, nearest_neighbours

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS_PER_PERPLEXITY = 3
BLOCK_LINKS = 200_000  # One thread's work between two reports.
_PAGED_IN_AT_ONCE = 2_000_000
_LINKING = Message("Linking neighbours")


def neighbour_count(count: int, perplexity: float) -> int:
    return int(min(count - 1, NEIGHBOURS_PER_PERPLEXITY * perplexity))


def affinities(vectors: np.ndarray, perplexity: float, threads: int) -> "Work[csr_array]":
    """The symmetric matrix P, which sums to 1, over the cosine neighbours of four or more unit vectors."""
    from explorer.kernels.neighbours import weigh_neighbours

    count = len(vectors)
    neighbours, weights = yield from nearest_neighbours(vectors, neighbour_count(count, perplexity), threads)
    perplexity = min(perplexity, (count - 1) / NEIGHBOURS_PER_PERPLEXITY)

    def weigh(rows: slice) -> None:
        weigh_neighbours(weights[rows], float(perplexity))
        weights[rows] /= 2 * count

    blocks = cut(count, BLOCK_LINKS // neighbours.shape[1])
    yield from in_turns(weigh, blocks, threads, _LINKING)
    return (yield from _symmetric(neighbours, weights, blocks))


def _symmetric(neighbours: np.ndarray, weights: np.ndarray, blocks: list[slice]) -> "Work[csr_array]":
    """The links plus their transpose. SciPy would take seconds over many, and cannot be stopped."""
    from scipy.sparse import csr_array

    from explorer.kernels.neighbours import link_both_ways, merge_repeats

    count, width = neighbours.shape
    sizes = np.full(count, width)
    for rows in blocks:
        yield Progress(_LINKING, 1.0)
        sizes += np.bincount(neighbours[rows].ravel(), minlength=count)
    bounds = np.append(0, sizes.cumsum()).astype(np.int32)
    ends, merged, places = bounds[:-1].copy(), np.zeros_like(bounds), np.full(count, -1, np.int32)
    columns, values = np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.float32)
    for start in range(0, len(columns), _PAGED_IN_AT_ONCE):  # Or else the first block would wait for every page.
        yield Progress(_LINKING, 1.0)
        columns[start : start + _PAGED_IN_AT_ONCE] = values[start : start + _PAGED_IN_AT_ONCE] = 0
    for rows in blocks:
        yield Progress(_LINKING, 1.0)
        link_both_ways(neighbours[rows], weights[rows], rows.start, ends, columns, values)
    for rows in blocks:
        yield Progress(_LINKING, 1.0)
        edges = slice(rows.start, rows.stop + 1)
        merge_repeats(bounds[edges], merged[edges], places, columns, values)
    return csr_array((values[: merged[-1]], columns[: merged[-1]], merged), shape=(count, count))
