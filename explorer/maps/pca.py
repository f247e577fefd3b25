"""The linear map: vectors seen along directions of greatest variance."""

import numpy as np

# Beyond this many numbers the axes come from a sample of the rows, which bounds the time and the copy.
MAX_FITTED_VALUES = 10_000_000
MOST_COMPONENTS = 10


def pca(vectors: np.ndarray) -> np.ndarray:
    """Project onto the first two principal axes."""
    return _project(vectors, (0, 1), 2)[0]


def pca_along(vectors: np.ndarray, components: tuple[int, int]) -> tuple[np.ndarray, tuple[float, ...]]:
    """Project onto these axes, counted from 0. Also gives each leading axis's share of the variance."""
    return _project(vectors, components, MOST_COMPONENTS)


def _project(vectors: np.ndarray, components: tuple[int, int], count: int) -> tuple[np.ndarray, tuple[float, ...]]:
    """An axis that the vectors lack is all zeros."""
    from sklearn.decomposition import PCA

    points, shares = np.zeros((len(vectors), 2), np.float32), np.zeros(count)
    sample = _sample(vectors)
    # scikit-learn centres after multiplying, which in float32 loses the spread of nearly parallel vectors.
    offsets = sample - sample[:1]
    if offsets.any():
        fitted = PCA(min(count, *offsets.shape), random_state=0).fit(offsets)
        axes = np.zeros((count, vectors.shape[1]), vectors.dtype)
        axes[: fitted.n_components_], shares[: fitted.n_components_] = (
            fitted.components_,
            fitted.explained_variance_ratio_,
        )
        for column, projected in enumerate(axes[list(components)] @ vectors.T):
            points[:, column] = projected - projected.mean(dtype=np.float64)
    return points, tuple(shares.tolist())


def _sample(vectors: np.ndarray) -> np.ndarray:
    if vectors.size <= MAX_FITTED_VALUES:
        return vectors
    rows = np.random.default_rng(0).choice(len(vectors), MAX_FITTED_VALUES // vectors.shape[1], replace=False)
    return vectors[np.sort(rows)]
