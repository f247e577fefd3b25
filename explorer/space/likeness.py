"""How alike a few words are, and which of them does not belong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.space.model import Model
from explorer.space.neighbours import term_vectors
from explorer.space.query import Found

MOST_WORDS = 60


class Likeness(NamedTuple):
    words: list[str]
    cosines: np.ndarray

    @property
    def belonging(self) -> np.ndarray:
        """Each word's mean cosine with the others."""
        return (self.cosines.sum(axis=1) - self.cosines.diagonal()) / max(1, len(self.words) - 1)

    @property
    def odd_one(self) -> int | None:
        return int(self.belonging.argmin()) if len(self.words) > 2 else None


def likeness(terms: Sequence[Found], model: Model) -> Likeness:
    vectors = term_vectors(terms, model)
    return Likeness([term.label for term in terms], vectors @ vectors.T)
