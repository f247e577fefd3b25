"""PPMI: max(0, log P(w, c) / P(w)P(c)), a sparse vector whose dimensions are context words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.cooccurrence import (
    WINDOW,
    Cooccurrences,
    count_cooccurrences,
    counting_cost,
    distance_setting,
    expected_cells,
)
from explorer.models.kind import COUNTING, Estimate, ModelKind
from explorer.models.result import History, Result
from explorer.models.settings import window_setting
from explorer.models.sparse import SparseRows
from explorer.models.svd import svd_cost, truncated_svd
from explorer.models.timing import timed

_CELLS_AT_ONCE = 1_500_000
_ROUNDING = 1e-5  # a PMI this small is 0
POSITIVE_SHARE = 0.7  # of the cells, in ordinary text
_SKETCH_DIMENSIONS, _SKETCH_PASSES = 68, 2


def smoothing_setting(only_if: tuple[str, Any] | None = None) -> Any:
    return setting(
        0.75,
        label="Context smoothing",
        help="Context counts are raised to this power, which keeps rare words from dominating; 1 turns it off.",
        low=0,
        high=1,
        only_if=only_if,
    )


@dataclass(frozen=True)
class PpmiSettings(Settings):
    window: int = window_setting(WINDOW)
    by_distance: bool = distance_setting()
    smoothing: float = smoothing_setting()


def ppmi_matrix(stream: WordStream, window: int, by_distance: bool, smoothing: float) -> Work[SparseRows]:
    counts = yield from count_cooccurrences(stream, window, by_distance)
    matrix = yield from pmi_matrix(counts, smoothing)
    if not len(matrix.values):
        raise UserError("No two words occur together more often than by chance. Use a longer, more varied text.")
    return matrix


def pmi_matrix(counts: Cooccurrences, smoothing: float, above: float = _ROUNDING) -> Work[SparseRows]:
    """Of the pairs that occur: unless told otherwise, the positive ones."""
    occurs = counts.totals > 0
    smoothed = np.where(occurs, counts.totals, 1) ** smoothing
    of_contexts = np.log(smoothed / smoothed[occurs].sum()).astype(np.float32)
    of_words = np.log(np.where(occurs, counts.totals, 1)).astype(np.float32)
    parts, stage = [], Message("Weighing the counts")
    for rows, cells in counts.cells.pieces(_CELLS_AT_ONCE):
        yield Progress(stage, counts.cells.bounds[rows.start] / len(counts.cells.values))
        pmi = np.log(cells.values) - cells.spread(of_words[rows]) - of_contexts.take(cells.columns)
        parts.append(SparseRows(cells.bounds, cells.columns, pmi, cells.width).where(pmi > above))
    return (yield from SparseRows.stack(parts, Progress(stage, 1.0)))


def ppmi_cost(stream: WordStream, window: int, by_distance: bool, dimensions: int, passes: int) -> Estimate:
    """Of the matrix and its reduction to these dimensions."""
    counting, cells = counting_cost(stream, window, by_distance), expected_cells(stream, window)
    size = len(stream.vocabulary)
    reducing = svd_cost(size, size, POSITIVE_SHARE * cells, dimensions, passes)
    seconds = counting.seconds + 1e-8 * cells + reducing.seconds
    return Estimate(seconds, int(counting.bytes + 8 * POSITIVE_SHARE * cells + reducing.bytes))


def _train(stream: WordStream, settings: PpmiSettings) -> Work[Result]:
    matrix, weighing = yield from timed(ppmi_matrix(stream, settings.window, settings.by_distance, settings.smoothing))
    svd, sketching = yield from timed(truncated_svd(matrix, _SKETCH_DIMENSIONS, _SKETCH_PASSES))
    history, sketch = History.without_epochs(weighing + sketching), svd.left * np.sqrt(svd.values)
    return Result("ppmi", settings, stream.vocabulary, history, sparse_vectors=matrix, sketch=sketch)


def _cost(settings: PpmiSettings, stream: WordStream) -> Estimate:
    return ppmi_cost(stream, settings.window, settings.by_distance, _SKETCH_DIMENSIONS, _SKETCH_PASSES)


PPMI = ModelKind(
    name="ppmi",
    label=mark("PPMI"),
    summary=mark("Describes a word by the words that occur near it more than by chance; every dimension is readable."),
    family=COUNTING,
    settings_type=PpmiSettings,
    automatic=lambda settings, _: settings,
    cost=_cost,
    learn=_train,
)
