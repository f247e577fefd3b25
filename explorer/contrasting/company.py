"""Whether a word keeps other company in one text than in another, beyond chance."""

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.companions import signed_log_likelihood
from explorer.corpus.view import View
from explorer.space.model import best

_OFFSETS = np.array([-3, -2, -1, 1, 2, 3])
_MARGIN = 3  # standard deviations of chance
_MOST_USES = 1000  # of a word, drawn at random where it has more
_TELLING = 6
_LEAST_TELLING = 3.84  # G² at p = 0.05
_WORDS_AT_ONCE = 500_000
_COMPARING = Message("Comparing the texts")


def company_differences(left: View, right: View, rows: np.ndarray) -> Work[np.ndarray]:
    """For words given by their rows on each side: up to 1 for wholly other company, and below 0 if it may be chance."""
    as_left = _as_left(left, right)
    left_uses, right_uses = (yield from _uses(left, rows[0])), (yield from _uses(right, rows[1]))
    differences = np.zeros(rows.shape[1])
    for at in range(len(differences)):
        if at % 20 == 0:
            yield Progress(_COMPARING, at / len(differences))
        one, other = _company(left, left_uses[at]), as_left[_company(right, right_uses[at])]
        if len(one) and len(other):
            differences[at] = excess(*_table(one, other)[1:])
    return differences


def telling_company(left: View, right: View, rows: tuple[int, int]) -> Work[tuple[list[str], list[str]]]:
    """The words that stand beside this one far more often on the left, and those on the right."""
    (left_uses,) = yield from _uses(left, np.array(rows[:1]))
    (right_uses,) = yield from _uses(right, np.array(rows[1:]))
    one, other = _company(left, left_uses), _as_left(left, right)[_company(right, right_uses)]
    numbers, counts, totals = _table(one, other)
    scores = signed_log_likelihood(counts, totals, len(one), len(one) + len(other))
    words = [*left.vocabulary.words, *right.vocabulary.words]

    def most_telling(scores: np.ndarray, counts: np.ndarray) -> list[str]:
        is_telling = (scores > _LEAST_TELLING) & (counts > 1)
        return [words[numbers[at]] for at in best(np.where(is_telling, scores, -np.inf), _TELLING)]

    return most_telling(scores, counts), most_telling(-scores, totals - counts)


def _as_left(left: View, right: View) -> np.ndarray:
    """Each of the right's words as its row on the left or, if it has none there, a number after all of those."""
    known = left.vocabulary.index
    return np.array([known.get(word, len(known) + row) for row, word in enumerate(right.vocabulary.words)])


def _table(one: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct words, how often each is in the first, and how often in both."""
    numbers, cells, totals = np.unique(np.append(one, other), return_inverse=True, return_counts=True)
    return numbers, np.bincount(cells[: len(one)], minlength=len(totals)), totals


def excess(counts: np.ndarray, totals: np.ndarray) -> float:
    """Pearson's χ² of a table of two rows, less its mean and a margin under chance, as a share of its room to grow."""
    size, columns = totals.sum(), len(totals)
    share = counts.sum() / size
    spread = share * (1 - share)
    chi_squared = ((counts - totals * share) ** 2 / (totals * spread)).sum()
    # The variance for small counts, less the part that is fixed by the size of each row.
    variance = (2 + (1 / spread - 6) / totals).sum() - (1 / spread - 4) * columns**2 / size
    return float((chi_squared - columns - _MARGIN * np.sqrt(max(variance, 1))) / max(1, size - columns))


def _uses(view: View, rows: np.ndarray) -> Work[list[np.ndarray]]:
    """The positions of each of these words."""
    chances, rng = np.zeros(len(view.vocabulary), np.float32), np.random.default_rng(0)
    chances[rows] = _MOST_USES / view.vocabulary.counts[rows]
    parts = []
    for first in range(0, len(view.ids), _WORDS_AT_ONCE):
        yield Progress(_COMPARING)
        ids = view.ids[first : first + _WORDS_AT_ONCE]
        drawn = np.flatnonzero(rng.random(len(ids), np.float32) < chances[ids])
        parts.append(ids[drawn].astype(np.int64) << 32 | drawn + first)
    keys = np.sort(np.concatenate(parts))
    spans = zip(keys.searchsorted(rows << 32), keys.searchsorted(rows + 1 << 32), strict=True)
    return [keys[start:end] & 0xFFFFFFFF for start, end in spans]


def _company(view: View, positions: np.ndarray) -> np.ndarray:
    """The words beside these positions, once for each document: a chant in one review is not a habit of all."""
    lines = view.line_bounds.searchsorted(positions, side="right")
    around = positions[:, None] + _OFFSETS
    inside = (around >= view.line_bounds[lines - 1, None]) & (around < view.line_bounds[lines, None])
    documents = view.document_bounds.searchsorted(positions, side="right").repeat(inside.sum(axis=1))
    keys = np.sort(documents << 32 | view.ids[around[inside]])
    return keys[np.diff(keys, prepend=-1) > 0] & 0xFFFFFFFF
