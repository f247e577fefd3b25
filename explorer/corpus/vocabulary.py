"""The words that a model knows, and finding them from what people type."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

_KEYS_AT_ONCE = 20_000


def _search_key(text: str) -> str:
    # As jamo, 한구 is the start of 한국 and 대한밍국 is one letter from 대한민국.
    return unicodedata.normalize("NFD", text.lower())


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: list[str]  # most frequent first; none holds a line break
    counts: np.ndarray  # int64; zeros for imported vectors

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _keys(self) -> str:
        """Every search key between line breaks: one string is searched much faster than a list."""
        starts = range(0, len(self), _KEYS_AT_ONCE)
        return "\n".join(["", *(_search_key("\n".join(self.words[at : at + _KEYS_AT_ONCE])) for at in starts), ""])

    def find(self, word: str) -> int | None:
        """The row of the word as written or, failing that, in another letter case."""
        if word in self.index:
            return self.index[word]
        return next(self._rows_matching(_search_key(word) + "\n"), None) if "\n" not in word else None

    def completions(self, prefix: str, count: int) -> list[str]:
        return [self.words[row] for row in islice(self._rows_matching(_search_key(prefix)), count)]

    def lookalikes(self, word: str, count: int) -> list[str]:
        """The words that this may be a slip for: the fewest edits first, then the most frequent."""
        from rapidfuzz import distance, process

        key = _search_key(word)
        keys = self._keys.split("\n")[1:-1]
        edits = min(3, 1 + len(key) // 5)
        found = process.extract(key, keys, scorer=distance.OSA.distance, score_cutoff=edits, limit=count)
        return list(dict.fromkeys([self.words[row] for _, _, row in found] + self.completions(word, count)))[:count]

    def _rows_matching(self, start_of_key: str) -> Iterator[int]:
        row = searched = 0
        while 0 <= (at := self._keys.find("\n" + start_of_key, searched)) < len(self._keys) - 1:
            row += self._keys.count("\n", searched, at)
            yield row
            row, searched = row + 1, at + 1
