"""The words that occur with a word, as opposed to those that can take its place."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.texts import Texts
from explorer.corpus.concordance import SENTENCE_MARKS, Occurrences
from explorer.corpus.lexicon import code_points
from explorer.corpus.stretches import ranges
from explorer.corpus.view import View
from explorer.corpus.word_tokenizer import IS_SPACE

REACH = 10  # kept words to each side, inside the sentence
_OCCURRENCES_AT_ONCE = 50_000
_BYTES_AT_ONCE = 1_000_000
_IS_MARK = np.isin(np.arange(ord(max(SENTENCE_MARKS)) + 2), code_points(SENTENCE_MARKS))

_sentence_bounds: WeakKeyDictionary[View, np.ndarray] = WeakKeyDictionary()


class Companion(NamedTuple):
    row: int
    word: str
    sentences: int  # that the two words share
    score: float  # the log-likelihood ratio G² (Dunning, 1993)


def appears_with(view: View, row: int, count: int) -> list[Companion]:
    """Ranked by how surely each is commoner near the word than elsewhere."""
    size = len(view.vocabulary)
    near, shared = np.zeros((2, size), np.int64)
    for positions, sentences in _surroundings(view, row):
        ids = view.ids[positions]
        near += np.bincount(ids, minlength=size)
        pairs = np.sort(sentences * size + ids)
        shared += np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % size, minlength=size)
    totals = view.vocabulary.counts.copy()
    near[row] = totals[row] = 0
    rows = np.flatnonzero(near)
    scores = signed_log_likelihood(near[rows], totals[rows], near.sum(), totals.sum())
    best = np.argsort(-scores, kind="stable")[: min(count, np.count_nonzero(scores >= 0))]
    found = zip(rows[best].tolist(), scores[best].tolist(), strict=True)
    return [Companion(other, view.vocabulary.words[other], int(shared[other]), score) for other, score in found]


def shared_sentences(view: View, row: int, companion: int) -> Occurrences:
    """Those that `appears_with` counts, with the companion marked."""
    found = [np.zeros(0, np.intp)]
    for positions, sentences in _surroundings(view, row):
        hits = np.flatnonzero(view.ids[positions] == companion)
        found.append(positions[hits[np.diff(sentences[hits], prepend=-1) > 0]])
    return Occurrences(view, companion, np.concatenate(found))


def _surroundings(view: View, row: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each position near the word, once, with the number of its sentence. A sentence lies in one batch."""
    if view not in _sentence_bounds:
        _sentence_bounds[view] = np.append(0, view.starts.searchsorted(_sentence_ends(view.corpus.documents.texts)))
    bounds = _sentence_bounds[view]
    positions = np.flatnonzero(view.ids == row)
    sentences = bounds.searchsorted(positions, side="right") - 1
    ends = np.minimum(positions + REACH + 1, bounds[sentences + 1])
    starts = np.maximum(np.maximum(positions - REACH, bounds[sentences]), np.append(0, ends[:-1]))
    cuts = np.unique(sentences.searchsorted(sentences[::_OCCURRENCES_AT_ONCE]))[1:]
    for part in np.split(np.arange(len(positions)), cuts):
        yield ranges(starts[part], ends[part]), np.repeat(sentences[part], ends[part] - starts[part])


def _sentence_ends(texts: Texts) -> np.ndarray:
    """The place after each line break, and after each space that follows a sentence's last mark."""
    ends, place = [], 0
    for part in texts.parts(_BYTES_AT_ONCE):
        codes = code_points(part.as_lines())
        marks = np.flatnonzero(_IS_MARK.take(codes, mode="clip"))
        spaces = marks[IS_SPACE.take(codes[marks + 1], mode="clip")] + 1
        ends.append(np.sort(np.append(spaces, np.flatnonzero(codes == ord("\n")))) + place + 1)
        place += len(codes)
    return np.concatenate(ends).astype(np.uint32)


def signed_log_likelihood(near: np.ndarray, totals: np.ndarray, all_near: int, all_words: int) -> np.ndarray:
    observed = np.array([[near, all_near - near], [totals - near, all_words - all_near - totals + near]], float)
    expected = observed.sum(axis=1, keepdims=True) * observed.sum(axis=0, keepdims=True) / max(1, all_words)
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return 2 * np.abs((observed * np.log(ratios)).sum(axis=(0, 1))) * np.sign(observed[0, 0] - expected[0, 0])
