"""A model's most frequent words, laid out and grouped."""

from dataclasses import dataclass, field

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, relay
from explorer.maps.clusters import Groups, find_groups
from explorer.maps.layout import LayoutProgress, align
from explorer.maps.pca import pca
from explorer.maps.placing import place
from explorer.maps.settings import MapSettings
from explorer.maps.tsne import tsne
from explorer.space.model import Model
from explorer.space.neighbours import term_vector
from explorer.space.query import Found


@dataclass(frozen=True, eq=False)
class WordMap:
    model: Model
    points: np.ndarray  # for the first rows of the vocabulary
    groups: Groups
    is_linear: bool
    is_moving: bool = False

    def positions(self, rows: list[int]) -> np.ndarray:
        """Where these words lie. One that is too rare to be on the map is placed on it."""
        outside = [row for row in rows if row >= len(self.points)]
        placed = dict(zip(outside, self._place(self.model.dense.unit_vectors(outside)), strict=True)) if outside else {}
        return np.array([placed[row] if row in placed else self.points[row] for row in rows], np.float32).reshape(-1, 2)

    def position_of(self, term: Found) -> np.ndarray:
        """Where a term would lie, such as a word built from subwords."""
        return self._place(term_vector(term, self.model.dense)[None])[0].astype(np.float32)

    def _place(self, vectors: np.ndarray) -> np.ndarray:
        return place(vectors, self.points, self.model.dense.unit_vectors, self.is_linear)


@dataclass(frozen=True)
class MapProgress(Progress):
    word_map: WordMap = field(kw_only=True)


def map_words(model: Model, settings: MapSettings, saved: np.ndarray | None = None) -> Work[WordMap]:
    """`saved` is an earlier t-SNE layout of this model, used if it has the right size."""
    yield Progress(Message("Drawing the map"))
    vectors = model.dense.unit_vectors(slice(settings.words))
    groups = find_groups(vectors)
    if settings.method == "pca":
        return WordMap(model, pca(vectors), groups, is_linear=True)
    if saved is not None and len(saved) == len(vectors):
        return WordMap(model, saved, groups, is_linear=False)

    def as_map(progress: Progress) -> Progress:
        if not isinstance(progress, LayoutProgress):
            return progress
        word_map = WordMap(model, progress.points, groups, is_linear=False, is_moving=True)
        return MapProgress(progress.stage, progress.fraction, word_map=word_map)

    return WordMap(model, (yield from relay(tsne(vectors), as_map)), groups, is_linear=False)


def follow_training(snapshot: Model, words: int, previous: WordMap | None) -> WordMap:
    """One frame of a model that is still learning: PCA, turned and coloured to match the frame before."""
    vectors = snapshot.dense.unit_vectors(slice(words))
    points = pca(vectors)
    if previous is None or previous.model.vocabulary is not snapshot.vocabulary or len(previous.points) != len(points):
        return WordMap(snapshot, points, find_groups(vectors), is_linear=True, is_moving=True)
    groups = find_groups(vectors, previous.groups)
    return WordMap(snapshot, align(points, previous.points), groups, is_linear=True, is_moving=True)
