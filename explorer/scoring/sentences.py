"""Sentence pairs, each sentence treated as a text typed into the document search."""

from dataclasses import replace
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.texts import bounds_of
from explorer.core.work import Work
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.stream import WordStream
from explorer.corpus.view import tokens_of
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.encoder import infer_texts, reads_text
from explorer.scoring.exams import Pairs
from explorer.scoring.marks import Marks
from explorer.scoring.words import rows_of, scoring
from explorer.space.documents import infer, squared_lengths
from explorer.space.model import Model
from explorer.space.pooling import USUAL_POOLING, Pooler

_PAIRS_AT_ONCE = 5000
_DECIMALS = 6  # Sentences with the same words tie, whatever rounding makes of them.

_analysed: WeakKeyDictionary[Pairs, tuple[object, list[list[str]]]] = WeakKeyDictionary()  # the latest way alone


def mark_sentence_pairs(model: Model, exam: Pairs) -> Work[Marks]:
    """A pair is answered if the model makes something of each sentence."""
    vectors, is_known = yield from _embed(model, exam)
    lengths = np.sqrt((yield from squared_lengths(vectors)))
    lengths[lengths == 0] = 1
    is_answered, cosines = is_known[exam.questions].all(axis=1), np.zeros(len(exam.ratings))
    for start in range(0, len(cosines), _PAIRS_AT_ONCE):
        yield scoring(start / len(cosines))
        part = slice(start, start + _PAIRS_AT_ONCE)
        first, second = exam.questions[part].T
        cosines[part] = (vectors[first] * vectors[second]).sum(axis=1) / lengths[first] / lengths[second]
    return Marks(exam, np.ones_like(is_answered), is_answered, cosines.round(_DECIMALS))


def _embed(model: Model, exam: Pairs) -> Work[tuple[Any, np.ndarray]]:
    """A vector for each sentence, and whether the model knows any of it."""
    if reads_text(model.result):
        vectors = yield from infer_texts(model.result, exam.texts)
        return vectors, np.count_nonzero(vectors, axis=1) > 0
    stream = yield from _stream(model, exam)
    is_known = np.diff(stream.document_bounds) > 0
    if model.result.has_documents:
        return (yield from infer(model.result, stream)), is_known
    # Vectors that came without their text are weighted by the test's own.
    pooler = yield from Pooler.of(model, model.view or stream, USUAL_POOLING)
    return (yield from pooler.pool(stream)), is_known


def _stream(model: Model, exam: Pairs) -> Work[WordStream]:
    view = model.view
    cleaning = replace(view.cleaning, min_count=None, filters=()) if view else Cleaning()  # Neither changes a word.
    way = (view.corpus.analysis.settings, cleaning, view.phrases) if view else (AnalysisSettings(), cleaning, ())
    earlier_way, sentences = _analysed.get(exam, (None, []))
    if earlier_way != way:
        sentences = yield from tokens_of(exam.texts, *way)
        _analysed[exam] = way, sentences
    rows = rows_of(list(chain.from_iterable(sentences)), model.vocabulary)
    known = np.flatnonzero(rows >= 0)
    ids, bounds = rows[known].astype(np.int32), known.searchsorted(bounds_of(list(map(len, sentences))))
    words = model.vocabulary.words
    vocabulary = model.vocabulary if view else Vocabulary(words, np.bincount(ids, minlength=len(words)))
    return WordStream(vocabulary, ids, bounds, bounds)
