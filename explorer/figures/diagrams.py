"""Small linear pictures of a few words as scenes: a formula, pairs, a graph, and axes of meaning."""

import numpy as np

from explorer.core.messages import Message
from explorer.figures.scene import Axis, Mark, Role, Scene, framed
from explorer.figures.theme import GROUP_COLOURS
from explorer.maps.analogy import Diagram
from explorer.maps.axes import Plane
from explorer.maps.graph import Graph
from explorer.maps.pairs import Pairs
from explorer.maps.relations import Finding

_PLANE_SHAPE = np.array([1, 0.62])  # Each axis has a scale of its own, so the picture can have the window's shape.


def diagram_scene(diagram: Diagram, terms: int, is_moving: bool) -> Scene:
    return _scene(diagram, [Role.TERM] * terms + [Role.FOCUS] + [Role.NEIGHBOUR] * len(diagram.words), is_moving)


def finding_scene(finding: Finding, is_moving: bool) -> Scene:
    """Empty for a finding that is no scene."""
    match finding.picture:
        case Plane() as plane:
            return _plane_scene(plane, is_moving)
        case Pairs() as pairs:
            return _pairs_scene(pairs, is_moving)
        case Graph() as graph:
            return _graph_scene(graph, is_moving)
    return Scene()


def _pairs_scene(pairs: Pairs, is_moving: bool) -> Scene:
    caption = Message("Mean cosine between arrows, in all dimensions: {cosine:.2f}", cosine=pairs.agreement)
    roles = [Role.TERM, Role.NEIGHBOUR] * len(pairs.diagram.words)
    return _scene(pairs.diagram, roles, is_moving, None if pairs.agreement is None else caption)


def _graph_scene(graph: Graph, is_moving: bool) -> Scene:
    roles = [Role.FOCUS, *(Role.TERM if word in graph.opened else Role.NEIGHBOUR for word in graph.diagram.words[1:])]
    return _scene(graph.diagram, roles, is_moving, Message("A line joins a word to one of its nearest neighbours"))


def _scene(diagram: Diagram, roles: list[Role], is_moving: bool, caption: Message | None = None) -> Scene:
    return Scene(
        marks=tuple(map(Mark, diagram.words, roles)),
        points=framed(diagram.points, diagram.points),
        arrows=diagram.arrows,
        ties=diagram.ties,
        caption=caption,
        is_moving=is_moving,
    )


def _plane_scene(plane: Plane, is_moving: bool) -> Scene:
    points = np.vstack([plane.points, plane.marked_points, [0, 0]])
    low, high = points.min(axis=0), points.max(axis=0)
    points = ((points - (low + high) / 2) / np.maximum((high - low) / 2, 1e-6) * _PLANE_SHAPE).astype(np.float32)
    across, up = (Axis(*ends, zero) for ends, zero in zip(plane.ends, points[-1].tolist(), strict=True))
    on_show = {plane.words[row]: point for point, row in enumerate(plane.rows.tolist())}
    roles = [Role.FOCUS] * plane.has_focus + [Role.TERM] * len(plane.marked)
    return Scene(
        plane.words,
        (plane.groups % GROUP_COLOURS).astype(np.int32),
        tuple(Mark(word, role, on_show.get(word)) for word, role in zip(plane.marked, roles, strict=False)),
        points[:-1],
        is_moving=is_moving,
        rows=plane.rows,
        axes=(across, up),
    )
