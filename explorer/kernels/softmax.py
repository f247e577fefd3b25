"""Skip-gram and CBOW with a full softmax, over a batch of windows."""

import math

import numpy as np

from explorer.kernels.compiling import kernel
from explorer.kernels.rows import add_row, clear_row, padded_zeros
from explorer.kernels.simd import LANES, exp, lane_maximum, lane_sum, load, maximum, splat, store
from explorer.kernels.tiles import TILE, score_tile, update_tile
from explorer.kernels.windows import Windows

GROUP = 4  # windows that share one pass over the output matrix


def train_softmax(
    inputs: np.ndarray, outputs: np.ndarray, windows: Windows, averaged: bool, rates: tuple[float, float]
) -> tuple[float, int]:
    """The centre predicts each context word or, if `averaged`, the mean of the context predicts the centre.

    Returns the summed cross-entropy and the number of predictions.
    """
    hidden, change = padded_zeros(GROUP, inputs.shape[1]), padded_zeros(GROUP, inputs.shape[1])
    scores = np.empty((-(-len(outputs) // TILE) * GROUP, LANES), np.float32)
    numbers = np.arange(max(len(outputs), GROUP), dtype=np.int32)
    return _train(inputs, outputs, *windows, averaged, *rates, numbers, hidden, change, scores)


@kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    averaged: bool,
    first_rate: float,
    last_rate: float,
    numbers: np.ndarray,
    hidden: np.ndarray,
    change: np.ndarray,
    scores: np.ndarray,
) -> tuple[float, int]:
    loss, predictions = 0.0, 0
    vocabulary = numbers[: len(outputs)]
    for start in range(0, len(spans), GROUP):
        group = spans[start : start + GROUP]
        rows = numbers[: len(group)]
        rate = first_rate + (last_rate - first_rate) * start / len(spans)
        for i in range(len(group)):
            first, centre, end = group[i, 0], group[i, 1], group[i, 2]
            clear_row(hidden, i)
            clear_row(change, i)
            for place in range(first, end):
                if (place != centre) == averaged:
                    add_row(hidden, i, inputs, words[place], 1 / (end - first - 1) if averaged else 1.0)

        for word in range(0, len(vocabulary), TILE):
            score_tile(scores[word // TILE * GROUP :], hidden, rows, outputs, vocabulary[word : word + TILE])
        for i in range(len(group)):
            first, centre, end = group[i, 0], group[i, 1], group[i, 2]
            answers = 1 if averaged else end - first - 1
            for place in range(first, end):
                if (place == centre) == averaged:
                    loss -= scores[words[place] // TILE * GROUP + i, words[place] % TILE]
            loss += answers * _normalise(scores, i, -rate * answers)
            predictions += answers
            for place in range(first, end):
                if (place == centre) == averaged:
                    scores[words[place] // TILE * GROUP + i, words[place] % TILE] += rate
        for word in range(0, len(vocabulary), TILE):
            update_tile(scores[word // TILE * GROUP :], hidden, change, rows, outputs, vocabulary[word : word + TILE])

        for i in range(len(group)):
            for place in range(group[i, 0], group[i, 2]):
                if (place != group[i, 1]) == averaged:
                    add_row(inputs, words[place], change, i, 1)
    return loss, predictions


@kernel
def _normalise(scores: np.ndarray, window: int, scale: float) -> float:
    """Replace one window's scores by scale × their softmax, and return the log of the sum of their exponentials."""
    highest = load(scores, window, 0)
    for row in range(window, len(scores), GROUP):
        highest = maximum(highest, load(scores, row, 0))
    peak, sums = lane_maximum(highest), splat(0)
    for row in range(window, len(scores), GROUP):
        weights = exp(load(scores, row, 0) - splat(peak))
        store(scores, row, 0, weights)
        sums = sums + weights
    total = np.float64(lane_sum(sums))
    for row in range(window, len(scores), GROUP):
        store(scores, row, 0, load(scores, row, 0) * splat(scale / total))
    return peak + math.log(total)
