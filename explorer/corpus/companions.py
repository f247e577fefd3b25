"""The words that occur with a word, as opposed to those that can take its place."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from explorer.corpus.concordance import SENTENCE_MARKS, Meetings, Occurrences
from explorer.corpus.lexicon import code_points
from explorer.corpus.view import View
from explorer.corpus.word_tokenizer import IS_SPACE

REACH = 10  # kept words to each side, inside the sentence
_BYTES_AT_ONCE = 1_000_000
_IS_MARK = np.isin(np.arange(ord(max(SENTENCE_MARKS)) + 2), code_points(SENTENCE_MARKS))

_sentence_bounds: WeakKeyDictionary[View, np.ndarray] = WeakKeyDictionary()


class Companion(NamedTuple):
    row: int
    word: str
    sentences: int  # that the two words share
    score: float  # the log-likelihood ratio G² (Dunning, 1993)


class Surroundings:
    """The kept words within reach of a word, inside its sentences. A place near two of its uses counts once."""

    def __init__(self, view: View, row: int, reach: int = REACH) -> None:
        self.view, self.row = view, row
        bounds = _sentences(view)
        self._positions = np.flatnonzero(view.ids == row)
        self._sentences = bounds.searchsorted(self._positions, side="right") - 1
        self._ends = np.minimum(self._positions + reach + 1, bounds[self._sentences + 1])
        starts = np.maximum(self._positions - reach, bounds[self._sentences])
        self._starts = np.maximum(starts, np.append(0, self._ends[:-1]))

    def counts(self) -> tuple[np.ndarray, np.ndarray]:
        """For each other word, its uses here and the sentences that hold them."""
        from explorer.kernels.companions import tally

        counts = np.zeros((len(self.view.vocabulary), 3), np.int64)
        tally(self.view.ids, self._starts, self._ends, self._sentences, counts)
        counts[self.row] = 0
        return counts[:, 0], counts[:, 1]

    def scores(self, near: np.ndarray) -> np.ndarray:
        """From the uses that `counts` gives: each word's G², negative if it is rarer here than elsewhere."""
        totals, rows, scores = self.view.vocabulary.counts.copy(), np.flatnonzero(near), np.zeros(len(near))
        totals[self.row] = 0
        scores[rows] = signed_log_likelihood(near[rows], totals[rows], near.sum(), totals.sum())
        return scores

    def meetings(self, companion: int) -> Meetings:
        companions, positions = self.sentences_with(companion)
        return Meetings(self.view, self.row, positions, companions)

    def sentences_with(self, companion: int) -> tuple[np.ndarray, np.ndarray]:
        """For each sentence that `counts` counts, the positions of the companion and of the word's nearest use."""
        positions = np.flatnonzero(self.view.ids == companion)
        stretches = self._starts.searchsorted(positions, side="right") - 1
        is_near = positions < np.append(self._ends, 0)[stretches]
        positions, stretches = positions[is_near], stretches[is_near]
        is_first = np.diff(self._sentences[stretches], prepend=-1) > 0
        positions, uses = positions[is_first], stretches[is_first]
        # A stretch belongs to the first use that reaches it, and a later one in the sentence may be nearer.
        after = np.minimum(self._positions.searchsorted(positions), len(self._positions) - 1)
        for other in (np.maximum(after - 1, 0), after):
            is_nearer = np.abs(self._positions[other] - positions) < np.abs(self._positions[uses] - positions)
            uses = np.where(is_nearer & (self._sentences[other] == self._sentences[uses]), other, uses)
        return positions, self._positions[uses]


def appears_with(view: View, row: int, count: int) -> list[Companion]:
    """Ranked by how surely each is commoner near the word than elsewhere."""
    surroundings = Surroundings(view, row)
    near, shared = surroundings.counts()
    rows = np.flatnonzero(near)
    scores = surroundings.scores(near)[rows]
    best = np.argsort(-scores, kind="stable")[: min(count, np.count_nonzero(scores >= 0))]
    found = zip(rows[best].tolist(), scores[best].tolist(), strict=True)
    return [Companion(other, view.vocabulary.words[other], int(shared[other]), score) for other, score in found]


def shared_sentences(view: View, row: int, companion: int) -> Occurrences:
    """Those that `appears_with` counts, with the companion marked."""
    return Occurrences(view, companion, Surroundings(view, row).sentences_with(companion)[0])


def _sentences(view: View) -> np.ndarray:
    """Their bounds among the view's ids. Found once for a view."""
    from explorer.kernels.companions import find_sentence_ends

    if view not in _sentence_bounds:
        ends, place = [], 0
        for part in view.corpus.documents.texts.parts(_BYTES_AT_ONCE):
            codes = code_points(part.as_lines())
            ends.append(find_sentence_ends(codes, _IS_MARK, IS_SPACE) + np.uint32(place))
            place += len(codes)
        _sentence_bounds[view] = bounds = np.append(0, view.starts.searchsorted(np.concatenate(ends)))
        bounds[-1] = len(view.ids)  # also if a damaged file places words beyond the text
    return _sentence_bounds[view]


def signed_log_likelihood(near: np.ndarray, totals: np.ndarray, all_near: int, all_words: int) -> np.ndarray:
    observed = np.array([[near, all_near - near], [totals - near, all_words - all_near - totals + near]], float)
    expected = observed.sum(axis=1, keepdims=True) * observed.sum(axis=0, keepdims=True) / max(1, all_words)
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return 2 * np.abs((observed * np.log(ratios)).sum(axis=(0, 1))) * np.sign(observed[0, 0] - expected[0, 0])
