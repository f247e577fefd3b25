"""Swivel's step on one shard of the co-occurrence matrix (Shazeer et al., 2016)."""

import math

import numpy as np

from explorer.kernels.emitting import LANES
from explorer.kernels.simd import (
    exp,
    inverse_root,
    lane_kernel,
    lane_product,
    lane_sum,
    load,
    maximum,
    splat,
    store,
    where_positive,
)

_FACTORS = 15  # vectors of numbers up to 2 whose product, over all the lanes, still fits a float32
_SILENT = -100.0  # a score whose softplus is nothing


def train_shard(
    factors: tuple[np.ndarray, ...], places: np.ndarray, logs: np.ndarray, confidences: np.ndarray, rate: float
) -> float:
    """`factors` are the shard's words, its contexts and the AdaGrad sums of each, in multiples of LANES rows.

    Their fixed columns make word · context the error of a cell whose count is 1. The observed cells are given by
    their places in the flattened shard. Returns the summed loss.
    """
    words, contexts, word_sums, context_sums = factors
    scores = words @ contexts.T
    loss = _slopes(scores.ravel(), scores.reshape(-1, LANES), places, logs, confidences, np.empty_like(logs))
    for arrays in ((words, word_sums, scores @ contexts), (contexts, context_sums, scores.T @ words)):
        _adagrad(*(array.reshape(-1, LANES) for array in arrays), rate)
    return loss


@lane_kernel
def _slopes(
    scores: np.ndarray,
    in_lanes: np.ndarray,
    places: np.ndarray,
    logs: np.ndarray,
    confidences: np.ndarray,
    held: np.ndarray,
) -> float:
    """Replace each score by the slope of its cell's loss: squared where it was observed, and softplus where not."""
    loss, zero, one = 0.0, splat(0.0), splat(1.0)
    for cell in range(len(places)):
        error = scores[places[cell]] - logs[cell]
        held[cell] = confidences[cell] * error
        loss += held[cell] * error / 2
        scores[places[cell]] = _SILENT
    for first in range(0, len(in_lanes), _FACTORS):
        linear, product = zero, one
        for row in range(first, min(first + _FACTORS, len(in_lanes))):
            z = load(in_lanes, row)
            decay = exp(zero - maximum(z, zero - z))
            linear = linear + maximum(z, zero)
            product = product * (one + decay)
            store(in_lanes, row, where_positive(z, one, decay) / (one + decay))
        loss += lane_sum(linear) + math.log(lane_product(product))
    for cell in range(len(places)):
        scores[places[cell]] = held[cell]
    return loss


@lane_kernel
def _adagrad(values: np.ndarray, sums: np.ndarray, gradients: np.ndarray, rate: float) -> None:
    for row in range(len(values)):
        gradient = load(gradients, row)
        squares = load(sums, row) + gradient * gradient
        store(sums, row, squares)
        store(values, row, load(values, row) - splat(rate) * gradient * inverse_root(squares))
