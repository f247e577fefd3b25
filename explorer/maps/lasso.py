"""Which points a drawn outline holds."""

import numpy as np

_BANDS = 255  # One byte's worth, which NumPy sorts in a single pass.


def inside(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Their places, by the winding rule: an outline that overshoots its start still holds all that it circles."""
    x, y = points.T
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom))

    def band(heights: np.ndarray) -> np.ndarray:
        return ((heights.astype(points.dtype) - top) * (_BANDS / (bottom - top or 1))).astype(np.uint8)

    bands = band(y[near])
    near, bounds = near[np.argsort(bands, kind="stable")], np.append(0, np.bincount(bands, minlength=256).cumsum())
    x, y = points.take(near, axis=0).T.copy()
    windings = np.zeros(len(near), np.int16)
    for (x0, y0), (x1, y1) in zip(corners.tolist(), np.roll(corners, -1, axis=0).tolist(), strict=True):
        if y0 != y1:
            low, high = sorted((y0, y1))
            first, last = band(np.array([low, high])).tolist()
            level = slice(bounds[first], bounds[last + 1])
            xs, ys = x[level], y[level]
            crossed = (ys >= low) & (ys < high) & (xs < x0 + (ys - y0) * ((x1 - x0) / (y1 - y0)))
            windings[level] += crossed * np.int16(1 if y1 > y0 else -1)
    return np.sort(near[windings != 0])
