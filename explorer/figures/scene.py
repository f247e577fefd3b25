"""What a map shows, and from where it is seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from explorer.core.messages import Message
from explorer.maps.analogy import Diagram, formula_lines
from explorer.maps.word_map import WordMap
from explorer.space.neighbours import Answer
from explorer.space.query import Found

_NEIGHBOURS_MARKED = 10
_ANSWERS_MARKED = 4


class Role(Enum):
    FOCUS = auto()  # the selected word, or a formula's answer
    TERM = auto()
    NEIGHBOUR = auto()


@dataclass(frozen=True)
class Mark:
    word: str
    role: Role
    row: int | None = None  # among the scene's words, if it is one of them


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

    @property
    def cloud_size(self) -> int:
        return len(self.groups)

    def word(self, point: int) -> str:
        return self.words[point] if point < self.cloud_size else self.marks[point - self.cloud_size].word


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


def blend(start: Scene, end: Scene, share: float) -> Scene:
    """`end`, with each point that `start` also has only part of the way there."""
    if share >= 1 or start.words is not end.words:
        return end
    common = min(start.cloud_size, end.cloud_size)
    origins = end.points.copy()
    origins[:common] = start.points[:common]
    earlier = {mark.word: start.cloud_size + number for number, mark in enumerate(start.marks)}
    for point, mark in enumerate(end.marks, end.cloud_size):
        origin = mark.row if mark.row is not None and mark.row < common else earlier.get(mark.word)
        if origin is not None:
            origins[point] = start.points[origin]
    return replace(end, points=origins + (end.points - origins) * np.float32(share))


def framed(points: np.ndarray, framing: np.ndarray) -> np.ndarray:
    """Centre the points, and scale them so that the longer side of `framing` spans -1 to 1."""
    low = np.array([column.min() for column in framing.T])
    high = np.array([column.max() for column in framing.T])
    return ((points - (low + high) / 2) / (((high - low).max() / 2) or 1)).astype(np.float32)


def map_scene(word_map: WordMap, answer: Answer | None = None) -> Scene:
    """`answer` must come from the same vocabulary as the map."""
    words = word_map.model.vocabulary.words
    marked, arrows, ties = _marked_rows(answer, word_map.is_linear) if answer else ([], [], [])
    rows = iter(word_map.positions([item for item, _ in marked if not isinstance(item, Found)]))
    places = [word_map.position_of(item) if isinstance(item, Found) else next(rows) for item, _ in marked]
    points = np.vstack([word_map.points, *places])
    shown, method = len(word_map.points), "PCA" if word_map.is_linear else "t-SNE"
    if shown < len(words):
        caption = Message(
            "{method} · the top {shown:,} of {total:,} words", method=method, shown=shown, total=len(words)
        )
    else:
        caption = Message("{method} · {total:,} {total:word/words}", method=method, total=shown)
    return Scene(
        words,
        word_map.groups.members.astype(np.int32, copy=False),
        tuple(Mark(at.label, role) if isinstance(at, Found) else Mark(words[at], role, at) for at, role in marked),
        framed(points, word_map.points),
        arrows,
        ties,
        caption,
        word_map.is_moving,
    )


def _marked_rows(answer: Answer, is_linear: bool) -> tuple[list[tuple[int | Found, Role]], list, list]:
    """A word built from subwords has no row, and stands for itself."""
    query = answer.query
    asked: list[int | Found] = [item for term in query.terms for item in term.rows or (term,)]
    found = [neighbour.row for neighbour in answer.neighbours]
    if query.is_formula:
        marked = [(row, Role.TERM) for row in asked]
        marked += [(row, Role.NEIGHBOUR if rank else Role.FOCUS) for rank, row in enumerate(found[:_ANSWERS_MARKED])]
        # t-SNE does not keep directions, so arrows on it would mislead.
        drawable = is_linear and len(asked) == len(query.terms)
        return marked, *(formula_lines(answer) if drawable else ([], []))
    rows = list(dict.fromkeys(asked))[:_NEIGHBOURS_MARKED]
    marked = [(row, Role.FOCUS if len(rows) == 1 else Role.TERM) for row in rows]
    marked += [(row, Role.NEIGHBOUR) for row in found[:_NEIGHBOURS_MARKED]]
    return marked, [], [(0, number) for number in range(1, len(marked))] if len(rows) == 1 else []


def diagram_scene(diagram: Diagram, terms: int, is_moving: bool) -> Scene:
    roles = [Role.TERM] * terms + [Role.FOCUS] + [Role.NEIGHBOUR] * len(diagram.words)
    return Scene(
        marks=tuple(map(Mark, diagram.words, roles)),
        points=framed(diagram.points, diagram.points),
        arrows=diagram.arrows,
        ties=diagram.ties,
        is_moving=is_moving,
    )
