"""Large arrays that serve frame after frame. Fresh memory costs more to page in than to draw on."""

import math
import threading

import numpy as np

_kept = threading.local()


def scratch(use: str, shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """With anything in it. It lasts until this thread next asks for the same use."""
    size, kept = math.prod(shape), vars(_kept)
    if use not in kept or not size <= len(kept[use]) <= 4 * size:
        kept[use] = np.empty(size, dtype)
    return kept[use][:size].reshape(shape)
