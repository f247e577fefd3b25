"""Whether a word keeps other company in one text than in another, beyond chance."""

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.view import View

_OFFSETS = np.array([-3, -2, -1, 1, 2, 3])
_MARGIN = 3  # standard deviations of chance
_MOST_USES = 1000  # of a word, drawn at random where it has more
_WORDS_AT_ONCE = 500_000
_COMPARING = Message("Comparing the texts")


def company_differences(left: View, right: View, rows: np.ndarray) -> Work[np.ndarray]:
    """For words given by their rows on each side: up to 1 for wholly other company, and below 0 if it may be chance."""
    known = left.vocabulary.index
    as_left = np.array([known.get(word, len(known) + row) for row, word in enumerate(right.vocabulary.words)])
    left_uses, right_uses = (yield from _uses(left, rows[0])), (yield from _uses(right, rows[1]))
    differences = np.zeros(rows.shape[1])
    for at in range(len(differences)):
        if at % 20 == 0:
            yield Progress(_COMPARING, at / len(differences))
        one, other = _company(left, left_uses[at]), as_left[_company(right, right_uses[at])]
        if len(one) and len(other):
            _, cells, totals = np.unique(np.append(one, other), return_inverse=True, return_counts=True)
            differences[at] = excess(np.bincount(cells[: len(one)], minlength=len(totals)), totals)
    return differences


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
