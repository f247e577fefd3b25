"""Moving a thread's work to its own copy of a matrix's first rows, and bringing the changes back."""

import numpy as np

from explorer.kernels.compiling import kernel

_MOST_REPEATED = np.float32(1.5)  # times one thread's change; at 2, a settled row would swing for ever


@kernel
def redirect(rows: np.ndarray, count: int, offset: int) -> None:
    for i in range(len(rows)):
        rows[i] += offset * (rows[i] < count)


@kernel
def merge(shared: np.ndarray, own: np.ndarray, before: np.ndarray) -> None:
    """Both began as `before`. Their changes add up where they are unrelated, and are damped where they agree.

    A frequent word's row settles within one batch, so a plain sum would make the same correction twice.
    """
    for row in range(len(own)):
        apart = together = alone = along = np.float32(1e-30)
        for column in range(own.shape[1]):
            theirs, ours = shared[row, column] - before[row, column], own[row, column] - before[row, column]
            apart += theirs * theirs + ours * ours
            together += (theirs + ours) * (theirs + ours)
            alone += ours * ours
            along += (theirs + ours) * ours
        allowed = _MOST_REPEATED * alone
        scale = max(apart / max(apart, together), allowed / max(allowed, along))
        for column in range(own.shape[1]):
            start = before[row, column]
            shared[row, column] = start + scale * ((shared[row, column] - start) + (own[row, column] - start))
