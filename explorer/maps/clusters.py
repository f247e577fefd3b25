"""Groups of similar vectors, which give the map its colours."""

import warnings
from typing import NamedTuple

import numpy as np

MOST_GROUPS = 9
_MOST_FITTED = 10_000


class Groups(NamedTuple):
    members: np.ndarray  # the group of each vector
    centres: np.ndarray


def find_groups(vectors: np.ndarray, previous: Groups | None = None) -> Groups:
    """k-means. From earlier groups it takes two steps only, so that colours follow vectors that are still moving."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    count = int(np.clip(np.sqrt(len(vectors) / 10), 1, MOST_GROUPS))
    if previous is not None and previous.centres.shape == (count, vectors.shape[1]):
        means = KMeans(count, init=previous.centres, max_iter=2)
    else:
        means = KMeans(count, max_iter=25, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer distinct vectors than groups
        means.fit(vectors[:_MOST_FITTED])
    return Groups(means.predict(vectors), means.cluster_centers_)
