"""The two matrices that GloVe and Swivel fit by AdaGrad."""

from dataclasses import dataclass

import numpy as np

from explorer.core.work import Work
from explorer.models.random_rows import random_rows
from explorer.models.start import Carried

START_LENGTH = 1.5  # of vectors from another kind of model, which serve as both words and contexts
_FROZEN = 1e30  # an AdaGrad sum that stops every step


@dataclass(frozen=True, eq=False)
class Factors:
    """A word's row is (vector, bias, 1) and a context's is (vector, 1, bias), so their product holds both biases."""

    words: np.ndarray
    contexts: np.ndarray
    word_sums: np.ndarray
    context_sums: np.ndarray
    dim: int

    @staticmethod
    def random(size: int, dim: int, first_sum: float, rng: np.random.Generator) -> Work["Factors"]:
        matrices = []
        for _ in range(4):
            matrices.append((yield from random_rows(size, dim + 2, rng)))
        words, contexts, word_sums, context_sums = matrices
        word_sums[:] = context_sums[:] = first_sum
        words[:, dim + 1] = contexts[:, dim] = 1
        word_sums[:, dim + 1] = context_sums[:, dim] = _FROZEN
        return Factors(words, contexts, word_sums, context_sums, dim)

    @property
    def arrays(self) -> tuple[np.ndarray, ...]:
        return self.words, self.contexts, self.word_sums, self.context_sums

    @property
    def biases(self) -> np.ndarray:
        return np.column_stack([self.words[:, self.dim], self.contexts[:, self.dim + 1]])

    def set_biases(self, rows: np.ndarray | slice, biases: np.ndarray) -> None:
        self.words[rows, self.dim], self.contexts[rows, self.dim + 1] = biases.T

    def freeze_biases(self) -> None:
        self.word_sums[:, self.dim] = self.context_sums[:, self.dim + 1] = _FROZEN

    def start_from(self, carried: Carried, rows: np.ndarray) -> None:
        self.words[rows, : self.dim] = carried.inputs
        self.contexts[rows, : self.dim] = carried.inputs if carried.outputs is None else carried.outputs
        if carried.biases is not None:
            self.set_biases(rows, carried.biases)
