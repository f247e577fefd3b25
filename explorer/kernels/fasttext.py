"""FastText as Word2Vec on borrowed rows (Bojanowski et al., 2017).

The words of a few windows each get the mean of their n-grams' rows. Word2Vec trains those means, and then every
n-gram receives its word's change. So the many rows of a word are read and written once, not once for each pair.
"""

import numpy as np

from explorer.kernels.emitting import LANES
from explorer.kernels.negative import GROUP
from explorer.kernels.rows import add_weighted, padded_zeros, prefetch_row, weighted_sum
from explorer.kernels.simd import lane_kernel, lane_sum, load_from, splat
from explorer.kernels.windows import Windows
from explorer.kernels.word2vec import scratch_for, train_windows

_WINDOWS_AT_ONCE = 48
# Words trained together do not see each other's changes, so those that share an n-gram may all make the same
# correction. The row takes this many at full size; more are scaled down to add up to as much. A word that repeats has
# made that many corrections, and counts once for each.
_MOST_SHARERS = 10
# A word's step moves the score of its target by up to rate · length². Shared n-grams make words long and alike, so the
# steps of a context taken at once add up, overshoot, and lengthen the words further. They may add up to this much.
_MOST_PUSH = 32


def train_subwords(
    inputs: np.ndarray,
    outputs: np.ndarray,
    spelling: tuple[np.ndarray, np.ndarray, np.ndarray],
    windows: Windows,
    centres: np.ndarray,
    negatives: np.ndarray,
    averaged: bool,
    rates: tuple[float, float],
) -> tuple[float, int]:
    """`spelling` is a sparse matrix whose product with `inputs` gives the words' vectors.

    `centres` has the row of `outputs` for each of the windows' words. Otherwise as Word2Vec.
    """
    widest = (windows.spans[:, 2] - windows.spans[:, 0]).max(initial=0)
    room = min(len(outputs), _WINDOWS_AT_ONCE * widest)
    means, changes = padded_zeros(room, inputs.shape[1]), padded_zeros(room, inputs.shape[1])
    borrowed = np.full(len(outputs), -1, np.int32), np.empty(room, np.int32), np.empty_like(windows.words)
    shares = np.empty(np.diff(spelling[0]).max(), np.float32)
    sharing = np.empty(room, np.uint16), np.zeros(len(inputs), np.uint16), shares
    scratch = scratch_for(inputs, negatives)
    batch = *windows, centres, negatives, averaged, *rates
    return _train(inputs, outputs, *spelling, *batch, means, changes, *borrowed, *sharing, scratch)


@lane_kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    words: np.ndarray,
    spans: np.ndarray,
    centres: np.ndarray,
    negatives: np.ndarray,
    averaged: bool,
    first_rate: float,
    last_rate: float,
    means: np.ndarray,
    changes: np.ndarray,
    slot_of: np.ndarray,
    held: np.ndarray,
    slots: np.ndarray,
    repeats: np.ndarray,
    sharers: np.ndarray,
    shares: np.ndarray,
    scratch: tuple,
) -> tuple[float, int]:
    loss, predictions = 0.0, 0
    for start in range(0, len(spans), _WINDOWS_AT_ONCE):
        stop, count = min(start + _WINDOWS_AT_ONCE, len(spans)), 0
        for window in range(start, stop):
            for place in range(spans[window, 0], spans[window, 2]):
                word = words[place]
                if slot_of[word] < 0:
                    slot_of[word], held[count], repeats[count] = count, word, 0
                    count += 1
                slots[place] = slot_of[word]
            repeats[slots[spans[window, 1]]] += 1
        for slot in range(count):
            first, end = bounds[held[slot]], bounds[held[slot] + 1]
            following = held[min(slot + 1, count - 1)]
            for row in rows[bounds[following] : bounds[following + 1]]:
                prefetch_row(inputs, row)
            weighted_sum(means, slot, inputs, rows[first:end], weights[first:end])
            for row in rows[first:end]:
                sharers[row] += max(1, repeats[slot])
            for column in range(means.shape[1]):
                changes[slot, column] = -means[slot, column]

        batch = slots, centres, spans, start, stop, negatives, averaged, first_rate, last_rate
        done = train_windows(means, outputs, *batch, _safe_at_once(means[:count], first_rate), scratch)
        loss, predictions = loss + done[0], predictions + done[1]

        for slot in range(count):
            for column in range(means.shape[1]):
                changes[slot, column] += means[slot, column]
            own = rows[bounds[held[slot]] : bounds[held[slot] + 1]]
            for i in range(len(own)):
                shares[i] = np.float32(_MOST_SHARERS) / np.float32(max(_MOST_SHARERS, sharers[own[i]]))
            add_weighted(changes, slot, inputs, own, shares)
        for slot in range(count):
            for row in rows[bounds[held[slot]] : bounds[held[slot] + 1]]:
                sharers[row] = 0
            slot_of[held[slot]] = -1
    return loss, predictions


@lane_kernel
def _safe_at_once(means: np.ndarray, rate: float) -> int:
    """How many words of a context may take their steps together."""
    at_once = GROUP
    for mean in means:
        squares = splat(0.0)
        for column in range(0, len(mean), LANES):
            values = load_from(mean, column)
            squares = squares + values * values
        while at_once > 1 and at_once * rate * lane_sum(squares) > _MOST_PUSH:
            at_once -= 1
    return at_once
