"""The words whose neighbours differ most between two spaces.

Rare words' neighbours differ by chance, so a plain ranking lists little else. Where the two texts differ, a word must
also keep other company in them; where they do not, it is measured against words that are about as common.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.contrasting.company import company_differences
from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.view import View
from explorer.space.model import Model, unit

_MOST_SHARED = 5000
_FEWEST_SHARED = 3
_ENOUGH_WORDS = 50  # A small text cannot spare its rare words.
_USES_TO_COMPARE, _USES_TO_RANK = 5, 10  # on each side
_NEIGHBOURS = 25
_USES_HALF_TRUSTED = 100
_ROWS_AT_ONCE = 200
_COMPARING = Message("Comparing the neighbours")


@dataclass(frozen=True, eq=False)
class Shared:
    """The words of both spaces, first those that are common in both."""

    words: list[str]
    rows: np.ndarray  # (2, words): on the left and on the right
    uses: np.ndarray  # the same shape; zeros for imported vectors
    total: int  # with those too rare to be among `words`

    @property
    def least_uses(self) -> np.ndarray:
        return _least(self.uses)

    def common(self, uses: int) -> int:
        """How many are used this often on both sides."""
        count = int(np.count_nonzero(self.least_uses >= uses))
        return min(len(self.words), max(count, _ENOUGH_WORDS))


class Change(NamedTuple):
    word: str
    score: float
    uses: tuple[int, int]


@dataclass(frozen=True)
class Changes:
    words: list[Change]  # the most changed first
    ranked: int  # how many were considered
    is_in_text: bool  # whether there are two texts, which bear them out


def shared_words(left: Model, right: Model) -> Work[Shared]:
    """Matched as written or, failing that, in another letter case."""
    left.require_words()
    right.require_words()
    known = right.vocabulary.index
    folded = {word.lower(): row for word, row in reversed(known.items())}
    pairs: dict[int, int] = {}
    for row, word in enumerate(left.vocabulary.words):
        if row % 50_000 == 0:
            yield Progress(_COMPARING)
        if (other := known.get(word, folded.get(word.lower()))) is not None:
            pairs.setdefault(other, row)
    if len(pairs) < _FEWEST_SHARED:
        raise UserError(
            "The two sides have {count:,} {count:word/words} in common, too few to compare. "
            "Choose larger texts in one language.",
            count=len(pairs),
        )
    rows = np.array([list(pairs.values()), list(pairs)])
    uses = np.array([left.vocabulary.counts[rows[0]], right.vocabulary.counts[rows[1]]])
    order = np.lexsort((rows.max(axis=0), -_least(uses)))[:_MOST_SHARED]
    words = [left.vocabulary.words[row] for row in rows[0, order].tolist()]
    return Shared(words, rows[:, order], uses[:, order], len(pairs))


def _least(uses: np.ndarray) -> np.ndarray:
    """Imported vectors have no counts, and their words pass for common."""
    return np.where(uses > 0, uses, np.inf).min(axis=0)


def centred(model: Model, rows: np.ndarray) -> np.ndarray:
    """Unit vectors without what they all share, which differs from model to model and says nothing of any word."""
    vectors = model.dense.unit_vectors(rows)
    return unit(vectors - vectors.mean(axis=0))


def changed_words(left: Model, right: Model, shared: Shared) -> Work[Changes]:
    ranked, compared = shared.common(_USES_TO_RANK), shared.common(_USES_TO_COMPARE)
    spaces = centred(left, shared.rows[0, :compared]), centred(right, shared.rows[1, :compared])
    falls = yield from neighbour_falls(*spaces, ranked)
    if left.view and right.view and not _same_text(left.view, right.view):
        scores = falls * (yield from company_differences(left.view, right.view, shared.rows[:, :ranked]))
        is_in_text = True
    else:
        scores, is_in_text = _beyond_usual(falls, shared.least_uses[:ranked]), False
    order = np.argsort(-scores, kind="stable")
    order = order[(scores[order] > 0) & (falls[order] > 1e-4)]
    words = [Change(shared.words[at], float(scores[at]), tuple(shared.uses[:, at].tolist())) for at in order.tolist()]
    return Changes(words, ranked, is_in_text)


def neighbour_falls(left: np.ndarray, right: np.ndarray, count: int) -> Work[np.ndarray]:
    """For the first rows: how far each side's nearest words fall on the other side, in standard deviations."""
    nearest = min(_NEIGHBOURS, max(1, len(left) // 10))
    falls = np.zeros(count)
    for first in range(0, count, _ROWS_AT_ONCE):
        yield Progress(_COMPARING, first / count)
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, count))
        sides = _standard_cosines(left, rows), _standard_cosines(right, rows)
        for own, other in (sides, sides[::-1]):
            top = np.argpartition(own, -nearest, axis=1)[:, -nearest:]
            falls[rows] += (np.take_along_axis(own, top, 1) - np.take_along_axis(other, top, 1)).mean(axis=1) / 2
    return falls


def _standard_cosines(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each row has mean 0 and deviation 1 over the other words. The word itself is given the mean."""
    cosines, own, others = vectors[rows] @ vectors.T, (np.arange(len(rows)), rows), len(vectors) - 1
    cosines[own] = 0
    cosines -= cosines.sum(axis=1, keepdims=True) / others
    cosines[own] = 0
    return unit(cosines) * np.float32(np.sqrt(others))


def _beyond_usual(falls: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """Less the trend with rarity, and shrunk where a word has few uses to go by."""
    rarity = np.log(np.arange(len(falls)) + _ENOUGH_WORDS)
    return (falls - np.polyval(np.polyfit(rarity, falls, 1), rarity)) / (1 + _USES_HALF_TRUSTED / uses)


def _same_text(left: View, right: View) -> bool:
    one, other = left.corpus.documents.texts, right.corpus.documents.texts
    is_one_corpus = one is other or np.array_equal(one.data, other.data)
    return is_one_corpus and np.array_equal(left.included, right.included)
