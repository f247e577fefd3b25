"""What every projection shares: a layout is a float32 array of shape (points, 2), centred on the origin."""

from dataclasses import dataclass, field

import numpy as np

from explorer.core.work import Progress


@dataclass(frozen=True)
class LayoutProgress(Progress):
    """A frame of a layout that is still moving. The receiver may keep `points`."""

    points: np.ndarray = field(kw_only=True, compare=False)


def align(points: np.ndarray, previous: np.ndarray) -> np.ndarray:
    """Rotate or mirror a layout about the origin to match an earlier one of the same items."""
    from scipy.linalg import orthogonal_procrustes

    rotation, _ = orthogonal_procrustes(points, previous)
    return (points @ rotation).astype(np.float32, copy=False)
