"""A sample of a model's documents, or chosen ones, laid out."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, finish
from explorer.maps.colourings import Colouring, clusters, colouring, topic_colouring
from explorer.maps.directions import Directions, find_directions, sample_documents
from explorer.maps.layout import LayoutProgress, align
from explorer.maps.pca import pca
from explorer.maps.placing import place
from explorer.maps.projection import Projection, project
from explorer.maps.settings import MapSettings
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
class DocumentMap(Projection):
    space: DocumentSpace
    documents: np.ndarray  # the numbers of those shown, in order
    directions: Directions
    is_chosen: bool = False  # or else a sample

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
    """`saved` is an earlier t-SNE layout of a sample of this space."""
    yield Progress(Message("Drawing the map"))
    directions = yield from find_directions(space)
    chosen = np.intersect1d(np.flatnonzero(~space.is_blank), np.array(settings.only_documents, np.intp))
    documents = chosen if len(chosen) else sample_documents(space, settings.words)
    laid_out = partial(DocumentMap, space, documents, directions, len(chosen) > 0)

    def as_map(frame: LayoutProgress) -> Progress:
        document_map = laid_out(points=frame.points, is_linear=False, is_moving=True)
        return DocumentMapProgress(frame.stage, frame.fraction, document_map=document_map)

    projection = yield from project(
        directions.of_documents(documents), settings, None if len(chosen) else saved, as_map
    )
    return laid_out(**vars(projection))


def follow_documents(snapshot: Model, count: int, previous: DocumentMap | None) -> DocumentMap:
    """One frame of a model that is still learning: PCA, turned to match the frame before."""
    space = finish(embed_documents(snapshot))
    directions, documents = finish(find_directions(space)), sample_documents(space, count)
    points = pca(directions.of_documents(documents))
    if previous is not None and previous.space.view is space.view and len(previous.points) == len(points):
        points = align(points, previous.points)
    return DocumentMap(space, documents, directions, points=points, is_linear=True, is_moving=True)
