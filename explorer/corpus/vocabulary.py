"""The words that a model knows, and finding them from what people type."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from explorer.corpus.half_typed import beginnings, has_lone_consonant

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
    def _keys(self) -> list[str]:
        """Runs of search keys between line breaks. A string is searched fast, and a short one soon frees the GIL."""
        starts = range(0, len(self), _KEYS_AT_ONCE)
        return [_search_key("\n".join(["", *self.words[at : at + _KEYS_AT_ONCE], ""])) for at in starts]

    def find(self, word: str) -> int | None:
        """The row of the word as written or, failing that, in another letter case."""
        if word in self.index:
            return self.index[word]
        whole = f"\n{_search_key(word)}\n"
        for number, keys in enumerate(self._keys if "\n" not in word else ()):
            if (at := keys.find(whole)) >= 0:
                return number * _KEYS_AT_ONCE + keys.count("\n", 0, at)
        return None

    def completions(self, prefix: str, count: int) -> list[str]:
        """The most frequent words that begin so, and then those that the next key could lead to."""
        rows = chain.from_iterable(map(self._rows_beginning, beginnings(_search_key(prefix))))
        return [self.words[row] for row in islice(rows, count)]

    def lookalikes(self, word: str, count: int) -> list[str]:
        """The words that this may be a slip for: the fewest edits first, then the most frequent."""
        from rapidfuzz import distance, process

        key = _search_key(word)
        keys = [key for run in self._keys for key in run.split("\n")[1:-1]]
        edits = min(3, 1 + len(key) // 5)
        found = process.extract(key, keys, scorer=distance.OSA.distance, score_cutoff=edits, limit=count)
        slips, completions = [self.words[row] for _, _, row in found], self.completions(word, count)
        return list(dict.fromkeys(completions + slips if has_lone_consonant(word) else slips + completions))[:count]

    def _rows_beginning(self, pattern: str) -> Iterator[int]:
        start_of_key = re.compile("\n" + pattern)
        for number, keys in enumerate(self._keys):
            row, counted = number * _KEYS_AT_ONCE, 0
            for match in start_of_key.finditer(keys, 0, len(keys) - 1):
                row, counted = row + keys.count("\n", counted, match.start()), match.start()
                yield row
