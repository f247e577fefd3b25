"""Finds the words of a user's dictionary in a text."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.corpus.lexicon import Lexicon, Tokens, code_points
from explorer.corpus.stretches import ranges
from explorer.corpus.word_classes import USER_TAG

_SLOTS = 1 << 20


class Mention(NamedTuple):
    start: int
    end: int
    word: str  # as the dictionary spells it


class UserWords:
    """Letter case is ignored, and the text may leave out a Korean word's spaces."""

    def __init__(self, words: tuple[str, ...], is_korean: bool) -> None:
        self._words = {_folded(word).replace(" ", ""): word for word in words} if is_korean else {}
        self._words |= {_folded(word): word for word in words}
        sizes: dict[str, set[int]] = {}
        self._opens_alone, self._opens_pair = np.zeros((2, _SLOTS), bool)
        for key in filter(None, self._words):
            sizes.setdefault(key[0], set()).add(len(key))
            codes = code_points(key[:2])
            if len(key) == 1:
                self._opens_alone[codes % _SLOTS] = True
            else:
                self._opens_pair[_slots(codes)] = True
        self._sizes = {letter: sorted(found, reverse=True) for letter, found in sizes.items()}

    def mentions(self, text: str) -> list[Mention]:
        """All of them, however they overlap: in order, and the longer first."""
        text = _folded(text)
        codes = code_points(text + "\n")
        openings = np.flatnonzero(self._opens_pair[_slots(codes)] | self._opens_alone[codes[:-1] % _SLOTS])
        return [
            Mention(at, at + size, self._words[text[at : at + size]])
            for at in openings.tolist()
            for size in self._sizes.get(text[at], ())
            if text[at : at + size] in self._words and at + size <= len(text)
        ]


user_words = lru_cache(2)(UserWords)


def choose(mentions: Iterable[Mention], fits: Callable[[Mention], bool]) -> list[Mention]:
    """Those that fit, and overlap no earlier one."""
    chosen: list[Mention] = []
    for mention in mentions:
        if (not chosen or mention.start >= chosen[-1].end) and fits(mention):
            chosen.append(mention)
    return chosen


def with_mentions(tokens: Tokens, mentions: list[Mention], lexicon: Lexicon) -> Tokens:
    """Each mention that cuts no token in two takes the place of those that it covers."""
    inside_a_token = np.zeros(max([0, *(mention.end for mention in mentions)]) + 1, bool)
    inner = ranges(tokens.starts + 1, tokens.starts + tokens.lengths)
    inside_a_token[inner[inner < len(inside_a_token)]] = True
    chosen = choose(mentions, lambda mention: not (inside_a_token[mention.start] or inside_a_token[mention.end]))
    rows = [(lexicon[word, USER_TAG], start, end - start) for start, end, word in chosen]
    added = Tokens(*np.array(rows, np.int64).reshape(-1, 3).T)
    covered = ranges(tokens.starts.searchsorted(added.starts), tokens.starts.searchsorted(added.starts + added.lengths))
    kept = Tokens(*(np.delete(values, covered) for values in tokens))
    places = kept.starts.searchsorted(added.starts)
    return Tokens(*(np.insert(old, places, new) for old, new in zip(kept, added, strict=True)))


def _folded(text: str) -> str:
    # İ alone grows when lowered, and Σ alone depends on its neighbours.
    return text.replace("İ", "i").replace("Σ", "σ").lower().replace("ς", "σ").replace("’", "'")


def _slots(codes: np.ndarray) -> np.ndarray:
    return (codes[:-1] * np.uint32(1021) + codes[1:]) % _SLOTS
