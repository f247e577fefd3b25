"""Parts of a stream: some of its documents, or some of its words."""

from collections.abc import Callable

import numpy as np

from explorer.core.messages import Message
from explorer.core.texts import bounds_of
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.sparse import runs

_WORDS_AT_ONCE = 1_000_000


def select(stream: WordStream, chosen: np.ndarray) -> Work[WordStream]:
    """The documents that this mask marks. Every word keeps its row, and is counted again."""
    sizes = np.diff(stream.document_bounds)

    def rows_of(ids: np.ndarray, documents: slice) -> np.ndarray:
        return np.where(np.repeat(chosen[documents], sizes[documents]), ids, -1)

    part = yield from _rewritten(stream, stream.vocabulary.words, rows_of)
    return WordStream(part.vocabulary, part.ids, part.line_bounds, bounds_of(sizes[chosen]))


def only_words(stream: WordStream, kept: np.ndarray) -> Work[WordStream]:
    """Every document, over a vocabulary of these rows in this order."""
    rows = np.full(len(stream.vocabulary), -1, np.int32)
    rows[kept] = np.arange(len(kept))
    words = [stream.vocabulary.words[row] for row in kept.tolist()]
    return (yield from _rewritten(stream, words, lambda ids, _: rows.take(ids)))


def _rewritten(
    stream: WordStream, words: list[str], rows_of: Callable[[np.ndarray, slice], np.ndarray]
) -> Work[WordStream]:
    """`rows_of` gives the new rows for the words of some documents, and -1 for one to leave out."""
    bounds, lines = stream.document_bounds, stream.line_bounds
    parts, document_ends, line_ends = [], [bounds[:1]], [lines[:1]]
    counts, done = np.zeros(len(words), np.int64), 0
    for first, last in runs(bounds, _WORDS_AT_ONCE):
        yield Progress(Message("Setting the training rows apart"), first / len(bounds))
        start, end = bounds[first], bounds[last]
        rows = rows_of(stream.ids[start:end], slice(first, last))
        places = np.flatnonzero(rows >= 0)
        parts.append(rows[places])
        counts += np.bincount(parts[-1], minlength=len(words))
        document_ends.append(done + places.searchsorted(bounds[first + 1 : last + 1] - start))
        line_ends.append(done + places.searchsorted(lines[slice(*lines.searchsorted([start, end], "right"))] - start))
        done += len(places)
    line_bounds = np.concatenate(line_ends)
    line_bounds = line_bounds[np.diff(line_bounds, prepend=-1) > 0]
    return WordStream(Vocabulary(words, counts), np.concatenate(parts), line_bounds, np.concatenate(document_ends))
