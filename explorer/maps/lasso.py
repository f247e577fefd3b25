"""Which points a drawn outline holds."""

import numpy as np


def inside(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Their places, by the winding rule: an outline that overshoots its start still holds all that it circles."""
    near = np.flatnonzero(((points >= corners.min(axis=0)) & (points <= corners.max(axis=0))).all(axis=1))
    near = near[np.argsort(points[near, 1])]
    x, y = points[near].T
    windings = np.zeros(len(near), np.int32)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        if y0 != y1:
            level = slice(*y.searchsorted(sorted((y0, y1))))
            windings[level] += (x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)) * (1 if y1 > y0 else -1)
    return np.sort(near[windings != 0])
