"""Skip-gram and CBOW with a full softmax, over a batch of windows."""

import math
from typing import NamedTuple

import numpy as np

from explorer.kernels.emitting import LANES
from explorer.kernels.rows import add_change, padded_zeros, start_mean
from explorer.kernels.simd import exp, lane_kernel, lane_maximum, lane_sum, load, maximum, splat, store
from explorer.kernels.tiles import TILE, score_tile, update_tile
from explorer.kernels.windows import Windows

GROUP = 4  # windows that share one pass over the output matrix


class Scratch(NamedTuple):
    """After training, it holds the workings of the last group of windows."""

    means: np.ndarray
    changes: np.ndarray
    scores: np.ndarray

    @staticmethod
    def of(outputs: np.ndarray) -> "Scratch":
        means, changes = padded_zeros(GROUP, outputs.shape[1]), padded_zeros(GROUP, outputs.shape[1])
        return Scratch(means, changes, padded_zeros(-(-len(outputs) // TILE) * GROUP, LANES))

    def steps(self, slot: int) -> np.ndarray:
        """For each word, the rate × (truth − probability) of one window."""
        return self.scores[slot::GROUP, :TILE].ravel()


def train_softmax(
    inputs: np.ndarray,
    outputs: np.ndarray,
    windows: Windows,
    averaged: bool,
    rates: tuple[float, float],
    scratch: Scratch | None = None,
) -> tuple[float, int]:
    """The centre predicts each context word or, if `averaged`, the mean of the context predicts the centre.

    Returns the summed cross-entropy and the number of predictions.
    """
    numbers = np.arange(max(len(outputs), GROUP), dtype=np.int32)
    listed = np.empty((GROUP, np.ptp(windows.spans, axis=1).max(initial=0)), np.int32)
    return _train(inputs, outputs, *windows, averaged, *rates, numbers, listed, *(scratch or Scratch.of(outputs)))


@lane_kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    averaged: bool,
    first_rate: float,
    last_rate: float,
    numbers: np.ndarray,
    listed: np.ndarray,
    means: np.ndarray,
    changes: np.ndarray,
    scores: np.ndarray,
) -> tuple[float, int]:
    loss, predictions = 0.0, 0
    vocabulary = numbers[: len(outputs)]
    for start in range(0, len(spans), GROUP):
        group = spans[start : start + GROUP]
        slots = numbers[: len(group)]
        rate = first_rate + (last_rate - first_rate) * start / len(spans)
        for i in range(len(group)):
            first, centre, end = group[i, 0], group[i, 1], group[i, 2]
            for place in range(first, end):
                listed[i, 0 if place == centre else place - first + (place < centre)] = words[place]
            start_mean(means, changes, i, inputs, _roles(listed[i], end - first, averaged)[0])

        for word in range(0, len(vocabulary), TILE):
            score_tile(scores[word // TILE * GROUP :], means, slots, outputs, vocabulary[word:])
        for i in range(len(group)):
            answers = _roles(listed[i], group[i, 2] - group[i, 0], averaged)[1]
            for answer in answers:
                loss -= scores[answer // TILE * GROUP + i, answer % TILE]
            loss += len(answers) * _normalise(scores, i, -rate * len(answers))
            for answer in answers:
                scores[answer // TILE * GROUP + i, answer % TILE] += rate
            predictions += len(answers)
        for word in range(0, len(vocabulary), TILE):
            update_tile(scores[word // TILE * GROUP :], means, changes, slots, outputs, vocabulary[word:])

        for i in range(len(group)):
            add_change(changes, i, inputs, _roles(listed[i], group[i, 2] - group[i, 0], averaged)[0])
    return loss, predictions


@lane_kernel
def _roles(listed: np.ndarray, size: int, averaged: bool) -> tuple[np.ndarray, np.ndarray]:
    """The words that predict and the words predicted, of a window listed with its centre first."""
    centre, context = listed[:1], listed[1:size]
    return (context, centre) if averaged else (centre, context)


@lane_kernel
def _normalise(scores: np.ndarray, slot: int, scale: float) -> float:
    """Replace one window's scores by scale × their softmax, and return the log of the sum of their exponentials."""
    highest = load(scores, slot)
    for row in range(slot, len(scores), GROUP):
        highest = maximum(highest, load(scores, row))
    peak, sums = lane_maximum(highest), splat(0.0)
    for row in range(slot, len(scores), GROUP):
        weights = exp(load(scores, row) - splat(peak))
        store(scores, row, weights)
        sums = sums + weights
    total = lane_sum(sums)
    for row in range(slot, len(scores), GROUP):
        store(scores, row, load(scores, row) * splat(scale / total))
    return peak + math.log(total)
