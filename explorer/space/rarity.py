"""How rare each word is, and the words that were too rare to keep."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View, make_view
from explorer.models.term_counts import count_terms

FEW_OCCURRENCES = 20  # A vector learned from fewer is shaped by the accidents of its few sentences.
_CELLS_AT_ONCE = 1_500_000

_known: WeakKeyDictionary[WordStream, np.ndarray] = WeakKeyDictionary()


def is_few(count: int) -> bool:
    """Imported vectors have counts of zero, which say nothing."""
    return 0 < count < FEW_OCCURRENCES


def document_frequencies(stream: WordStream) -> Work[np.ndarray]:
    """For each word, how many documents have it. Counted once for a stream."""
    if stream not in _known:
        terms, frequencies = (yield from count_terms(stream)), np.zeros(len(stream.vocabulary), np.int64)
        for _, piece in terms.pieces(_CELLS_AT_ONCE):
            yield Progress(Message("Counting each document's words"))
            frequencies += np.bincount(piece.columns, minlength=terms.width)
        _known[stream] = frequencies
    return _known[stream]


def with_every_word(view: View) -> Work[View]:
    """The same cleaning without its minimum count."""
    return (yield from make_view(view.corpus, replace(view.cleaning, min_count=1))) if len(view.rare) else view
