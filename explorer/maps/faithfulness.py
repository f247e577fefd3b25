"""How much of the truth a map keeps."""

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.space.model import best

NEIGHBOURS = 10
_PAIRS = 30_000_000  # that are compared, unless that would leave too small a sample
_SAMPLES = (60, 1000)
_PAIRS_AT_ONCE = 1_000_000


def neighbours_kept(vectors: np.ndarray, points: np.ndarray) -> Work[float | None]:
    """The share of a point's ten nearest by cosine that are among its ten nearest on the map, over a seeded sample.

    None if there are so few points that any map would keep most.
    """
    count = len(points)
    if count <= 3 * NEIGHBOURS:
        return None
    sample = np.random.default_rng(0).permutation(count)[: np.clip(_PAIRS // count, *_SAMPLES)]
    x, y = np.ascontiguousarray(points.T)
    kept, step = 0, max(20, _PAIRS_AT_ONCE // count)
    for first in range(0, len(sample), step):
        yield Progress(Message("Checking the map"), first / len(sample))
        rows = sample[first : first + step]
        for row, cosines in zip(rows, vectors[rows] @ vectors.T, strict=True):
            nearness = -np.square(x - x[row]) - np.square(y - y[row])
            cosines[row] = nearness[row] = -np.inf
            kept += len({*best(cosines, NEIGHBOURS).tolist()} & {*best(nearness, NEIGHBOURS).tolist()})
    return kept / (len(sample) * NEIGHBOURS)
