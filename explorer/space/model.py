"""A result together with the text that it was learned from."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from explorer.core.messages import UserError, mark
from explorer.corpus.corpus import Corpus
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import AS_TRAINED, VectorChoice
from explorer.models.language import LanguageModel
from explorer.models.registry import MODELS
from explorer.models.result import Result
from explorer.models.settings import fill_automatic
from explorer.models.sparse import WithZeros

IMPORTED = "imported"  # the kind of a result that came from a vector file
MOST_SPARSE_WORDS_WRITTEN = 30_000  # up to 3.6 GB
NO_VECTORS = mark(
    "This model predicts words from counts, and has no word vectors. "
    "Ask it for the next word, or train NPLM, which has both."
)


@dataclass(frozen=True, eq=False)
class Model:
    result: Result
    view: View | None  # None for imported vectors
    name: str = ""  # given by the user or taken from a file; otherwise it goes by its kind
    choice: VectorChoice = field(default_factory=VectorChoice)  # what is left automatic follows its kind
    topic_names: tuple[str, ...] = ()  # the user's, by the topic's number; "" or missing for none
    number: int = 0  # among the models of its kind; 0 follows the one before it

    @property
    def has_words(self) -> bool:
        """Whether there are word vectors to search and to map."""
        return self.result.has_words

    @property
    def has_vectors(self) -> bool:
        """Of words or of documents. An n-gram model has neither."""
        return self.has_words or self.result.has_documents

    @property
    def is_language_model(self) -> bool:
        """A frame of a replay is none: it holds the vectors alone."""
        return bool(self.result.parameters) and MODELS[self.result.kind].language_model is not None

    @cached_property
    def language_model(self) -> LanguageModel:
        build = MODELS[self.result.kind].language_model
        assert build
        return build(self.result)

    def require_words(self) -> None:
        if not self.has_vectors:
            raise UserError(NO_VECTORS)
        if not self.has_words:
            raise UserError(
                "This model describes documents, and has no word vectors. "
                "Search its documents, or train a word model such as Skip-gram."
            )

    def choosing(self, choice: VectorChoice) -> "Model":
        """The same result, seen through other vectors."""
        if choice.subtract_mean or choice.vectors not in (None, "input"):
            self.require_words()
        if self.result.word_vectors is None and choice.subtract_mean:
            raise UserError("Sparse vectors cannot have their mean subtracted. Train LSA for dense ones.")
        if self.result.context_vectors is None and choice.vectors not in (None, "input"):
            raise UserError("This model has one vector for each word, so there is no other to choose.")
        return replace(self, choice=choice)

    def as_start(self, kind: str) -> Result:
        """What a model of this kind trains further from: all of its own kind's, and otherwise the vectors in view."""
        self.require_words()
        result = self.result
        if result.kind == kind or result.word_vectors is None or result.subwords:
            return result
        return replace(result, word_vectors=self.word_vectors, context_vectors=None, biases=None)

    @cached_property
    def chosen(self) -> VectorChoice:
        """The choice in force."""
        usual = MODELS[self.result.kind].choice if self.result.kind in MODELS else AS_TRAINED
        chosen = fill_automatic(self.choice, vectors=usual.vectors, subtract_mean=usual.subtract_mean)
        return chosen if self.result.context_vectors is not None else replace(chosen, vectors="input")

    @property
    def corpus(self) -> Corpus | None:
        return self.view.corpus if self.view else None

    @property
    def vocabulary(self) -> Vocabulary:
        return self.result.vocabulary

    @property
    def word_vectors(self) -> np.ndarray:
        """As chosen. Sparse vectors are refused: `unit_vectors`, `cosines` and `dense` serve every model."""
        return self._vectors_and_mean[0]

    @property
    def written_out(self) -> Any:
        """`word_vectors`, or sparse vectors with their zeros, for a reader that takes slices of rows."""
        sparse = self.result.sparse_vectors
        if sparse is not None and len(sparse) > MOST_SPARSE_WORDS_WRITTEN:
            raise UserError(
                "Sparse vectors are written with all their zeros, for up to {limit:,} words, not {count:,}. "
                "Raise the minimum count, or train LSA, which compresses the same numbers.",
                limit=MOST_SPARSE_WORDS_WRITTEN,
                count=len(sparse),
            )
        return self.word_vectors if sparse is None else WithZeros(sparse)

    @property
    def dimensions(self) -> int:
        sparse = self.result.sparse_vectors
        return self.word_vectors.shape[1] if sparse is None else sparse.width

    @property
    def dense(self) -> "Model":
        """The model itself or, if its vectors are sparse, a stand-in with few dimensions."""
        return self if self.result.sketch is None else self._sketched

    @cached_property
    def inverse_lengths(self) -> np.ndarray:
        """Scaling by these gives unit vectors without a second copy of the matrix."""
        sparse = self.result.sparse_vectors
        if sparse is None:
            return inverse_lengths(self.word_vectors)
        squares = np.concatenate([part.row_sums(part.values**2) for _, part in sparse.pieces(1_000_000)])
        return _inverse(np.sqrt(squares, dtype=np.float32))

    def unit_vectors(self, rows: slice | list[int] | np.ndarray) -> np.ndarray:
        return unit(self.word_vectors[rows] if self._sparse is None else self._sparse[rows].toarray())

    def cosines(self, direction: np.ndarray) -> np.ndarray:
        """Of every word with a unit vector."""
        return (self.word_vectors if self._sparse is None else self._sparse) @ direction * self.inverse_lengths

    def subword_vector(self, word: str) -> np.ndarray | None:
        """Built from the word's n-grams, if the model has any of them. N-grams have no output vectors."""
        subwords = self.result.subwords
        if subwords is None or self.chosen.vectors == "output" or (vector := subwords.vector(word)) is None:
            return None
        if self.chosen.subtract_mean:
            vector = vector - self._vectors_and_mean[1]
        return self._combined(vector, np.zeros_like(vector)) if vector.any() else None

    @cached_property
    def _vectors_and_mean(self) -> tuple[np.ndarray, np.ndarray | None]:
        """Also the mean of the input vectors, if means are subtracted."""
        inputs, outputs = self.result.word_vectors, self.result.context_vectors
        if self.result.sparse_vectors is not None:
            raise UserError(
                "These vectors are sparse, with a dimension for each of {count:,} words, and this needs dense ones. "
                "Train LSA, which compresses the same numbers.",
                count=len(self.vocabulary),
            )
        self.require_words()
        assert inputs is not None
        vectors = inputs if outputs is None else self._combined(inputs, outputs)
        if not self.chosen.subtract_mean:
            return vectors, None
        return vectors - _mean(vectors), _mean(inputs)

    def _combined(self, inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        match self.chosen.vectors:
            case "output":
                return outputs
            case "sum":
                return inputs + outputs
            case "mean":
                return (inputs + outputs) / 2
            case "concatenation":
                return np.hstack([inputs, outputs])
        return inputs

    @cached_property
    def _sparse(self) -> Any:
        return None if self.result.sparse_vectors is None else self.result.sparse_vectors.as_scipy()

    @cached_property
    def _sketched(self) -> "Model":
        result = replace(self.result, word_vectors=self.result.sketch, sparse_vectors=None, sketch=None)
        return replace(self, result=result)


def _mean(vectors: np.ndarray) -> np.ndarray:
    return vectors.mean(axis=0, dtype=np.float64).astype(np.float32)


def inverse_lengths(vectors: np.ndarray) -> np.ndarray:
    """Zero for a zero vector."""
    return _inverse(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def _inverse(lengths: np.ndarray) -> np.ndarray:
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors * inverse_lengths(vectors)[..., None]


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, best first and ties in order. Minus infinity is never among them."""
    count = min(count, len(scores))
    if count == 0:
        return np.zeros(0, np.intp)
    # The top of a thinned copy is a floor for the true top, and far cheaper to find.
    thinned = scores[:: max(1, len(scores) // (count * 500))]
    floor = max(np.partition(thinned, -count)[-count], np.finfo(scores.dtype).min)
    candidates = np.flatnonzero(scores >= floor)
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]
