"""Shades the crowded parts of a cloud, and chooses the few of their points that are still worth drawing."""

import math
from dataclasses import dataclass

import numpy as np

_MARGIN = 4  # cells around the picture, which the blur reads
_SAMPLED = 4000
_CROWDED_QUANTILE = 0.9
_DARKEST = 1.0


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
    """How many points of each colour lie in each cell. The last colour is that of group -1."""

    def __init__(self, grid: Grid, pixels: np.ndarray, groups: np.ndarray, colours: np.ndarray) -> None:
        from explorer.kernels.raster import count_points, find_cells

        self._grid, self._groups = grid, groups
        self._cells = find_cells(pixels, grid.corner, np.full(2, grid.cell, np.float32), grid.rows, grid.columns)
        distinct, layers = np.unique(colours[:-1], return_inverse=True)
        self._colours = _channels(np.append(distinct, colours[-1]))
        self._counts = np.zeros((len(distinct) + 1, grid.rows * grid.columns), np.float32)
        count_points(self._cells, groups, np.append(layers, len(distinct)), self._counts)

    def thinned(self, most: float) -> np.ndarray:
        """The points in view, but only about `most` of a cell's, and as many again of group -1."""
        from explorer.kernels.raster import thin_points

        counts = np.array([self._counts[:-1].sum(axis=0), self._counts[-1]])
        return thin_points(self._cells, self._groups, np.float32(most) / np.maximum(counts, np.float32(1)))

    def shading(self, canvas: int, crowded: float, strength: float) -> np.ndarray:
        """A 0xFFRRGGBB pixel for each cell. `crowded` points a square pixel come close to the full colour."""
        from explorer.kernels.raster import blur

        layers = self._counts * np.float32(1 / (crowded * self._grid.cell**2))
        blur(layers, self._grid.columns)
        picture = np.repeat(_channels(np.uint32([canvas])), layers.shape[1], axis=1)
        for tier in (slice(-1, None), slice(-1)):
            if (total := layers[tier].sum(axis=0)).any():
                # Mixed by the cube of their densities, the leading group keeps its colour.
                weights = layers[tier] * layers[tier] * layers[tier]
                colour = self._colours[:, tier] @ weights / (weights.sum(axis=0) + np.float32(1e-30))
                picture += (colour - picture) * (np.float32(_DARKEST * strength) * _tone(total))
        red, green, blue = (picture + np.float32(0.5)).astype(np.uint32)
        return (0xFF000000 | red << 16 | green << 8 | blue).reshape(self._grid.rows, self._grid.columns)


def crowding(points: np.ndarray) -> float:
    """Points to a unit of area where the cloud is dense. It is taken from all of them, wherever the camera is."""
    sample = points[:: max(1, len(points) // _SAMPLED)]
    low, high = np.quantile(sample, [0.05, 0.95], axis=0)
    sides = np.maximum(high - low, max(0.05 * float((high - low).max()), 0.01)) / 20
    cells = np.floor(sample / sides).astype(np.int64) @ (1, 1 << 32)
    _, homes, counts = np.unique(cells, return_inverse=True, return_counts=True)
    return float(np.quantile(counts[homes], _CROWDED_QUANTILE)) * len(points) / len(sample) / float(sides.prod())


def _tone(density: np.ndarray) -> np.ndarray:
    """From 0 towards 1: steep at first, so that thin parts show, and never flat, so that peaks do."""
    return density / (density + np.float32(0.6))


def _channels(colours: np.ndarray) -> np.ndarray:
    return np.array([colours >> shift & 255 for shift in (16, 8, 0)], np.float32)
