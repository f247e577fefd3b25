"""Texts as token ids, in pieces that fit an encoder."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_TOKENS_AT_ONCE = 2048


class Pieces(NamedTuple):
    ids: np.ndarray  # int32: a row for each piece, padded at its end
    lengths: np.ndarray  # special tokens included
    sizes: np.ndarray  # without them
    owners: np.ndarray  # the text that each is from, rising

    def take(self, rows: np.ndarray) -> "Pieces":
        ids, *others = (each[rows] for each in self)
        return Pieces(ids[:, : self.lengths[rows].max(initial=0)], *others)

    def batches(self, rows: np.ndarray | None = None) -> Iterator[np.ndarray]:
        """Rows of like lengths, so that little is padding."""
        rows = np.arange(len(self.ids)) if rows is None else rows
        waiting = rows[np.argsort(-self.lengths[rows], kind="stable")]
        while len(waiting):
            lengths = self.lengths[waiting[: _TOKENS_AT_ONCE // self.lengths[waiting[0]]]]
            count = np.count_nonzero(np.cumsum(lengths[0] - lengths) <= _TOKENS_AT_ONCE // 8)
            yield waiting[:count]
            waiting = waiting[count:]
