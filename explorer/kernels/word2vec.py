"""Skip-gram and CBOW with negative sampling, over a batch of windows."""

import numpy as np

from explorer.kernels.compiling import kernel
from explorer.kernels.negative import GROUP, negative_step
from explorer.kernels.rows import add_row, clear_row, padded_zeros, prefetch_row
from explorer.kernels.simd import LANES
from explorer.kernels.windows import Windows


def train_negative(
    inputs: np.ndarray,
    outputs: np.ndarray,
    windows: Windows,
    negatives: np.ndarray,
    averaged: bool,
    rates: tuple[float, float],
    radius: int,
) -> tuple[float, int]:
    """Each context word, or their mean if `averaged`, predicts the centre against that window's row of `negatives`.

    Returns the summed loss and the number of predictions.
    """
    context, targets = np.empty(2 * radius + 1, np.int32), np.empty(negatives.shape[1] + 1, np.int32)
    mean, change = padded_zeros(1, inputs.shape[1]), padded_zeros(1, inputs.shape[1])
    scratch = context, targets, np.zeros(1, np.int32), mean, change, padded_zeros(GROUP, LANES)
    return _train(inputs, outputs, *windows, negatives, averaged, *rates, *scratch)


@kernel
def _train(
    inputs,
    outputs,
    words,
    spans,
    negatives,
    averaged,
    first_rate,
    last_rate,
    context,
    targets,
    only_row,
    mean,
    change,
    scores,
):
    loss, predictions = 0.0, 0
    for window in range(len(spans)):
        first, centre, end = spans[window, 0], spans[window, 1], spans[window, 2]
        rate = first_rate + (last_rate - first_rate) * window / len(spans)
        if window + 1 < len(spans):
            prefetch_row(outputs, words[spans[window + 1, 1]])
            prefetch_row(inputs, words[spans[min(window + 6, len(spans) - 1), 1]])
            for k in range(negatives.shape[1]):
                prefetch_row(outputs, negatives[window + 1, k])

        targets[0], count = words[centre], 1
        for k in range(negatives.shape[1]):
            targets[count] = negatives[window, k]
            count += negatives[window, k] != words[centre]
        size = end - first - 1
        for i in range(size):
            context[i] = words[first + i + (first + i >= centre)]

        source, moved, rows = inputs, inputs, context[:size]
        if averaged:
            source, moved, rows = mean, change, only_row
            clear_row(mean, 0)
            clear_row(change, 0)
            for i in range(size):
                add_row(mean, 0, inputs, context[i], 1 / size)
        loss += negative_step(source, moved, rows, outputs, targets[:count], rate, scores)
        predictions += len(rows)
        if averaged:
            for i in range(size):
                add_row(inputs, context[i], change, 0, 1)
    return loss, predictions
