"""Ways to make a document's vector from its words' vectors."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message, mark
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.sparse import runs
from explorer.space.model import Model
from explorer.space.rarity import document_frequencies

POOLINGS = {"idf": mark("Weighted by IDF"), "sif": mark("Weighted by frequency"), "mean": mark("Plain mean")}
USUAL_POOLING = "idf"  # the best in benchmarks/document_similarity.py

_SMOOTHING = 1e-3
_WORDS_AT_ONCE = 150_000


def _weights(stream: WordStream, pooling: str) -> Work[np.ndarray]:
    counts = stream.vocabulary.counts
    if pooling == "idf":
        return np.log((1 + stream.document_count) / np.maximum((yield from document_frequencies(stream)), 1))
    if pooling == "sif":  # after Arora et al., 2017
        return _SMOOTHING / (_SMOOTHING + counts / max(1, counts.sum()))
    return np.ones(len(counts))


@dataclass(frozen=True, eq=False)
class Pooler:
    vectors: np.ndarray  # of the words
    weights: np.ndarray  # of each word in the mean
    scales: np.ndarray  # of each word's vector
    centre: np.ndarray  # the vector of the whole text; left in, it makes every pair of documents look alike

    @staticmethod
    def of(model: Model, stream: WordStream, pooling: str) -> Work["Pooler"]:
        """The weights come from the stream, whose vocabulary starts with the model's."""
        model = model.dense
        vectors = model.word_vectors
        weights = (yield from _weights(stream, pooling))[: len(vectors)].astype(np.float32)
        if pooling == "mean":
            return Pooler(vectors, weights, np.ones_like(weights), np.zeros_like(vectors[0]))
        uses, scales = weights * stream.vocabulary.counts[: len(vectors)], model.inverse_lengths
        shares = uses * scales / (uses.sum() or 1)
        return Pooler(vectors, weights, scales, shares.astype(np.float32) @ vectors)

    def pool(self, stream: WordStream) -> Work[np.ndarray]:
        """The weighted mean for each document; zeros if it has no known word."""
        from scipy.sparse import csr_array

        bounds = stream.document_bounds
        means = np.zeros((len(bounds) - 1, len(self.centre)), np.float32)
        for first, last in runs(bounds, _WORDS_AT_ONCE):
            yield Progress(Message("Making document vectors"), first / len(means))
            ids = stream.ids[bounds[first] : bounds[last]]
            known = np.flatnonzero(ids < len(self.weights))  # a model may take only the most frequent words
            ids, edges = ids[known], known.searchsorted(bounds[first : last + 1] - bounds[first])
            weights, shape = self.weights[ids], (last - first, len(self.weights))
            totals = csr_array((weights, ids, edges), shape).sum(axis=1)[:, None]
            sums = csr_array((weights * self.scales[ids], ids, edges), shape) @ self.vectors
            np.divide(sums - totals * self.centre, totals, out=means[first:last], where=totals > 0)
        return means

    def parts(self, ids: np.ndarray, direction: np.ndarray) -> np.ndarray:
        """What each of a document's known words adds to the product of its vector with a direction."""
        weights = self.weights[ids]
        return weights / weights.sum() * (self.vectors[ids] @ direction * self.scales[ids] - self.centre @ direction)
