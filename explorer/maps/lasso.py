"""Which points a drawn outline holds."""

import numpy as np

_BANDS = 255  # One byte's worth, which NumPy sorts in a single pass.
_CELLS = 128  # across the outline
_RIM = 3  # cells around those, the outermost of which the outline never comes near
_SIDE = _CELLS + 2 * _RIM


def inside(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Their places, by the winding rule: an outline that overshoots its start still holds all that it circles."""
    low, size = corners.min(axis=0), np.maximum(np.ptp(corners, axis=0), 1e-3) / _CELLS

    def cells(places: np.ndarray) -> np.ndarray:
        across, down = (
            ((places[:, axis] - float(low[axis])) / float(size[axis]) + _RIM).clip(0, _SIDE - 1).astype(np.int16)
            for axis in (0, 1)
        )
        return down * _SIDE + across

    # A cell that the outline does not come near is inside or outside as a whole.
    is_held, is_near = np.zeros((2, _SIDE**2), bool)
    is_held[_wound(low + size * (np.indices((_SIDE, _SIDE)).T.reshape(-1, 2) + 0.5 - _RIM), corners)] = True
    crossed = np.unique(cells(np.linspace(corners, np.roll(corners, -1, axis=0), _CELLS + 1).reshape(-1, 2)))
    is_near[crossed[:, None] + [down + across for down in (-_SIDE, 0, _SIDE) for across in (-1, 0, 1)]] = True
    homes = cells(points)
    held, doubtful = (is_held & ~is_near)[homes], np.flatnonzero(is_near[homes])
    held[doubtful[_wound(points[doubtful], corners)]] = True
    return np.flatnonzero(held)


def _wound(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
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
    return near[windings != 0]
