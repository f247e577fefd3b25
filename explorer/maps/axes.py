"""Axes of meaning: each word's cosines with two formulas."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.maps.clusters import find_groups
from explorer.space.model import Model
from explorer.space.neighbours import direction, term_vectors
from explorer.space.query import Found, Query

MOST_WORDS = 200
_USUAL_WORDS = 3000


@dataclass(frozen=True, eq=False)
class Plane:
    ends: Sequence[tuple[str, str]]  # of each axis: what is subtracted, and what is added
    words: Sequence[str]
    rows: np.ndarray  # of the unmarked words, the most extreme first
    points: np.ndarray
    groups: np.ndarray
    marked: Sequence[str]
    marked_points: np.ndarray
    has_focus: bool  # whether the first marked word is the one asked about


def lay_on_axes(axes: Sequence[Query], model: Model, listed: Sequence[Found], focus: Found | None = None) -> Plane:
    """The listed words, or else the most frequent. An axis's own words are left out: it favours them by design."""
    directions = np.array([direction(axis, model) for axis in axes])
    own = [row for axis in axes for row in axis.rows]
    rows = np.setdiff1d(np.arange(0 if listed else min(_USUAL_WORDS, len(model.vocabulary))), own)
    points, groups = np.zeros((0, 2), np.float32), np.zeros(0, np.int32)
    if len(rows):
        points = np.column_stack([model.cosines(each)[rows] for each in directions])
        groups = find_groups(model.dense.unit_vectors(rows)).members
        order = np.argsort(-np.linalg.norm((points - points.mean(axis=0)) / (points.std(axis=0) + 1e-9), axis=1))
        rows, points, groups = rows[order], points[order], groups[order]
    marked = list({term.label: term for term in (focus, *listed) if term}.values())
    return Plane(
        [(_side(axis, -1), _side(axis, 1)) for axis in axes],
        (model.view or model).vocabulary.words,
        rows,
        points,
        groups,
        [term.label for term in marked],
        term_vectors(marked, model).reshape(len(marked), directions.shape[1]) @ directions.T,
        focus is not None,
    )


def _side(axis: Query, sign: int) -> str:
    return " + ".join(term.label for term in axis.terms if term.sign == sign)
