"""A trained ELMo's layers, in NumPy, so that using one needs no PyTorch. The weights are laid out as PyTorch's."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer.models.language import EDGE, MARKS

DIRECTIONS = "forwards", "backwards"
LAYERS = 2


def shapes(size: int, dim: int) -> dict[str, tuple[int, ...]]:
    """Of the parameters besides the words' vectors."""
    gates = {"weight_ih_l0": (4 * dim, dim), "weight_hh_l0": (4 * dim, dim), "bias_ih_l0": (4 * dim,)}
    gates["bias_hh_l0"] = (4 * dim,)
    own = {f"layers.{layer}.{name}": shape for layer in range(LAYERS) for name, shape in gates.items()}
    own |= {"output.weight": (dim, dim), "output.bias": (dim,)}
    shared = {"marks": (MARKS, dim), "biases": (size,), "unigram": (size,)}
    return shared | {f"{direction}.{name}": shape for direction in DIRECTIONS for name, shape in own.items()}


@dataclass(frozen=True, eq=False)
class Network:
    """As a language model it reads forwards. The symbols' vectors serve as its output layer too."""

    vectors: np.ndarray
    weights: Mapping[str, np.ndarray]
    width = 24

    def reach(self, context: np.ndarray) -> int:
        return self.width

    def chances(self, contexts: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        scores = self._scores("forwards", contexts)
        own = scores[np.arange(len(symbols)), symbols].astype(np.float64)
        return np.exp(own) / np.exp(scores, out=scores).sum(axis=1)

    def next_chances(self, context: np.ndarray, direction: str = "forwards") -> np.ndarray:
        weights = np.exp(self._scores(direction, context[None])[0], dtype=np.float64)
        return weights / weights.sum()

    def between(self, before: np.ndarray, after: np.ndarray) -> np.ndarray:
        """In proportion to each symbol's chance between two contexts, if they are independent given it."""
        return self.next_chances(before) * self.next_chances(after, "backwards") / self.weights["unigram"]

    def states(self, direction: str, contexts: np.ndarray) -> np.ndarray:
        """By layer and context, after reading up to its nearest symbol. Layer 0 is that symbol's vector."""
        lengths = np.minimum(np.count_nonzero(contexts != EDGE, axis=1) + 1, contexts.shape[1])
        outputs, cells = np.zeros((2, LAYERS, len(contexts), self.vectors.shape[1]), np.float32)
        for back in reversed(range(lengths.max())):
            begun = lengths > back
            below = self.vectors[contexts[begun, back]]
            for layer in range(LAYERS):
                name = f"{direction}.layers.{layer}."
                sums = below @ self.weights[name + "weight_ih_l0"].T + self.weights[name + "bias_ih_l0"]
                sums += (
                    outputs[layer, begun] @ self.weights[name + "weight_hh_l0"].T + self.weights[name + "bias_hh_l0"]
                )
                enter, keep, new, show = np.split(sums, 4, axis=1)
                cells[layer, begun] = cell = _sigmoid(keep) * cells[layer, begun] + _sigmoid(enter) * np.tanh(new)
                outputs[layer, begun] = below = _sigmoid(show) * np.tanh(cell)
        return np.concatenate(
            [self.vectors[None, contexts[:, 0]], outputs.cumsum(axis=0)]
        )  # The second adds to the first.

    def _scores(self, direction: str, contexts: np.ndarray) -> np.ndarray:
        """Each row's highest is 0."""
        top, name = self.states(direction, contexts)[-1], f"{direction}.output."
        scores = (top @ self.weights[name + "weight"].T + self.weights[name + "bias"]) @ self.vectors.T
        scores += self.weights["biases"]
        scores -= scores.max(axis=1, keepdims=True)
        return scores


def _sigmoid(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * values)
