"""The state of LDA's sampler: a topic for each word of the text, and their counts.

Threads take different documents and different words, so that no count has two writers (Yan et al., 2009). Each keeps
its own totals of the topics until they next meet. So results repeat on any fixed number of threads.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models.result import COMPILING, PREPARING, Topics

if TYPE_CHECKING:
    from explorer.kernels.lda import Counts, Tally, Tokens

_BAND_SECONDS = 0.03
_AT_ONCE = 32  # tokens drawn together
_LEAST_FOR_EACH = 100  # tokens of a topic for each of those, so that their absence changes little
_ALPHA_ROUNDS = 10
_ALPHA_RANGE = 1e-4, 100.0


def token_seconds(topics: int) -> float:
    return 1e-9 * (5 + 0.3 * topics)


def _interleaved(places: np.ndarray, ways: int) -> np.ndarray:
    """The first of each of so many stretches, then the second of each, and so on."""
    whole = len(places) // ways * ways
    return np.concatenate([places[:whole].reshape(ways, -1).T.ravel(), places[whole:]])


@dataclass(eq=False)
class Chain:
    bands: list[list["Tokens"]]  # runs of documents, each parted into a group of words for each thread
    counts: "Counts"
    alpha: np.ndarray
    beta: float
    lengths: np.ndarray  # of the documents
    at_once: int

    @staticmethod
    def random(
        stream: WordStream, alpha: np.ndarray, beta: float, threads: int, rng: np.random.Generator
    ) -> Work["Chain"]:
        yield COMPILING
        from explorer.kernels import lda

        bounds, size = stream.document_bounds, len(stream.ids)
        lengths = np.diff(bounds)
        counts = lda.Counts.zeros(len(stream.vocabulary), len(lengths), len(alpha))
        at_once = min(max(size // (len(alpha) * _LEAST_FOR_EACH), 1), _AT_ONCE)
        chain = Chain([], counts, alpha, beta, lengths, at_once)
        nothing = lda.Tokens(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.uint16))
        lda.count_tokens(nothing, chain.counts)
        chain._resample(nothing, 0)
        lda.tally(chain.counts.of_words[:0], 0)
        import scipy.special  # noqa: F401 (loading it is no part of training)

        bands = threads * int(np.ceil(size * token_seconds(len(alpha)) / _BAND_SECONDS / threads))
        for first, end in pairwise(bounds.searchsorted(np.linspace(0, size, bands + 1))):
            yield PREPARING
            words = stream.ids[bounds[first] : bounds[end]]
            documents = np.repeat(np.arange(first, end, dtype=np.int32), lengths[first:end])
            topics = rng.integers(len(alpha), size=len(words), dtype=np.uint16)
            groups = words // 2 % threads  # two rows fill whole cache lines
            chain.bands.append([])
            for group in range(threads):
                places = _interleaved(np.flatnonzero(groups == group), at_once)
                chain.bands[-1].append(tokens := lda.Tokens(words[places], documents[places], topics[places]))
                lda.count_tokens(tokens, chain.counts)
        return chain

    def sweep(self, pool: Executor, rng: np.random.Generator) -> Iterator[float]:
        """Draws every topic afresh. Gives the share done at each pause on the way."""
        threads = len(self.bands[0])
        for first in range(0, len(self.bands), threads):
            if first:
                yield first / len(self.bands)
            for turn in range(threads):
                parts = [self.bands[first + thread][(thread + turn) % threads] for thread in range(threads)]
                seeds = rng.integers(2**63, size=threads).tolist()
                others = pool.map(self._resample, parts[1:], seeds[1:])
                self.counts.of_topics[:] += sum([self._resample(parts[0], seeds[0]), *others])

    def _resample(self, tokens: "Tokens", seed: int) -> np.ndarray:
        """Returns the change in the topics' totals."""
        from explorer.kernels.lda import resample

        shared = self.counts.of_topics
        own = self.counts._replace(of_topics=np.pad(shared, 32)[32:-32])  # on cache lines of its own
        resample(tokens, own, self.alpha, self.beta, self.at_once, seed)
        return own.of_topics - shared

    def measure(self, fit_alpha: bool) -> float:
        """log P(words, their topics) for each word of the text."""
        from scipy.special import gammaln

        from explorer.kernels.lda import tally

        def rise(prior: np.ndarray | float, counts: np.ndarray) -> np.ndarray:
            return gammaln(prior + counts) - gammaln(prior)

        totals = self.counts.of_topics
        size, (lengths, documents) = int(totals.sum()), self._length_tally
        in_words, in_documents = tally(self.counts.of_words, size), tally(self.counts.of_documents, size)
        if fit_alpha:
            self._fit_alpha(in_documents)
        of_words = (in_words.rows * rise(self.beta, in_words.counts)).sum()
        of_words -= rise(len(self.counts.of_words) * self.beta, totals).sum()
        of_topics = (in_documents.rows * rise(self.alpha[in_documents.topics], in_documents.counts)).sum()
        of_topics -= (documents * rise(self.alpha.sum(), lengths)).sum()
        return float(of_words + of_topics) / size

    def _fit_alpha(self, found: "Tally") -> None:
        """Steps towards the most likely α (Minka, 2000)."""
        from scipy.special import digamma

        lengths, documents = self._length_tally
        for _ in range(_ALPHA_ROUNDS):
            own, total = self.alpha[found.topics], self.alpha.sum()
            gains = np.bincount(
                found.topics, found.rows * (digamma(own + found.counts) - digamma(own)), len(self.alpha)
            )
            cost = (documents * (digamma(total + lengths) - digamma(total))).sum()
            self.alpha = np.clip(self.alpha * gains / cost, *_ALPHA_RANGE)

    @cached_property
    def _length_tally(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(self.lengths, return_counts=True)

    def topics(self) -> Topics:
        counts = self.counts.of_words[:, : len(self.alpha)].astype(np.float32)
        return Topics(counts, self.alpha.astype(np.float32), self.beta)

    def shares(self) -> np.ndarray:
        """Of the topics in each document, by the last draw."""
        shares = np.add(self.counts.of_documents[:, : len(self.alpha)], self.alpha, dtype=np.float32)
        shares *= ((self.lengths > 0) / (self.lengths + self.alpha.sum())).astype(np.float32)[:, None]
        return shares
