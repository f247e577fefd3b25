"""The text as arrays of words, a stretch of lines at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.corpus.corpus import LONGEST_MARK, Analysis

_TOKENS_AT_ONCE = 300_000


class Stretch(NamedTuple):
    entries: np.ndarray  # in the lexicon
    starts: np.ndarray
    lengths: np.ndarray
    line_starts: np.ndarray  # the place of each line's first token

    def only(self, kept: np.ndarray) -> "Stretch":
        at = np.flatnonzero(kept)
        return Stretch(self.entries.take(at), self.starts.take(at), self.lengths.take(at), self.line_starts)

    def touching(self) -> np.ndarray:
        """Whether nothing stands between each word and the next."""
        return self.starts[1:] <= self.starts[:-1] + self.lengths[:-1]

    def adjacent(self) -> np.ndarray:
        """Whether each word has the next on its line, with at most a space between."""
        follows = np.zeros(len(self.entries) + 1, bool)
        follows[1:-1] = self.starts[1:] <= self.starts[:-1] + self.lengths[:-1] + 1
        follows[self.starts.searchsorted(self.line_starts)] = False
        return follows[1:-1]

    def merged(self, heads: np.ndarray, tails: np.ndarray, entries: np.ndarray) -> "Stretch":
        """With each run from a head to its tail, inclusive, as one word. Runs must not overlap."""
        if not len(heads):
            return self
        merged = self._replace(entries=self.entries.copy(), lengths=self.lengths.copy())
        merged.entries[heads] = entries
        merged.lengths[heads] = np.minimum(self.starts[tails] + self.lengths[tails] - self.starts[heads], LONGEST_MARK)
        kept = np.ones(len(self.entries), bool)
        kept[ranges(heads + 1, tails + 1)] = False
        return merged.only(kept)


def stretches(analysis: Analysis, documents: np.ndarray | None = None) -> Iterator[Stretch]:
    """At least one. `documents` marks those to take."""
    lines = analysis.line_bounds
    wanted = None if documents is None else np.repeat(documents, np.diff(analysis.document_bounds))
    cuts = np.unique(lines.searchsorted(np.arange(_TOKENS_AT_ONCE, lines[-1], _TOKENS_AT_ONCE)))
    for first, last in pairwise([0, *cuts, len(lines) - 1]):
        part, openings = slice(lines[first], lines[last]), lines[first:last]
        line_starts = analysis.starts[openings[openings < part.stop]]
        stretch = Stretch(analysis.tokens[part], analysis.starts[part], analysis.lengths[part], line_starts)
        yield stretch if wanted is None else stretch.only(wanted[part])


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Every number from each start up to its end."""
    sizes = ends - starts
    return np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
