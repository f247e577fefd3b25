"""The count of words near words that PPMI, LSA, GloVe and Swivel share."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.messages import Message
from explorer.core.settings import setting
from explorer.core.texts import bounds_of
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.kind import Estimate
from explorer.models.result import COMPILING
from explorer.models.sparse import SparseRows

WINDOW = 10
MOST_CELLS = 100_000_000  # of 8 bytes; past this the faintest are dropped
_WORDS_AT_ONCE = 3_000_000
_PAIRS_AT_ONCE = 6_000_000


@dataclass(frozen=True, eq=False)
class Cooccurrences:
    cells: SparseRows  # symmetric
    totals: np.ndarray  # float64: the sum of each row, dropped cells included


class Counted(NamedTuple):
    window: int
    by_distance: bool
    counts: Cooccurrences


_latest = WeakKeyDictionary[WordStream, Counted]()  # one entry at most, which goes when its text does


def distance_setting(only_if: tuple[str, Any] | None = None) -> Any:
    return setting(
        True,
        label="Weight by distance",
        help="A word at distance d counts as 1/d of an occurrence, so that the nearest words matter most.",
        only_if=only_if,
    )


def count_cooccurrences(stream: WordStream, window: int, by_distance: bool = True) -> Work[Cooccurrences]:
    """Within lines, on both sides. The latest count is kept for the next model that asks for the same."""
    if (counts := _kept(stream, window, by_distance)) is None:
        _latest.clear()
        weights = 1 / np.arange(1, window + 1) if by_distance else np.ones(window)
        counts = yield from _count(stream, weights)
        _latest[stream] = Counted(window, by_distance, counts)
    return counts


def expected_cells(stream: WordStream, window: int, top: int | None = None) -> float:
    """Among the `top` words: from how many pairs would differ if words met by chance."""
    counts = stream.vocabulary.counts[:top]
    edges = np.unique(np.geomspace(1, len(counts) + 1, 60).round().astype(int)) - 1
    shares = np.add.reduceat(counts, edges[:-1]) / np.diff(edges) / len(stream.ids)
    distinct = np.diff(edges) @ -np.expm1(-_pairs(stream, window) * np.outer(shares, shares)) @ np.diff(edges)
    return min(0.8 * distinct, MOST_CELLS)  # real words keep to their own company


def counting_cost(stream: WordStream, window: int, by_distance: bool = True) -> Estimate:
    cells = expected_cells(stream, window)
    if _kept(stream, window, by_distance):
        return Estimate(0.0, int(8 * cells))
    seconds = 1e-9 * (20 * len(stream.ids) + 2 * _pairs(stream, window) + 8 * cells)
    return Estimate(seconds, int(8 * cells + 8 * len(stream.ids)))


def _kept(stream: WordStream, window: int, by_distance: bool) -> Cooccurrences | None:
    latest = _latest.get(stream)
    return latest.counts if latest and (latest.window, latest.by_distance) == (window, by_distance) else None


def _pairs(stream: WordStream, window: int) -> float:
    lengths = np.diff(stream.line_bounds[:100_000]).astype(np.float64)
    reach = np.minimum(lengths - 1, window)
    return float(reach @ (2 * lengths - reach - 1)) * len(stream.ids) / max(1, lengths.sum())


def _count(stream: WordStream, weights: np.ndarray) -> Work[Cooccurrences]:
    yield COMPILING
    from explorer.kernels.cooccurrence import count_contexts, index_words

    size, length, stage = len(stream.vocabulary), len(stream.ids), Message("Counting words that occur together")
    step = _PAIRS_AT_ONCE // (2 * len(weights))
    text, places = np.zeros(length + len(stream.line_bounds), np.int32), np.empty(length, np.int32)
    lines, slots, sizes = stream.line_bounds.copy(), np.zeros(size, np.int64), np.zeros(size, np.int64)
    sums, seen, seen_count = np.zeros(size + 1), np.empty(size + 1, np.uint32), 0
    columns, values = np.empty(_PAIRS_AT_ONCE + size, np.int32), np.empty(_PAIRS_AT_ONCE + size, np.float32)
    index_words(places[:0], 0, lines, 0, slots, text, places)
    count_contexts(text, places, 0, 0, weights, sums, seen, 0, sizes, columns, values)

    for first in range(0, length, _WORDS_AT_ONCE):
        yield Progress(stage, 0.0)
        slots += np.bincount(stream.ids[first : first + _WORDS_AT_ONCE], minlength=size)
    word_bounds = bounds_of(slots)
    slots[:] = word_bounds[:-1]
    for first in range(0, length, _WORDS_AT_ONCE):
        yield Progress(stage, 0.15 * first / length)
        line = int(lines.searchsorted(first, "right")) - 1
        index_words(stream.ids[first : first + _WORDS_AT_ONCE].copy(), first, lines, line, slots, text, places)

    parts: list[SparseRows] = []
    totals, done, floor = np.zeros(size), 0, 0.0
    for first in range(0, length, step):
        progress = Progress(stage, 0.15 + 0.85 * first / length)
        yield progress
        end = min(first + step, length)
        seen_count = count_contexts(text, places, first, end, weights, sums, seen, seen_count, sizes, columns, values)
        rows = slice(done, done := int(word_bounds.searchsorted(end, "right")) - 1)
        bounds = bounds_of(sizes[rows])
        part = SparseRows(bounds, columns[: bounds[-1]].copy(), values[: bounds[-1]].copy(), size)
        totals[rows] = part.row_sums(part.values)
        parts.append(part.where(part.values > floor) if floor else part)
        while sum(len(part.values) for part in parts) > MOST_CELLS:
            floor = 1.3 * max(floor, weights[-1])
            for number, part in enumerate(parts):
                yield progress
                parts[number] = part.where(part.values > floor)
    return Cooccurrences((yield from SparseRows.stack(parts, Progress(stage, 1.0))), totals)
