"""The linear map: vectors seen along their two directions of greatest variance."""

import numpy as np

# Beyond this many numbers the axes come from a sample of the rows, which bounds the time and the copy.
MAX_FITTED_VALUES = 10_000_000


def pca(vectors: np.ndarray) -> np.ndarray:
    """Project onto the first two principal axes. An axis that the vectors lack is all zeros."""
    from sklearn.decomposition import PCA

    points = np.zeros((len(vectors), 2), np.float32)
    if len(vectors) < 2:
        return points
    sample = _sample(vectors)
    # scikit-learn centres after multiplying, which in float32 loses the spread of nearly parallel vectors.
    offsets = sample - sample[0]
    if not offsets.any():
        return points
    axes = PCA(min(2, vectors.shape[1]), random_state=0).fit(offsets).components_
    for column, projected in enumerate(axes @ vectors.T):
        points[:, column] = projected - projected.mean(dtype=np.float64)
    return points


def _sample(vectors: np.ndarray) -> np.ndarray:
    if vectors.size <= MAX_FITTED_VALUES:
        return vectors
    rows = np.random.default_rng(0).choice(len(vectors), MAX_FITTED_VALUES // vectors.shape[1], replace=False)
    return vectors[np.sort(rows)]
