"""A sample of a model's documents, laid out."""

from dataclasses import dataclass, field

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, finish, relay
from explorer.maps.colourings import Colouring, clusters, colouring, topic_colouring
from explorer.maps.directions import Directions, find_directions, sample_documents
from explorer.maps.layout import LayoutProgress, align
from explorer.maps.pca import pca
from explorer.maps.placing import place
from explorer.maps.settings import MapSettings
from explorer.maps.tsne import tsne
from explorer.space.documents import DocumentSpace, embed_documents
from explorer.space.model import Model

__all__ = [
    "Colouring",
    "DocumentMap",
    "DocumentMapProgress",
    "clusters",
    "colouring",
    "follow_documents",
    "map_documents",
    "topic_colouring",
]


@dataclass(frozen=True, eq=False)
class DocumentMap:
    space: DocumentSpace
    documents: np.ndarray  # the numbers of those shown, in order
    points: np.ndarray
    is_linear: bool
    is_moving: bool = False
    directions: Directions = field(kw_only=True)

    def positions(self, vectors: np.ndarray) -> np.ndarray:
        """Where these vectors of the space would lie, such as that of a pasted text."""
        units = self.directions.of_vectors(np.atleast_2d(vectors))
        placed = place(units, self.points, self._mapped, self.is_linear)
        return placed.astype(np.float32).reshape(-1, 2)

    def _mapped(self, points: slice) -> np.ndarray:
        return self.directions.of_documents(self.documents[points])


@dataclass(frozen=True)
class DocumentMapProgress(Progress):
    document_map: DocumentMap = field(kw_only=True)


def map_documents(space: DocumentSpace, settings: MapSettings, saved: np.ndarray | None = None) -> Work[DocumentMap]:
    """`saved` is an earlier t-SNE layout of this space, used if it has the right size."""
    yield Progress(Message("Drawing the map"))
    directions, documents = (yield from find_directions(space)), sample_documents(space, settings.words)

    def laid_out(points: np.ndarray, is_moving: bool = False) -> DocumentMap:
        return DocumentMap(space, documents, points, settings.method == "pca", is_moving, directions=directions)

    def as_map(progress: Progress) -> Progress:
        if not isinstance(progress, LayoutProgress):
            return progress
        return DocumentMapProgress(progress.stage, progress.fraction, document_map=laid_out(progress.points, True))

    if settings.method == "pca":
        return laid_out(pca(directions.of_documents(documents)))
    if saved is not None and len(saved) == len(documents):
        return laid_out(saved)
    return laid_out((yield from relay(tsne(directions.of_documents(documents)), as_map)))


def follow_documents(snapshot: Model, count: int, previous: DocumentMap | None) -> DocumentMap:
    """One frame of a model that is still learning: PCA, turned to match the frame before."""
    space = finish(embed_documents(snapshot))
    directions, documents = finish(find_directions(space)), sample_documents(space, count)
    points = pca(directions.of_documents(documents))
    if previous is not None and previous.space.view is space.view and len(previous.points) == len(points):
        points = align(points, previous.points)
    return DocumentMap(space, documents, points, is_linear=True, is_moving=True, directions=directions)
