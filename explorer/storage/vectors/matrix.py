"""Room for the vectors, and the checks that their numbers pass before anything else sees them."""

from collections.abc import Sequence

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Progress, Work
from explorer.storage.packing import LARGEST_NUMBER
from explorer.storage.vectors.stream import Stream

MOST_DIMENSIONS = 100_000
_NUMBERS_AT_ONCE = 1 << 20
_BYTES_A_WORD = 200  # its string, and its place in the index
_SPARE_ROOM = 1.25


def allocate(name: str, shape: tuple[int, ...], dtype: np.dtype | type = np.float32) -> np.ndarray:
    require_memory(name, int(np.prod(shape, dtype=object)) * np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def require_memory(name: str, size: float) -> None:
    import psutil

    free = psutil.virtual_memory().available
    if size > free:
        raise UserError(
            "{name} needs about {size:,.1f} GB of memory, and {free:,.1f} GB is free. "
            "Close other programs, or use fewer words or dimensions.",
            name=name,
            size=size / 1e9,
            free=free / 1e9,
        )


def slices(rows: int, width: int, numbers: int = _NUMBERS_AT_ONCE) -> list[slice]:
    """Runs of rows that each take a moment."""
    step = max(1, numbers // max(width, 1))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def check_numbers(name: str, vectors: np.ndarray, words: Sequence[str] | None, progress: Progress) -> Work[None]:
    for part in slices(*vectors.shape):
        yield progress
        if not -LARGEST_NUMBER <= vectors[part].min() <= vectors[part].max() <= LARGEST_NUMBER:
            row = part.start + int(np.argmin((abs(vectors[part]) <= LARGEST_NUMBER).all(axis=1)))
            raise bad_number(name, words[row] if words else f"#{row + 1}")


def bad_number(name: str, word: str) -> UserError:
    return UserError(
        "In {name}, the vector of “{word}” holds NaN, infinity or a huge number. "
        "The training may have diverged: train or export the vectors again.",
        name=name,
        word=word[:50],
    )


class GrowingMatrix:
    """Sized by how many rows the part read so far holds, since a file may state no count, or a wrong one."""

    def __init__(self, stream: Stream, dimensions: int, stated_rows: int) -> None:
        self._stream = stream
        self._stated_rows = stated_rows
        self._room = np.empty((0, dimensions), np.float32)
        self.rows = 0

    @property
    def filled(self) -> np.ndarray:
        return self._room[: self.rows]

    def free_rows(self, wanted: int) -> Work[np.ndarray]:
        """Room for at least this many more. The caller adds to `rows` what it has filled."""
        expected = self.rows / self._stream.fraction_taken
        if self.rows <= self._stated_rows:
            expected = min(expected, self._stated_rows)
        if max(expected, self.rows + wanted) > len(self._room):
            width = self._room.shape[1]
            require_memory(self._stream.name, expected * (4 * width + _BYTES_A_WORD))
            larger = np.empty((int(_SPARE_ROOM * (expected + wanted)), width), np.float32)  # untouched pages are free
            for part in slices(self.rows, width):
                yield self._stream.progress
                larger[part] = self._room[part]
            self._room = larger
        return self._room[self.rows :]
