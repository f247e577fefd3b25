"""The negative-sampling step that every model of the Word2Vec family takes (Mikolov et al., 2013)."""

import math

import numpy as np

from explorer.kernels.compiling import inline
from explorer.kernels.simd import LANES, exp, lane_product, lane_sum, load, maximum, splat, store, where_positive
from explorer.kernels.tiles import TILE, score_tile, update_tile

# Inputs scored before any is updated. More would overshoot on wide windows, and overflow the product below.
GROUP = 10
# Row 0 is for the tile that starts with the true word, whose score should rise; all other scores should fall.
_SIGNS = np.array([[-1] + [1] * (LANES - 1), [1] * LANES], np.float32)


@inline
def negative_step(
    inputs: np.ndarray,
    moved: np.ndarray,
    rows: np.ndarray,
    outputs: np.ndarray,
    targets: np.ndarray,
    rate: float,
    scores: np.ndarray,
) -> float:
    """Teach each of inputs[rows] to tell targets[0] from the other targets, and return the sum of their losses.

    The inputs' change is added to moved[rows]. `scores` is scratch space, (GROUP, LANES).
    """
    loss, zero, one = 0.0, splat(0), splat(1)
    for first_row in range(0, len(rows), GROUP):
        group = rows[first_row : first_row + GROUP]
        for first_target in range(0, len(targets), TILE):
            tile = targets[first_target : first_target + TILE]
            score_tile(scores, inputs, group, outputs, tile)
            signs = load(_SIGNS, first_target > 0, 0)
            # -log σ(-z) = max(z, 0) + log(1 + e^-|z|), and the logarithms are taken once, of a product.
            linear, product = zero, one
            for i in range(len(group)):
                z = load(scores, i, 0) * signs
                decay = exp(zero - maximum(z, zero - z))
                linear = linear + maximum(z, zero)
                product = product * (one + decay)
                store(scores, i, 0, splat(-rate) * signs * where_positive(z, one, decay) / (one + decay))
            update_tile(scores, inputs, moved, group, outputs, tile)
            loss += np.float64(lane_sum(linear)) + math.log(lane_product(product))
    return loss
