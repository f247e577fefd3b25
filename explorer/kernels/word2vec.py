"""Skip-gram and CBOW with negative sampling, over a batch of windows."""

import numpy as np

from explorer.kernels.emitting import LANES
from explorer.kernels.negative import GROUP, list_targets, negative_step
from explorer.kernels.rows import add_change, padded_zeros, prefetch_row, start_mean
from explorer.kernels.simd import lane_kernel
from explorer.kernels.windows import Windows


def train_negative(
    inputs: np.ndarray,
    outputs: np.ndarray,
    windows: Windows,
    negatives: np.ndarray,
    averaged: bool,
    rates: tuple[float, float],
) -> tuple[float, int]:
    """Each context word, or their mean if `averaged`, predicts the centre against negatives from `draw_negatives`.

    Returns the summed loss and the number of predictions.
    """
    (words, spans), scratch = windows, scratch_for(inputs, negatives)
    batch = words, words, spans, 0, len(spans), negatives, averaged, *rates
    return train_windows(inputs, outputs, *batch, GROUP, scratch)


def scratch_for(inputs: np.ndarray, negatives: np.ndarray) -> tuple:
    targets, only_row = np.empty(negatives.shape[1] + 1, np.int32), np.zeros(1, np.int32)
    mean, change = padded_zeros(1, inputs.shape[1]), padded_zeros(1, inputs.shape[1])
    return targets, only_row, mean, change, padded_zeros(GROUP, LANES)


@lane_kernel
def train_windows(
    inputs: np.ndarray,
    outputs: np.ndarray,
    sources: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    start: int,
    stop: int,
    negatives: np.ndarray,
    averaged: bool,
    first_rate: float,
    last_rate: float,
    most_at_once: int,
    scratch: tuple,
) -> tuple[float, int]:
    """Train spans[start:stop]. Each place has its row of `inputs` in `sources`, and of `outputs` in `words`."""
    targets, only_row, mean, change, scores = scratch
    loss, predictions, last = 0.0, 0, len(spans) - 1
    slope = (last_rate - first_rate) / len(spans)
    for window in range(start, stop):
        first, centre, end = spans[window, 0], spans[window, 1], spans[window, 2]
        own = sources[centre]
        prefetch_row(outputs, words[spans[min(window + 2, last), 1]])
        prefetch_row(inputs, sources[spans[min(window + 8, stop - 1), 1]])
        listed = list_targets(targets, words[centre], negatives, window, outputs)
        # With the first word in the centre's place, the context is one slice.
        sources[centre] = sources[first]
        context = sources[first + 1 : end]

        source, moved, rows, copies = inputs, inputs, context, 0
        if averaged:
            source, moved, rows = mean, change, only_row
            start_mean(mean, change, 0, inputs, context)
        else:
            for other in context:
                copies += other == own
        # Where a phrase repeats over and over, the same step taken many times at once would overshoot and diverge.
        at_once = 1 if 5 * copies >= len(context) else most_at_once
        loss += negative_step(source, moved, rows, outputs, listed, first_rate + slope * window, at_once, scores)
        predictions += len(rows)
        if averaged:
            add_change(change, 0, inputs, context)
        sources[centre] = own
    return loss, predictions
