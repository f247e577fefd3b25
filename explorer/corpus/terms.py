"""Joins the runs of words that spell a listed term, such as new + york or 인공 + 지능."""

from collections.abc import Mapping

import numpy as np

from explorer.corpus.lexicon import Numbering
from explorer.corpus.stretches import Stretch

_LONGEST_RUN = 12


def term_key(word: str, is_korean: bool) -> str:
    """What two spellings of one term share. Korean spaces its compounds freely."""
    return word.lower().replace(" ", "") if is_korean else word.lower().replace("’", "'")


class TermJoiner:
    def __init__(self, terms: Mapping[str, int], keys: list[str], eligible: np.ndarray, is_korean: bool) -> None:
        """`terms` gives the entry to make for each key. `keys` and `eligible` describe the entries of the text."""
        self._terms, self._keys, self._eligible = terms, keys, eligible
        self._space = "" if is_korean else " "
        self._unfinished = {term[:size] for term in terms for size in range(1, len(term))}
        self._opens = eligible & np.array([key in self._unfinished for key in keys], bool)
        self._opens_before_space = eligible & np.array([key + self._space in self._unfinished for key in keys], bool)

    def join(self, stretch: Stretch) -> Stretch:
        """Of runs that overlap, the first wins, and of those that start together, the longest."""
        entries, spaced = stretch.entries, ~stretch.touching()
        continues = np.append(stretch.adjacent() & self._eligible[entries[1:]], False)
        opens = np.where(spaced, self._opens_before_space[entries[:-1]], self._opens[entries[:-1]])
        heads = np.flatnonzero(opens & continues[:-1])
        tails, made = np.zeros(len(heads), np.intp), np.zeros(len(heads), np.int32)
        alive, spelled, states = np.arange(len(heads)), self._keys, entries[heads].astype(np.int64)
        for step in range(1, _LONGEST_RUN):
            at = heads[alive] + step
            moves, which = np.unique((states << 1 | spaced[at - 1]) << 31 | entries[at], return_inverse=True)
            grown = [
                spelled[move >> 32] + self._space * (move >> 31 & 1) + self._keys[move & 0x7FFFFFFF]
                for move in moves.tolist()
            ]
            found = np.array([self._terms.get(text, -1) for text in grown], np.int32)[which]
            tails[alive[found >= 0]], made[alive[found >= 0]] = at[found >= 0], found[found >= 0]
            numbering = Numbering[str]()
            states = np.array([numbering[text] if text in self._unfinished else -1 for text in grown], np.int64)[which]
            going_on = (states >= 0) & continues[at]
            alive, spelled, states = alive[going_on], list(numbering), states[going_on]
        runs = np.flatnonzero(tails)
        runs = runs[_without_overlaps(heads[runs], tails[runs])]
        return stretch.merged(heads[runs], tails[runs], made[runs])


def _without_overlaps(heads: np.ndarray, tails: np.ndarray) -> list[int]:
    chosen, reached = [], -1
    for run, (head, tail) in enumerate(zip(heads.tolist(), tails.tolist(), strict=True)):
        if head > reached:
            chosen.append(run)
            reached = tail
    return chosen
