"""A flat, linear view of a formula. Only a linear projection keeps parallel arrows parallel."""

from dataclasses import dataclass

import numpy as np

from explorer.maps.pca import pca
from explorer.space.model import Model, unit
from explorer.space.neighbours import Answer, term_vector

_ANSWERS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Diagram:
    """The formula's terms, then its answers. Arrows and ties join two points by their numbers."""

    words: list[str]
    points: np.ndarray
    arrows: list[tuple[int, int]]
    ties: list[tuple[int, int]]


def formula_lines(answer: Answer) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """For a : b = c : d, the arrows a → b and c → d, and the other two sides. Otherwise each term is tied to d."""
    terms = answer.query.terms
    d = len(terms)
    if not answer.neighbours:
        return [], []
    if answer.query.proportion is None:
        return [], [(number, d) for number in range(d)]
    a = next(number for number, term in enumerate(terms) if term.sign < 0)
    b, c = (number for number in range(d) if number != a)
    return [(a, b), (c, d)], [(a, c), (b, d)]


def draw_formula(answer: Answer, model: Model) -> Diagram:
    terms, answers = answer.query.terms, answer.neighbours[:_ANSWERS_SHOWN]
    vectors = np.vstack([*(term_vector(term, model) for term in terms), model.unit_vectors([n.row for n in answers])])
    arrows, ties = formula_lines(answer)
    if arrows:
        # Across: the relation that the formula names. Down: what tells the two pairs apart.
        across = unit(np.sum([vectors[end] - vectors[start] for start, end in arrows], axis=0))
        apart = np.sum([vectors[end] - vectors[start] for start, end in ties], axis=0)
        points = vectors @ np.stack([across, -unit(apart - (apart @ across) * across)], axis=1)
    else:
        points = pca(vectors)
    return Diagram([term.label for term in terms] + [found.word for found in answers], points, arrows, ties)
