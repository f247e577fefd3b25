"""Documents as weighted means of their words' vectors, and the nearest ones to a text."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.work import Progress, Work
from explorer.corpus.view import View, words_of
from explorer.models.sparse import runs
from explorer.space.model import Model, best, inverse_lengths, unit

METRICS = {"cosine": mark("Cosine"), "euclidean": mark("Euclidean")}

_SMOOTHING = 1e-3  # a word of frequency f weighs a / (a + f), after Arora et al., 2017
_WORDS_AT_ONCE = 300_000


class Similar(NamedTuple):
    document: int
    score: float  # a cosine, or a distance


@dataclass(frozen=True, eq=False)
class DocumentSpace:
    model: Model
    view: View
    weights: np.ndarray  # of each word
    centre: np.ndarray  # what all word vectors share; left in, it makes every pair of documents look alike
    vectors: np.ndarray
    inverse_lengths: np.ndarray
    is_blank: np.ndarray  # for each document, whether the model knows none of its words

    def vector_of_text(self, text: str) -> Work[np.ndarray]:
        words = yield from words_of(unicodedata.normalize("NFC", text), self.view)
        rows = _rows(words, self.model)
        if not rows:
            raise UserError("The model knows none of the words in this text, so it cannot be compared.")
        return _means(np.array(rows), np.array([0, len(rows)]), self.model, self.weights, self.centre)[0]

    def vector_of_document(self, document: int) -> np.ndarray:
        if self.is_blank[document]:
            raise UserError("The model knows none of the words in this text, so it cannot be compared.")
        return self.vectors[document]

    def nearest(self, vector: np.ndarray, count: int, metric: str, leave_out: int | None = None) -> list[Similar]:
        """Documents with no known word are never among them."""
        if metric == "cosine":
            closeness = self.vectors @ unit(vector) * self.inverse_lengths
        else:
            closeness = 2 * (self.vectors @ vector) - np.einsum("ij,ij->i", self.vectors, self.vectors)
        closeness[self.is_blank] = -np.inf
        if leave_out is not None:
            closeness[leave_out] = -np.inf
        found = best(closeness, count)
        if metric == "cosine":
            return [Similar(document, min(1.0, float(closeness[document]))) for document in found.tolist()]
        # The expansion that ranks quickly loses digits near zero, so the distances shown are taken afresh.
        distances = np.linalg.norm(self.vectors[found] - vector, axis=1)
        return sorted(map(Similar, found.tolist(), distances.tolist()), key=lambda similar: similar.score)


def embed_documents(model: Model) -> Work[DocumentSpace]:
    model, view = model.dense, model.view
    if view is None:
        raise UserError("These vectors came without their text, so there are no documents to search.")
    counts = model.vocabulary.counts
    weights = (_SMOOTHING / (_SMOOTHING + counts / counts.sum())).astype(np.float32)
    centre = model.inverse_lengths @ model.word_vectors / np.float32(len(counts))

    bounds = view.document_bounds
    vectors = np.empty((len(bounds) - 1, len(centre)), np.float32)
    is_blank = np.empty(len(vectors), bool)
    for first, last in runs(bounds, _WORDS_AT_ONCE):
        yield Progress(Message("Making document vectors"), first / len(vectors))
        ids = view.ids[bounds[first] : bounds[last]]
        known = np.flatnonzero(ids < len(weights))  # a model may take only the most frequent words
        edges = known.searchsorted(bounds[first : last + 1] - bounds[first])
        vectors[first:last] = _means(ids[known], edges, model, weights, centre)
        is_blank[first:last] = np.diff(edges) == 0
    return DocumentSpace(model, view, weights, centre, vectors, inverse_lengths(vectors), is_blank)


def _rows(words: list[str], model: Model) -> list[int]:
    row_of = {word: model.vocabulary.find(word) for word in set(words)}
    return [row for word in words if (row := row_of[word]) is not None]


def _means(ids: np.ndarray, bounds: np.ndarray, model: Model, weights: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """For each run of ids, the weighted mean of its words' centred unit vectors."""
    from scipy.sparse import csr_array

    shape = len(bounds) - 1, len(weights)
    totals = csr_array((weights[ids], ids, bounds), shape).sum(axis=1)[:, None]
    sums = csr_array((weights[ids] * model.inverse_lengths[ids], ids, bounds), shape) @ model.word_vectors
    return np.divide(sums - totals * centre, totals, out=np.zeros_like(sums), where=totals > 0)
