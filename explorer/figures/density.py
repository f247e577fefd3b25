"""Shades the crowded parts of a cloud, and chooses the few of their points that are still worth drawing."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.figures.scratch import scratch

_MARGIN = 4  # cells around the picture, which the blur reads
_BAND = 8  # rows of cells
_SAMPLED = 4000
_CROWDED_QUANTILE = 0.9
_HALF_DARK = 0.6  # of the crowded density


@dataclass(frozen=True)
class Grid:
    """Square cells that cover a picture and move with the map, so that nothing shimmers while it is panned."""

    corner: np.ndarray
    cell: float
    rows: int
    columns: int

    @staticmethod
    def over(width: float, height: float, origin: np.ndarray, cell: float) -> "Grid":
        rows, columns = (math.ceil(side / cell) + 2 * _MARGIN + 1 for side in (height, width))
        return Grid((origin % cell - (_MARGIN + 1) * cell).astype(np.float32), cell, rows, columns)


class Density:
    """How many points of each colour lie in each cell. The last colour is that of group -1. Use one at a time."""

    def __init__(self, grid: Grid, pixels: np.ndarray, groups: np.ndarray, colours: np.ndarray) -> None:
        from explorer.kernels.raster import count_points, find_cells

        self._grid, self._groups = grid, groups
        self._cells = find_cells(pixels, grid.corner, np.full(2, grid.cell, np.float32), grid.rows, grid.columns)
        distinct, layers = np.unique(colours[:-1], return_inverse=True)
        self._colours = np.append(distinct, colours[-1])
        self._counts = scratch("counts", (len(distinct) + 1, grid.rows * grid.columns), np.float32)
        self._counts.fill(0)
        count_points(self._cells, groups, np.append(layers, len(distinct)), self._counts)

    def thinned(self, most: float) -> np.ndarray:
        """The points in view, but only about `most` of a cell's, and as many again of group -1."""
        from explorer.kernels.raster import thin_points

        counts = np.array([self._counts[:-1].sum(axis=0), self._counts[-1]])
        chosen = thin_points(self._cells, self._groups, np.float32(most) / np.maximum(counts, np.float32(1)))
        # Band by band, the part of the picture being drawn stays in the processor's cache.
        bands = (self._cells.take(chosen) // (_BAND * self._grid.columns)).astype(np.uint8)
        return chosen.take(np.argsort(bands, kind="stable"))

    def shading(self, canvas: int, crowded: float, opacity: float) -> np.ndarray:
        """A 0xFFRRGGBB pixel for each cell. `crowded` is the `crowding`, in points to a square pixel."""
        from explorer.kernels.raster import shade

        image = np.full((self._grid.rows, self._grid.columns), canvas, np.uint32)
        half_dark = np.float32(_HALF_DARK * crowded * self._grid.cell**2)
        for tier in (slice(-1, None), slice(-1)):
            if self._counts[tier].any():
                room = scratch("shading", (7, image.size), np.float32)
                room.fill(0)
                shade(image, self._counts[tier], self._colours[tier], half_dark, np.float32(opacity), room)
        return image


def crowding(points: np.ndarray) -> float:
    """Points to a unit of area where the cloud is dense. It is taken from all of them, wherever the camera is."""
    sample = points[:: max(1, len(points) // _SAMPLED)]
    low, high = np.quantile(sample, [0.05, 0.95], axis=0)
    sides = np.maximum(high - low, max(0.05 * float((high - low).max()), 0.01)) / 20
    cells = np.floor(sample / sides).astype(np.int64) @ (1, 1 << 32)
    _, homes, counts = np.unique(cells, return_inverse=True, return_counts=True)
    return float(np.quantile(counts[homes], _CROWDED_QUANTILE)) * len(points) / len(sample) / float(sides.prod())
