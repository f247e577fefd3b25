"""Documents side by side: how alike they are, and in which words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.core.work import Work, finish
from explorer.corpus.companions import signed_log_likelihood
from explorer.corpus.stretches import ranges
from explorer.corpus.view import View
from explorer.models.sparse import SparseRows, runs
from explorer.models.term_counts import count_terms
from explorer.space.documents import DocumentSpace, view_of
from explorer.space.duplicates import Duplicates, near_duplicates
from explorer.space.model import Model, best, unit
from explorer.space.rarity import document_frequencies

__all__ = [
    "Duplicates",
    "Weighted",
    "keywords",
    "near_duplicates",
    "pairwise",
    "shared_words",
    "telling_words",
    "term_matrix",
]

_WORDS_AT_ONCE = 1_000_000


class Weighted(NamedTuple):
    word: str
    weight: float


def shared_words(space: DocumentSpace, one: int, other: int, count: int) -> list[Weighted]:
    """The words that add most to the two documents' cosine. Over all words, the weights add up to it.

    Vectors that were learned whole do not come apart by word; for them it is the cosine of the TF-IDF vectors.
    """
    view, pooler = space.view, space.pooler
    if space.is_blank[one] or space.is_blank[other]:
        return []
    if pooler is None:
        first, second = (
            space.vector_of_document(each) if space.is_sparse else _tfidf(view, each) for each in (one, other)
        )
        return _heaviest(view, unit(first) * unit(second), count)
    weights = np.zeros(len(view.vocabulary))
    for document, partner in ((one, other), (other, one)):
        ids = _ids(view, document)
        ids = ids[ids < len(pooler.weights)]
        parts = pooler.parts(ids, unit(space.vectors[partner])) * space.inverse_lengths[document]
        np.add.at(weights, ids, parts / 2)
    return _heaviest(view, weights, count)


def pairwise(space: DocumentSpace, documents: Sequence[int] | np.ndarray, metric: str) -> np.ndarray:
    """Cosines or distances, with NaN for a document that has no known word."""
    from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances

    chosen = np.asarray(documents, np.intp)
    if not len(chosen):
        return np.zeros((0, 0))
    vectors = space.vectors[chosen].astype(np.float64)
    scores = np.clip(cosine_similarity(vectors), -1, 1) if metric == "cosine" else euclidean_distances(vectors)
    scores[space.is_blank[chosen]] = scores[:, space.is_blank[chosen]] = np.nan
    return scores


def keywords(view: View, document: int, count: int) -> list[Weighted]:
    """By count × log10(N / df), whatever the model."""
    return _heaviest(view, _tfidf(view, document), count)


def telling_words(view: View, documents: np.ndarray, count: int) -> list[Weighted]:
    """Ranked by G²: how surely each is commoner in these documents than in the rest. With no rest, by count."""
    documents, totals = np.unique(documents).astype(np.intp), view.vocabulary.counts
    starts, ends = view.document_bounds[documents], view.document_bounds[documents + 1]
    inside = np.zeros_like(totals)
    for first, last in runs(np.append(0, np.cumsum(ends - starts)), _WORDS_AT_ONCE):
        inside += np.bincount(view.ids[ranges(starts[first:last], ends[first:last])], minlength=len(totals))
    scores, rows = inside.astype(np.float64), np.flatnonzero(inside)
    if inside.sum() < totals.sum():
        scores[rows] = signed_log_likelihood(inside[rows], totals[rows], inside.sum(), totals.sum())
    return _heaviest(view, scores, count)


def term_matrix(model: Model) -> Work[SparseRows]:
    """Documents by words: the model's own weights or, if it has none, the counts."""
    if model.result.document_terms is not None:
        return model.result.document_terms
    return (yield from count_terms(view_of(model)))


def _ids(view: View, document: int) -> np.ndarray:
    return view.ids[view.document_bounds[document] : view.document_bounds[document + 1]]


def _tfidf(view: View, document: int) -> np.ndarray:
    rows, counts = np.unique(_ids(view, document), return_counts=True)
    weights = np.zeros(len(view.vocabulary))
    weights[rows] = counts * np.log10(view.document_count / finish(document_frequencies(view))[rows])
    return weights


def _heaviest(view: View, weights: np.ndarray, count: int) -> list[Weighted]:
    rows = np.flatnonzero(weights > 0)
    found = rows[best(weights[rows], count)].tolist()
    return [Weighted(view.vocabulary.words[row], float(weights[row])) for row in found]
