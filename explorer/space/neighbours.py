"""The words nearest to a word or a formula."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.space.model import Model, best, unit
from explorer.space.query import Found, Query

ANALOGY_METHODS = {"add": "3CosAdd", "mul": "3CosMul"}


class Neighbour(NamedTuple):
    row: int
    word: str
    score: float


@dataclass(frozen=True)
class Answer:
    query: Query
    neighbours: tuple[Neighbour, ...]  # best first, without the query's own words


def term_vector(term: Found, model: Model) -> np.ndarray:
    if term.from_subwords and (vector := model.subword_vector(term.label)) is not None:
        return unit(vector)
    return unit(model.unit_vectors(list(term.rows)).sum(axis=0))


def term_vectors(terms: Sequence[Found], model: Model) -> np.ndarray:
    return np.array([term_vector(term, model) for term in terms])


def direction(query: Query, model: Model) -> np.ndarray:
    return unit(np.sum([term.sign * term_vector(term, model) for term in query.terms], axis=0))


def scores_for(query: Query, model: Model, method: str = "add") -> np.ndarray:
    """3CosAdd scores are cosines; 3CosMul (Levy and Goldberg, 2014) applies to formulas alone."""
    if method == "mul" and query.is_formula:
        products = {sign: np.ones(len(model.vocabulary)) for sign in (1, -1)}
        for term in query.terms:
            products[term.sign] *= (1 + model.cosines(term_vector(term, model))) / 2
        scores = products[1] / (products[-1] + 1e-6)
    else:
        scores = model.cosines(direction(query, model))
    scores[query.rows] = -np.inf
    return scores


def answer(query: Query, model: Model, count: int, method: str = "add") -> Answer:
    scores, words = scores_for(query, model, method), model.vocabulary.words
    return Answer(query, tuple(Neighbour(row, words[row], float(scores[row])) for row in best(scores, count).tolist()))
