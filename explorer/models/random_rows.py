"""The small random numbers that a matrix starts from."""

import numpy as np

from explorer.core.work import Work
from explorer.models.result import PREPARING


def random_rows(count: int, dim: int, rng: np.random.Generator) -> Work[np.ndarray]:
    yield PREPARING
    from explorer.kernels.rows import padded_zeros

    rows = padded_zeros(count, dim)
    yield from randomise(rows[:, :dim], rng)
    return rows


def randomise(rows: np.ndarray, rng: np.random.Generator) -> Work[None]:
    for part in np.array_split(rows, 1 + rows.size // 4_000_000):
        part[:] = (2 * rng.random(part.shape, np.float32) - 1) / rows.shape[1]
        yield PREPARING
