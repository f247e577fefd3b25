"""NPLM's layers: the vectors of the context side by side, a tanh layer, and a softmax.

The softmax picks a class of symbols and then a symbol within it (Goodman, 2001), which costs about the square root of
the vocabulary. With a class for each symbol it is the plain softmax.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.models.language import MARKS

DENSE = ("hidden_weights", "hidden_biases", "class_weights", "class_biases")


class Gradients(NamedTuple):
    """Of the summed loss."""

    loss: float
    inputs: np.ndarray  # a row for each symbol of each context
    dense: tuple[np.ndarray, ...]  # in the order of DENSE


def class_bounds(chances: np.ndarray, count: int) -> np.ndarray:
    """Runs of symbols with equal sums of √chance, which makes a class cheapest on average. Each mark is alone."""
    sums = np.cumsum(np.sqrt(chances))
    cuts = sums.searchsorted(np.linspace(0, sums[-1], count, endpoint=False))
    return np.unique([*range(MARKS + 1), *cuts, len(chances)])


@dataclass(frozen=True, eq=False)
class Network:
    vectors: np.ndarray  # (symbols, dimensions)
    hidden_weights: np.ndarray  # (width × dimensions, hidden units)
    hidden_biases: np.ndarray
    class_weights: np.ndarray  # (hidden units, classes)
    class_biases: np.ndarray
    symbol_weights: np.ndarray  # (symbols, hidden units)
    symbol_biases: np.ndarray
    bounds: np.ndarray  # class i is the symbols from bounds[i] up to bounds[i + 1]

    @property
    def width(self) -> int:
        return len(self.hidden_weights) // self.vectors.shape[1]

    def reach(self, context: np.ndarray) -> int:
        return self.width

    def chances(self, contexts: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        hidden = self._hidden(self._inputs(contexts))
        return np.exp(self._outputs(hidden, symbols, 0.0)[0])

    def next_chances(self, context: np.ndarray) -> np.ndarray:
        (hidden,), starts, sizes = self._hidden(self._inputs(context[None])), self.bounds[:-1], np.diff(self.bounds)
        classes = (hidden @ self.class_weights + self.class_biases).astype(np.float64)
        classes = np.exp(classes - classes.max())
        within = (self.symbol_weights @ hidden + self.symbol_biases).astype(np.float64)
        within = np.exp(within - np.repeat(np.maximum.reduceat(within, starts), sizes))
        return within * np.repeat(classes / classes.sum() / np.add.reduceat(within, starts), sizes)

    def descend(self, contexts: np.ndarray, symbols: np.ndarray, rate: float, kept: tuple[Any, Any]) -> Gradients:
        """The symbols' own weights take their step here. `kept` scales the inputs and the hidden units, for dropout."""
        inputs = self._inputs(contexts)
        inputs *= kept[0]
        hidden = self._hidden(inputs)
        thinned = hidden * kept[1]
        logs, errors, back = self._outputs(thinned, symbols, rate)
        back += errors @ self.class_weights.T
        back *= kept[1]
        back *= 1 - hidden * hidden
        to_inputs = back @ self.hidden_weights.T
        to_inputs *= kept[0]
        dense = inputs.T @ back, back.sum(axis=0), thinned.T @ errors, errors.sum(axis=0)
        return Gradients(-float(logs.sum()), to_inputs.reshape(contexts.size, -1), dense)

    def _inputs(self, contexts: np.ndarray) -> np.ndarray:
        return self.vectors.take(contexts, axis=0).reshape(len(contexts), -1)

    def _hidden(self, inputs: np.ndarray) -> np.ndarray:
        sums = inputs @ self.hidden_weights
        sums += self.hidden_biases
        return np.tanh(sums, out=sums)

    def _outputs(self, hidden: np.ndarray, symbols: np.ndarray, rate: float) -> tuple[np.ndarray, ...]:
        """Log chances, the gradient of the classes' scores, and what the symbols' scores add to that of `hidden`."""
        from explorer.kernels.nplm import within_classes

        classes = self.bounds.searchsorted(symbols, "right") - 1
        true, back = (np.arange(len(symbols)), classes), np.zeros_like(hidden)
        spans = self.bounds[classes[:, None] + (0, 1)]
        logs = within_classes(self.symbol_weights, self.symbol_biases, spans, symbols.astype(int), hidden, back, rate)
        scores = hidden @ self.class_weights
        scores += self.class_biases
        scores -= scores.max(axis=1, keepdims=True)
        logs += scores[true]
        totals = np.exp(scores, out=scores).sum(axis=1, keepdims=True)
        scores /= totals
        scores[true] -= 1
        return logs - np.log(totals[:, 0]), scores, back
