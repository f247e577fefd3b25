"""Chooses which labels fit, and where. All measures are pixels."""

from collections.abc import Iterable, Iterator

import numpy as np

_CELL = 4
_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_THINNING_CELL = (48, 28)
_FEW = 300

Box = tuple[float, float, float, float]  # left, top, width, height


class Canvas:
    """Hands out boxes that lie inside it and never overlap."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._rows = [0] * (int(height) // _CELL + 1)  # a bit for each cell that is taken

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x <= self._width and 0 <= y <= self._height

    def block(self, box: Box) -> None:
        rows, mask = self._cells(box, 0)
        self._rows[rows] = [row | mask for row in self._rows[rows]]

    def claim(self, choices: Iterable[Box], margin: float = 0) -> Box | None:
        """Take the first of the boxes that is free, with `margin` clear around it."""
        for box in choices:
            left, top, width, height = box
            if 0 <= left <= self._width - width and 0 <= top <= self._height - height:
                rows, mask = self._cells(box, margin)
                for row in self._rows[rows]:
                    if row & mask:
                        break
                else:
                    self.block(box)
                    return box
        return None

    def _cells(self, box: Box, margin: float) -> tuple[slice, int]:
        """Called a thousand times a frame, where `min` and `max` would be most of its cost."""
        left, top, width, height = box
        right, bottom = left + width + margin, top + height + margin
        if right < 0 or bottom < 0 or left > self._width:
            return slice(0), 0
        first = int(left - margin) // _CELL if left > margin else 0
        last = int(right if right < self._width else self._width) // _CELL
        rows = slice(int(top - margin) // _CELL if top > margin else 0, int(bottom) // _CELL + 1)
        return rows, (2 << last) - (1 << first)


def boxes_around(x: float, y: float, width: float, height: float, gaps: Iterable[float], sides: int) -> Iterator[Box]:
    """Places for a label beside a point, nearest first: above, right, below, left, then the corners."""
    for gap in gaps:
        for across, down in _DIRECTIONS[:sides]:
            yield x + across * (gap + width / 2) - width / 2, y + down * (gap + height / 2) - height / 2, width, height


def worth_labelling(pixels: np.ndarray, width: float, height: float, origin: np.ndarray) -> np.ndarray:
    """The points in view that have a chance, in order: the first of each cell of a grid that moves with the map."""
    if len(pixels) <= _FEW:  # A diagram has no cloud, and must not wait for kernels.
        return np.flatnonzero(((pixels >= 0) & (pixels < (width, height))).all(axis=1))
    from explorer.kernels.raster import find_cells, first_in_cells

    is_visible = find_cells(pixels, np.zeros(2, np.float32), np.array([width, height], np.float32), 1, 1) == 0
    if np.count_nonzero(is_visible) <= _FEW:
        return np.flatnonzero(is_visible)
    size = np.array(_THINNING_CELL, np.float32)
    columns, rows = int(width // size[0]) + 2, int(height // size[1]) + 2
    cells = find_cells(pixels, (origin % size - size).astype(np.float32), size, rows, columns)
    firsts = np.full(1 + rows * columns, -1)
    first_in_cells(cells, firsts)
    firsts = np.sort(firsts[1:][firsts[1:] >= 0])
    return firsts[is_visible[firsts]]
