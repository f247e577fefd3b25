"""Many strings in two arrays, so that a million of them save, load and cross processes at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np


@dataclass(frozen=True, eq=False)
class Texts:
    data: np.ndarray  # uint8: the UTF-8 of every string, end to end
    bounds: np.ndarray  # int64: string i is data[bounds[i]:bounds[i + 1]]

    @staticmethod
    def of(strings: Iterable[str]) -> "Texts":
        encoded = [text.encode("utf-8", "replace") for text in strings]
        return Texts(np.frombuffer(b"".join(encoded), np.uint8), bounds_of([len(part) for part in encoded]))

    @staticmethod
    def join(parts: Sequence["Texts"]) -> "Texts":
        if not parts:
            return Texts.of([])
        lengths = np.concatenate([np.diff(part.bounds) for part in parts])
        return Texts(np.concatenate([part.data for part in parts]), bounds_of(lengths))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        return self._decode(self.bounds[index], self.bounds[index + 1])

    def __iter__(self) -> Iterator[str]:
        return (self._decode(start, end) for start, end in pairwise(self.bounds.tolist()))

    def between(self, start: int, end: int) -> "Texts":
        bounds = self.bounds[start : end + 1]
        return Texts(self.data[bounds[0] : bounds[-1]], bounds - bounds[0])

    def parts(self, size: int) -> Iterator["Texts"]:
        """Runs of whole strings, of about this many bytes each."""
        cuts = np.unique(self.bounds.searchsorted(np.arange(size, self.bounds[-1], size)))
        return (self.between(start, end) for start, end in pairwise([0, *cuts[cuts < len(self)], len(self)]))

    def strings(self) -> list[str]:
        """As `list` gives them, but many short ones far faster."""
        return list(self) if ord("\n") in self.data else self.as_lines().split("\n")[:-1]

    def as_lines(self) -> str:
        """Each followed by a line break."""
        return str(np.insert(self.data, self.bounds[1:], ord("\n")).data, "utf-8", "replace")

    def _decode(self, start: int, end: int) -> str:
        return str(self.data.data[start:end], "utf-8", "replace")


def bounds_of(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each of these consecutive runs starts, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:])
    return bounds
