"""The Deep Averaging Network, a document at a time. Layer k uses weights[k, :widths[k], :widths[k + 1]]."""

import math

import numpy as np

from explorer.kernels.compiling import inline, kernel
from explorer.kernels.sampling import random_halves


@inline
def _add(target: np.ndarray, scale: float, source: np.ndarray, count: int) -> None:
    factor = target.dtype.type(scale)
    for i in range(count):
        target[i] += factor * source[i]


@kernel
def _forward(
    words: np.ndarray, vectors: np.ndarray, weights: np.ndarray, biases: np.ndarray, widths: np.ndarray, out: np.ndarray
) -> None:
    """out[0] is the words' mean, out[k] the k-th layer after ReLU, and the last row the labels' probabilities."""
    out[0] = 0
    for word in words:
        _add(out[0], 1 / len(words), vectors[word], widths[0])
    for layer in range(len(weights)):
        below, above = out[layer], out[layer + 1]
        above[:] = 0
        _add(above, 1, biases[layer], widths[layer + 1])
        for i in range(widths[layer]):
            if below[i] != 0:
                _add(above, below[i], weights[layer, i], widths[layer + 1])
        if layer < len(weights) - 1:
            for j in range(widths[layer + 1]):
                above[j] = max(above[j], 0)
    scores = out[-1, : widths[-1]]
    highest = scores.max()
    for j in range(len(scores)):
        scores[j] = math.exp(max(scores[j] - highest, -30))  # no lower, so that no product is a slow denormal
    scores /= scores.sum()


@kernel
def predict(
    ids: np.ndarray,
    bounds: np.ndarray,
    documents: np.ndarray,
    vectors: np.ndarray,
    weights: np.ndarray,
    biases: np.ndarray,
    widths: np.ndarray,
    probabilities: np.ndarray,
) -> None:
    out = np.empty((len(widths), weights.shape[1]), weights.dtype)
    for row, document in enumerate(documents):
        _forward(ids[bounds[document] : bounds[document + 1]], vectors, weights, biases, widths, out)
        for label in range(widths[-1]):
            probabilities[row, label] = out[-1, label]


@kernel
def learn(
    ids: np.ndarray,
    bounds: np.ndarray,
    documents: np.ndarray,
    truth: np.ndarray,
    vectors: np.ndarray,
    weights: np.ndarray,
    biases: np.ndarray,
    widths: np.ndarray,
    rates: np.ndarray,
    word_rate: float,
    dropout: float,
    seed: int,
) -> float:
    """A step down the cross-entropy for each document, none of them empty, at its rate. Returns the summed loss.

    The words' vectors move `word_rate` times as fast as the layers.
    """
    out = np.empty((len(widths), weights.shape[1]), weights.dtype)
    longest = 0
    for document in documents:
        longest = max(longest, bounds[document + 1] - bounds[document])
    kept, loss = np.empty(longest, ids.dtype), 0.0
    for step, document in enumerate(documents):
        first, end, count = bounds[document], bounds[document + 1], 0
        for place in range(first, end):
            kept[count] = ids[place]
            count += random_halves(seed, place)[0] >= dropout * 2.0**32
        words = kept[:count] if count else ids[first:end]
        _forward(words, vectors, weights, biases, widths, out)
        loss -= math.log(out[-1, truth[document]])

        # From the top down, each row of `out` becomes the loss's gradient there.
        out[-1, truth[document]] -= 1
        for layer in range(len(weights) - 1, -1, -1):
            below, above, width = out[layer], out[layer + 1], widths[layer + 1]
            _add(biases[layer], -rates[step], above, width)
            for i in range(widths[layer]):
                if below[i] != 0 or layer == 0:
                    row, change, slope = weights[layer, i], out.dtype.type(rates[step] * below[i]), out.dtype.type(0)
                    for j in range(width):
                        slope += row[j] * above[j]
                        row[j] -= change * above[j]
                    below[i] = slope
        if word_rate:
            for word in words:
                _add(vectors[word], -rates[step] * word_rate / len(words), out[0], widths[0])
    return loss
