"""Documents with nearly the same words, found by MinHash (Broder, 1997) in time that grows with the text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.models.sparse import SparseRows, runs
from explorer.models.term_counts import count_terms
from explorer.space.documents import DocumentSpace
from explorer.space.rarity import with_every_word

LEAST_OVERLAP = 0.8

# A pair at the least overlap agrees in none of the bands with probability (1 − 0.8⁴)¹⁶ = 0.0002.
_BANDS, _HASHES_IN_A_BAND = 16, 4
_TIE_BITS = np.uint64(24)
_CELLS_AT_ONCE = 500_000
_GROUPS_AT_ONCE = 10_000
_STAGE = Message("Finding near-duplicates")


class Duplicates(NamedTuple):
    documents: tuple[int, ...]  # in order
    score: float  # the least overlap among the pairs that link them


def near_duplicates(space: DocumentSpace) -> Work[list[Duplicates]]:
    """Groups linked by pairs that share most of their distinct words (Jaccard's index), the largest first.

    Words are compared, rare ones too, and not vectors: many models give unlike texts nearly the same vector.
    """
    terms = yield from count_terms((yield from with_every_word(space.view)))
    terms.values[:] = 1
    pairs = yield from _candidates(terms)
    overlaps = yield from _overlaps(terms, pairs)
    close = overlaps >= LEAST_OVERLAP
    return (yield from _groups(pairs[:, close], overlaps[close], len(terms)))


def _candidates(terms: SparseRows) -> Work[np.ndarray]:
    """Two rows of documents. Those that agree in a band are paired in a chain, so that the pairs stay few."""
    from scipy.sparse import csr_array

    rng, filled = np.random.default_rng(0), np.flatnonzero(np.diff(terms.bounds))
    pairs: Any = csr_array((len(terms),) * 2, dtype=bool)
    previous = np.zeros(len(filled), np.uint64)
    for band in range(_BANDS):
        hashes = rng.integers(2**64, size=(_HASHES_IN_A_BAND, terms.width), dtype=np.uint64)
        parts = []
        for part in _band_keys(terms, hashes):
            yield Progress(_STAGE, band / _BANDS)
            parts.append(part)
        keys = np.concatenate(parts)
        # Among many that agree, the band before brings the likest together.
        order = np.argsort(keys << _TIE_BITS | previous & (np.uint64(1) << _TIE_BITS) - np.uint64(1), kind="stable")
        agreeing = np.flatnonzero(keys[order[1:]] == keys[order[:-1]])
        ends = filled[order[agreeing]], filled[order[agreeing + 1]]
        pairs, previous = pairs + csr_array((np.ones(len(agreeing), bool), ends), pairs.shape), keys
    return np.array(pairs.nonzero())


def _band_keys(terms: SparseRows, hashes: np.ndarray) -> Iterator[np.ndarray]:
    """For each document with words, the sum of its least hash in each row."""
    for _, piece in terms.pieces(_CELLS_AT_ONCE):
        starts = piece.bounds[np.flatnonzero(np.diff(piece.bounds))]
        yield np.minimum.reduceat(hashes.take(piece.columns, axis=1), starts, axis=1).sum(axis=0)


def _overlaps(terms: SparseRows, pairs: np.ndarray) -> Work[np.ndarray]:
    matrix, sizes, shared = terms.as_scipy(), np.diff(terms.bounds)[pairs].sum(axis=0), np.zeros(pairs.shape[1])
    for first, last in runs(np.append(0, np.cumsum(sizes)), _CELLS_AT_ONCE):
        yield Progress(_STAGE)
        ones, others = pairs[:, first:last]
        shared[first:last] = (matrix[ones] * matrix[others]).sum(axis=1)
    return shared / (sizes - shared)


def _groups(pairs: np.ndarray, overlaps: np.ndarray, documents: int) -> Work[list[Duplicates]]:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    count, groups = connected_components(csr_array((overlaps, tuple(pairs)), (documents, documents)), directed=False)
    sizes, scores = np.bincount(groups), np.ones(count)
    np.minimum.at(scores, groups[pairs[0]], overlaps)
    members, ends = np.argsort(groups, kind="stable"), np.cumsum(sizes)
    several = np.flatnonzero(sizes > 1)
    found: list[Duplicates] = []
    for group in several[np.lexsort((-scores[several], -sizes[several]))].tolist():
        if len(found) % _GROUPS_AT_ONCE == 0:
            yield Progress(_STAGE)
        found.append(Duplicates(tuple(members[ends[group] - sizes[group] : ends[group]].tolist()), scores.item(group)))
    return found
