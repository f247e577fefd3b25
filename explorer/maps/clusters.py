"""Groups of similar vectors, which give a map its colours and the names of its regions."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from explorer.space.model import best

MOST_GROUPS = 9
_MOST_FITTED = 10_000
_WORDS_IN_A_NAME = 2
_FREQUENT_SHARE = 0.2  # of a group's words, from which its name is taken
_FEWEST_CANDIDATES = 8
_MOST_MEASURED = 300
_FEWEST_NAMED = 100  # A smaller map shows all its words.


class Groups(NamedTuple):
    members: np.ndarray  # the group of each vector
    centres: np.ndarray


class Region(NamedTuple):
    name: str
    group: int
    point: int  # where the group lies thickest


def find_groups(
    vectors: np.ndarray, previous: Groups | None = None, most: int = MOST_GROUPS, fewest: int = 1
) -> Groups:
    """k-means. From earlier groups it takes two steps only, so that colours follow vectors that are still moving."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    count = int(np.clip(max(np.sqrt(len(vectors) / 10), min(fewest, len(vectors) / 3)), 1, most))
    is_continued = previous is not None and previous.centres.shape == (count, vectors.shape[1])
    if previous is not None and is_continued:
        means = KMeans(count, init=previous.centres, max_iter=2)
    else:
        means = KMeans(count, max_iter=25, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer distinct vectors than groups
        means.fit(vectors[:_MOST_FITTED])
    groups = Groups(means.predict(vectors), means.cluster_centers_)
    return groups if is_continued or count <= MOST_GROUPS else _in_a_chain(groups)


def _in_a_chain(groups: Groups) -> Groups:
    """Similar groups get consecutive numbers, and so different colours when the colours repeat."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    order = leaves_list(linkage(groups.centres, "average", optimal_ordering=True))
    return Groups(np.argsort(order).astype(np.int32)[groups.members], groups.centres[order])


def name_regions(
    groups: Groups, vectors: np.ndarray, points: np.ndarray, word: Callable[[int], str]
) -> tuple[Region, ...]:
    """Each by its frequent words that lie nearest its centre. The vectors come most frequent first."""
    regions = []
    for group, centre in enumerate(groups.centres if len(vectors) >= _FEWEST_NAMED else ()):
        members = np.flatnonzero(groups.members == group)
        if len(members):
            frequent = members[: min(max(_FEWEST_CANDIDATES, int(_FREQUENT_SHARE * len(members))), _MOST_MEASURED)]
            names = map(word, frequent[best(vectors[frequent] @ centre, _WORDS_IN_A_NAME)])
            regions.append(Region(" · ".join(names), group, _thickest(members[:_MOST_MEASURED], points)))
    return tuple(regions)


def _thickest(members: np.ndarray, points: np.ndarray) -> int:
    distances = np.linalg.norm(points[members, None] - points[members], axis=2)
    return int(members[np.quantile(distances, 0.35, axis=1).argmin()])
