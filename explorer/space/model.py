"""A result together with the text that it was learned from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.messages import UserError
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import Result

IMPORTED = "imported"  # the kind of a result that came from a vector file


@dataclass(frozen=True, eq=False)
class Model:
    result: Result
    view: View | None  # None for imported vectors
    name: str = ""  # given by the user or taken from a file; otherwise it goes by its kind

    @property
    def vocabulary(self) -> Vocabulary:
        return self.result.vocabulary

    @property
    def word_vectors(self) -> np.ndarray:
        if self.result.word_vectors is None:
            raise UserError("This model has no word vectors.")
        return self.result.word_vectors

    @cached_property
    def inverse_lengths(self) -> np.ndarray:
        """Scaling by these gives unit vectors without a second copy of the matrix."""
        return inverse_lengths(self.word_vectors)

    def unit_vectors(self, rows: slice | list[int] | np.ndarray) -> np.ndarray:
        return unit(self.word_vectors[rows])

    def cosines(self, direction: np.ndarray) -> np.ndarray:
        """Of every word with a unit vector."""
        return self.word_vectors @ direction * self.inverse_lengths


def inverse_lengths(vectors: np.ndarray) -> np.ndarray:
    """Zero for a zero vector."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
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
