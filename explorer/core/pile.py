"""A long array that is made a part at a time."""

import numpy as np
from numpy.typing import DTypeLike


class Pile:
    """Joining a list of parts would hold everything twice, in one long call. Room that is never used costs nothing."""

    def __init__(self, dtype: DTypeLike, expected: int) -> None:
        self._room, self._length = np.empty(expected, dtype), 0

    def add(self, part: np.ndarray) -> None:
        start, self._length = self._length, self._length + len(part)
        if self._length > len(self._room):
            held, self._room = self._room[:start], np.empty(2 * self._length, self._room.dtype)
            self._room[:start] = held
        self._room[start : self._length] = part

    def whole(self) -> np.ndarray:
        """The pile is empty afterwards."""
        whole, self._room = self._room, np.empty(0, self._room.dtype)
        whole.resize(self._length, refcheck=False)  # Nothing else has seen it.
        self._length = 0
        return whole
