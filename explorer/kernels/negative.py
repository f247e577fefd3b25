"""The negative-sampling step that every model of the Word2Vec family takes (Mikolov et al., 2013)."""

import math

import numpy as np

from explorer.kernels.compiling import inline
from explorer.kernels.emitting import LANES
from explorer.kernels.rows import prefetch_row
from explorer.kernels.sampling import draw
from explorer.kernels.simd import exp, lane_product, lane_sum, load, maximum, splat, store, where_positive
from explorer.kernels.tiles import TILE, score_tile, update_tile

# The most inputs scored before any is updated. More would overshoot on wide windows, and overflow the product below.
GROUP = 10
# Row 0 is for the tile that starts with the true word, whose score should rise; all other scores should fall.
_SIGNS = np.array([[-1] + [1] * (LANES - 1), [1] * LANES], np.float32)
# Fetching random rows from memory is the dearest part of a step, so a set of negatives serves _USES steps while it
# is in the cache. They are _LAG steps apart, so that overlapping windows still meet different negatives.
_USES, _LAG = 4, 16


def draw_negatives(table: np.ndarray, steps: int, count: int, seed: int) -> np.ndarray:
    """Sets of `count` negatives from an alias table: enough for these steps, and for looking ahead."""
    negatives = np.empty(((steps // (_USES * _LAG) + 2) * _LAG, count), np.int32)
    draw(table, seed, negatives.ravel())
    return negatives


@inline
def list_targets(targets: np.ndarray, word: int, negatives: np.ndarray, step: int, outputs: np.ndarray) -> np.ndarray:
    """The true word, then the negatives of this step that differ from it. Starts to fetch some later negatives."""
    own = step // (_USES * _LAG) * _LAG + step % _LAG
    for k in range(step // _LAG % _USES, negatives.shape[1], _USES):
        prefetch_row(outputs, negatives[own + _LAG, k])
    targets[0], count = word, 1
    for k in range(negatives.shape[1]):
        targets[count] = negatives[own, k]
        count += negatives[own, k] != word
    return targets[:count]


@inline
def negative_step(
    inputs: np.ndarray,
    moved: np.ndarray,
    rows: np.ndarray,
    outputs: np.ndarray,
    targets: np.ndarray,
    rate: float,
    at_once: int,
    scores: np.ndarray,
) -> float:
    """Teach each of inputs[rows] to tell targets[0] from the other targets, and return the sum of their losses.

    The inputs go `at_once` at a time, GROUP at most, and their change is added to moved[rows]. `scores` is scratch
    space, (GROUP, LANES).
    """
    loss, zero, one = 0.0, splat(0.0), splat(1.0)
    for first_row in range(0, len(rows), at_once):
        group = rows[first_row : first_row + at_once]
        for first_target in range(0, len(targets), TILE):
            tile = targets[first_target:]
            score_tile(scores, inputs, group, outputs, tile)
            signs = load(_SIGNS, min(first_target, 1))
            # -log σ(-z) = max(z, 0) + log(1 + e^-|z|), and the logarithms are taken once, of a product.
            linear, product = zero, one
            for i in range(len(group)):
                z = load(scores, i) * signs
                decay = exp(zero - maximum(z, zero - z))
                linear = linear + maximum(z, zero)
                product = product * (one + decay)
                store(scores, i, splat(-rate) * signs * where_positive(z, one, decay) / (one + decay))
            update_tile(scores, inputs, moved, group, outputs, tile)
            loss += lane_sum(linear) + math.log(lane_product(product))
    return loss
