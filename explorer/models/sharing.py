"""A matrix that several threads train at once.

A row that two cores both write moves between their caches on every use, which can cost more than the second core
gains. So each thread trains its own copy of the most used rows, and merges it back after every batch.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from explorer.core.work import core_count

COPIED_ROWS = 1024


class SharedRows:
    def __init__(self, size: int, dim: int, threads: int, copied: int = COPIED_ROWS) -> None:
        """Zeros. The rows must be in falling order of use."""
        from explorer.kernels.rows import padded_zeros

        self._copies = min(threads, core_count()) if threads > 1 else 0
        self._copied = min(size, copied)
        self.with_copies = padded_zeros(size + self._copies * self._copied, dim)
        self.rows = self.with_copies[:size]

    def redirected(self, rows: np.ndarray, thread: int) -> np.ndarray:
        """Where this thread finds these rows in `with_copies`."""
        from explorer.kernels.merging import redirect

        if thread < self._copies:
            rows = rows.copy()
            redirect(rows.reshape(-1), self._copied, self._first_row(thread))
        return rows

    @contextmanager
    def borrowed(self, thread: int) -> Iterator[np.ndarray]:
        """Gives `with_copies`."""
        from explorer.kernels.merging import merge

        if thread >= self._copies:
            yield self.with_copies
            return
        shared, own = self.rows[: self._copied], self.with_copies[self._first_row(thread) :][: self._copied]
        own[:] = before = shared.copy()
        yield self.with_copies
        merge(shared, own, before)

    def _first_row(self, thread: int) -> int:
        return len(self.rows) + thread * self._copied
