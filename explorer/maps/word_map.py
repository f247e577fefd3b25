"""A model's most frequent words, or chosen ones, laid out and grouped."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.maps.clusters import Groups, Region, find_groups, name_regions
from explorer.maps.layout import LayoutProgress, align
from explorer.maps.pca import pca
from explorer.maps.placing import place
from explorer.maps.projection import Projection, project
from explorer.maps.settings import MapSettings
from explorer.space.model import Model
from explorer.space.neighbours import term_vector
from explorer.space.query import Found

MOST_LIVE_POINTS = 10_000
MOST_TYPED_WORDS = 20_000
_MOST_CLUSTERS = 27


@dataclass(frozen=True, eq=False)
class WordMap(Projection):
    model: Model
    groups: Groups
    chosen: np.ndarray | None = None  # the row of each point, rising; None for the first rows of the vocabulary
    regions: tuple[Region, ...] = ()

    @property
    def rows(self) -> np.ndarray:
        return np.arange(len(self.points)) if self.chosen is None else self.chosen

    def point_of(self, row: int) -> int | None:
        if self.chosen is None:
            return row if row < len(self.points) else None
        return int(found[0]) if len(found := np.flatnonzero(self.chosen == row)) else None

    def positions(self, rows: Sequence[int]) -> np.ndarray:
        """Where these words lie. One that is not on the map is placed on it."""
        outside = [row for row in rows if self.point_of(row) is None]
        placed = dict(zip(outside, self._place(self.model.dense.unit_vectors(outside)), strict=True)) if outside else {}
        places = [placed[row] if row in placed else self.points[self.point_of(row)] for row in rows]
        return np.array(places, np.float32).reshape(-1, 2)

    def position_of(self, term: Found) -> np.ndarray:
        """Where a term would lie, such as a word built from subwords."""
        return self._place(term_vector(term, self.model.dense)[None])[0].astype(np.float32)

    def _place(self, vectors: np.ndarray) -> np.ndarray:
        def mapped(points: slice) -> np.ndarray:
            return self.model.dense.unit_vectors(points if self.chosen is None else self.chosen[points])

        return place(vectors, self.points, mapped, self.is_linear)


@dataclass(frozen=True)
class MapProgress(Progress):
    word_map: WordMap = field(kw_only=True)


def map_words(model: Model, settings: MapSettings, saved: np.ndarray | None = None) -> Work[WordMap]:
    """`saved` is an earlier t-SNE layout of this model's most frequent words."""
    yield Progress(Message("Drawing the map"))
    chosen = _chosen_rows(model, settings)
    vectors = model.dense.unit_vectors(slice(settings.words) if chosen is None else chosen)
    groups = group_words(vectors)

    def as_map(frame: LayoutProgress) -> Progress:
        word_map = WordMap(model, groups, chosen, points=frame.points, is_linear=False, is_moving=True)
        return MapProgress(frame.stage, frame.fraction, word_map=word_map)

    projection = yield from project(vectors, settings, saved if chosen is None else None, as_map)
    word_map = WordMap(model, groups, chosen, **vars(projection))
    words, rows = model.vocabulary.words, word_map.rows
    return replace(word_map, regions=name_regions(groups, vectors, word_map.points, lambda point: words[rows[point]]))


def follow_training(snapshot: Model, settings: MapSettings, previous: WordMap | None) -> WordMap:
    """One frame of a model that is still learning: PCA, turned and coloured to match the frame before."""
    chosen = _chosen_rows(snapshot, settings)
    vectors = snapshot.dense.unit_vectors(slice(min(settings.words, MOST_LIVE_POINTS)) if chosen is None else chosen)
    points, groups = pca(vectors), None
    if previous and previous.model.vocabulary is snapshot.vocabulary and len(previous.points) == len(points):
        points, groups = align(points, previous.points), previous.groups
    return WordMap(snapshot, group_words(vectors, groups), chosen, points=points, is_linear=True, is_moving=True)


def group_words(vectors: np.ndarray, previous: Groups | None = None) -> Groups:
    return find_groups(vectors, previous, _MOST_CLUSTERS, fewest=3)


def _chosen_rows(model: Model, settings: MapSettings) -> np.ndarray | None:
    """None also if this model has none of the chosen words."""
    index = model.vocabulary.index if settings.only_words else {}
    rows = [index[word] for word in settings.only_words if word in index]
    return np.unique(rows) if rows else None
