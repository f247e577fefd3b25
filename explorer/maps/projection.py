"""Lays out unit vectors as a map's settings ask, be they words or documents."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.work import Progress, Work, relay, to_the_end
from explorer.maps.faithfulness import neighbours_kept
from explorer.maps.layout import LayoutProgress
from explorer.maps.pca import pca_along
from explorer.maps.settings import MapSettings
from explorer.maps.tsne import tsne


@dataclass(frozen=True, eq=False, kw_only=True)
class Projection:
    points: np.ndarray
    is_linear: bool
    is_moving: bool = False
    variances: tuple[float, ...] = ()  # each principal component's share
    kept: float | None = None  # the share of true neighbours


def project(
    vectors: np.ndarray, settings: MapSettings, saved: np.ndarray | None, frame: Callable[[LayoutProgress], Progress]
) -> Work[Projection]:
    """`saved` is an earlier t-SNE layout, used if it has the right size. `frame` reports one that still moves."""
    variances: tuple[float, ...] = ()
    if settings.method == "pca":
        points, variances = pca_along(vectors, settings.components)
    elif saved is not None and len(saved) == len(vectors):
        points = saved
    else:
        points = yield from relay(
            tsne(vectors), lambda each: frame(_reined_in(each)) if isinstance(each, LayoutProgress) else each
        )
    kept = yield from to_the_end(neighbours_kept(vectors, points))
    return Projection(points=points, is_linear=settings.method == "pca", variances=variances, kept=kept)


def _reined_in(frame: LayoutProgress) -> LayoutProgress:
    """In the first steps a few points fly so far that the rest would be seen as one dot."""
    low, high = np.quantile(frame.points[:: len(frame.points) // 2000 + 1], [0.02, 0.98], axis=0).astype(np.float32)
    room = (high - low) / 4
    return replace(frame, points=frame.points.clip(low - room, high + room))
