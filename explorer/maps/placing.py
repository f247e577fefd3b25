"""Where a vector would lie on a map that was drawn without it."""

from collections.abc import Callable

import numpy as np

from explorer.space.model import best

_ROWS_TO_RECOVER_AXES = 2000


def place(
    vectors: np.ndarray, points: np.ndarray, mapped: Callable[[slice], np.ndarray], is_linear: bool
) -> np.ndarray:
    """`vectors` have unit length, and `mapped` gives those behind some of the points."""
    if is_linear:
        points = points[:_ROWS_TO_RECOVER_AXES]
        return _project(vectors, points, mapped(slice(len(points))))
    return _among_neighbours(vectors, points, mapped(slice(len(points))))


def _project(vectors: np.ndarray, points: np.ndarray, mapped: np.ndarray) -> np.ndarray:
    centre, origin = mapped.mean(axis=0), points.mean(axis=0)
    axes = np.linalg.lstsq(mapped - centre, points - origin, rcond=1e-5)[0]
    return (vectors - centre) @ axes + origin


def _among_neighbours(vectors: np.ndarray, points: np.ndarray, mapped: np.ndarray) -> np.ndarray:
    placed = []
    for cosines in vectors @ mapped.T:
        nearest = points[best(cosines, 5)]
        # Averaging in a neighbour from the far side of the map would put the point in empty space.
        distances = np.linalg.norm(nearest - nearest[0], axis=1)
        placed.append(nearest[distances <= np.median(distances)].mean(axis=0))
    return np.array(placed)
