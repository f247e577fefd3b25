"""What colours a map of words besides its clusters: frequency, part of speech, or similarity to the query."""

from itertools import pairwise

import numpy as np

from explorer.core.messages import mark, tr
from explorer.corpus.word_classes import PARTS_OF_SPEECH
from explorer.maps.colourings import Colouring
from explorer.maps.word_map import WordMap
from explorer.space.model import Model
from explorer.space.neighbours import direction
from explorer.space.query import Query

CLUSTER, FREQUENCY, CLASS, SIMILARITY = "word cluster", "frequency", "class", "similarity"
WORD_COLOURS = {
    CLUSTER: mark("Cluster"),
    FREQUENCY: mark("Frequency"),
    CLASS: mark("Part of speech"),
    SIMILARITY: mark("Similarity"),
}
_COUNT_STEPS = np.outer(10 ** np.arange(12), (1, 3)).ravel()
_COSINE_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_MOST_BANDS = 9
_COLOURED_SHARE = 0.15


def colours_of(model: Model) -> list[str]:
    """Those that this model has the facts for."""
    lacks = {FREQUENCY: not model.vocabulary.counts[0], CLASS: not (model.corpus and model.corpus.analysis.is_korean)}
    return [name for name in WORD_COLOURS if not lacks.get(name)]


def colour_words(word_map: WordMap, by: str, query: Query | None) -> Colouring | None:
    """A group for each point of the map. None leaves it to the clusters."""
    model, rows = word_map.model, word_map.rows
    if by not in colours_of(model):
        return None
    if by == FREQUENCY:
        return _by_count(model.vocabulary.counts[rows])
    if by == CLASS and model.view:
        return _by_class(model.view.classes[rows])
    if by == SIMILARITY and query:
        return _by_cosine(model.cosines(direction(query, model))[rows], np.isin(rows, query.rows))
    return None


def _by_count(counts: np.ndarray) -> Colouring:
    bands = _COUNT_STEPS.searchsorted(counts, "right") - 1
    edges = _COUNT_STEPS[bands.min() : bands.max() + 2].tolist()
    names = [tr("{low:,}–{high:,} times", low=low, high=high - 1) for low, high in pairwise(edges)]
    return Colouring(names, (bands - bands.min()).astype(np.int32), is_ordered=True)


def _by_class(classes: np.ndarray) -> Colouring:
    present, members = np.unique(classes, return_inverse=True)
    labels = list(PARTS_OF_SPEECH.values())
    return Colouring([tr(labels[code]) for code in present], members.astype(np.int32))


def _by_cosine(cosines: np.ndarray, is_asked: np.ndarray) -> Colouring:
    """Only the nearest words are coloured. A word's cosine of 1 with itself would leave most bands empty."""
    others = cosines if is_asked.all() else cosines[~is_asked]
    low, high = float(np.quantile(others, 1 - _COLOURED_SHARE)), float(others.max())
    step = next(step for step in _COSINE_STEPS if (high - low) / step <= _MOST_BANDS - 1)
    last = int(high // step)
    first = min(round(low / step), last)
    names = [f"≥ {band * step:.2f}".replace("-", "−") for band in range(first, last + 1)]
    return Colouring(names, np.clip(cosines // step - first, -1, last - first).astype(np.int32), is_ordered=True)
