"""What a map shows, and from where it is seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.maps.clusters import Region


class Role(Enum):
    FOCUS = auto()  # the selected word, or a formula's answer
    TERM = auto()
    PINNED = auto()
    NEIGHBOUR = auto()


@dataclass(frozen=True)
class Mark:
    word: str
    role: Role
    row: int | None = None  # its point in the cloud, if it has one


class Axis(NamedTuple):
    low: str  # the names of its two ends
    high: str
    zero: float


@dataclass(frozen=True, eq=False)
class Scene:
    """A cloud of words, most important first, and the marked ones. Lines join marks by their numbers."""

    words: Sequence[str] = ()
    groups: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    marks: tuple[Mark, ...] = ()
    points: np.ndarray = field(default_factory=lambda: np.zeros((0, 2), np.float32))  # the cloud's, then the marks'
    arrows: Sequence[tuple[int, int]] = ()
    ties: Sequence[tuple[int, int]] = ()
    caption: Message | None = None
    is_moving: bool = False
    legend: Sequence[str] = ()  # the names of the groups; a point of group -1 is in none
    is_ordered: bool = False
    has_long_labels: bool = False  # which would hide a dense map
    documents: np.ndarray | None = None  # on a map of documents, the number of each point, or -1
    rows: np.ndarray | None = None  # each cloud point's place among `words`, unless they are in step
    regions: Sequence[Region] = ()  # named when seen from afar
    axes: tuple[Axis, Axis] | None = None
    trails: Mapping[int, np.ndarray] = field(default_factory=dict)  # by a mark's number, where it has been

    @property
    def is_dimmed(self) -> bool:
        """Marks push the cloud into the background, unless its shades are what is being read."""
        return any(mark.role is not Role.PINNED for mark in self.marks) and not (self.is_ordered or self.axes)

    @property
    def cloud_rows(self) -> np.ndarray:
        return np.arange(self.cloud_size) if self.rows is None else self.rows

    @property
    def cloud_size(self) -> int:
        return len(self.groups)

    def word(self, point: int) -> str:
        if point >= self.cloud_size:
            return self.marks[point - self.cloud_size].word
        return self.words[point if self.rows is None else self.rows[point]]


@dataclass(frozen=True)
class Camera:
    """At zoom 1 and centre 0, the whole scene is in view."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0

    def towards(self, other: "Camera", share: float) -> "Camera":
        """The width in view changes evenly, so that each point moves along a straight line."""
        if share >= 1:
            return other
        starts, ends = (self.x, self.y, 1 / self.zoom), (other.x, other.y, 1 / other.zoom)
        x, y, width = (start + (end - start) * share for start, end in zip(starts, ends, strict=True))
        return Camera(x, y, 1 / width)


def origins(start: Scene, end: Scene) -> np.ndarray:
    """For each point of `end`, where `start` has it. One that `start` lacks is already in its place."""
    if start.words is not end.words:
        return end.points
    places = end.points.copy()
    if start.rows is None and end.rows is None:
        common = min(start.cloud_size, end.cloud_size)
        places[:common] = start.points[:common]
    else:
        earlier = np.full(len(end.words), -1)
        earlier[start.cloud_rows] = np.arange(start.cloud_size)
        sources = earlier[end.cloud_rows]
        places[: end.cloud_size][sources >= 0] = start.points[sources[sources >= 0]]
    marked = {mark.word: start.cloud_size + number for number, mark in enumerate(start.marks)}
    for point, mark in enumerate(end.marks, end.cloud_size):
        if mark.word in marked:
            places[point] = start.points[marked[mark.word]]
        elif mark.row is not None:
            places[point] = places[mark.row]
    return places


def blend(places: np.ndarray, end: Scene, share: float) -> Scene:
    """`end`, with each point only part of the way there from its place."""
    return end if share >= 1 else replace(end, points=places + (end.points - places) * np.float32(share))


def framed(points: np.ndarray, framing: np.ndarray) -> np.ndarray:
    """Centre the points, and scale them so that the longer side of `framing` spans -1 to 1."""
    low = np.array([column.min() for column in framing.T])
    high = np.array([column.max() for column in framing.T])
    return ((points - (low + high) / 2) / (((high - low).max() / 2) or 1)).astype(np.float32)
