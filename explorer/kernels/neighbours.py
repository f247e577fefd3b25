"""From a block of cosines to each point's nearest neighbours and their weights."""

import math

import numpy as np

from explorer.kernels.compiling import kernel

ENTROPY_TOLERANCE = 1e-5
MAX_SEARCH_STEPS = 50


@kernel
def collect_nearest(cosines: np.ndarray, lowest: np.ndarray, neighbours: np.ndarray, kept: np.ndarray) -> None:
    """Fill each row of `neighbours` and `kept` with the columns and values of that row's highest cosines.

    `lowest` is the lowest cosine that each row keeps. Among columns that tie with it, the first ones win.
    """
    for row in range(len(cosines)):
        values, bar = cosines[row], lowest[row]
        front, back = 0, neighbours.shape[1]
        for column in range(len(values)):
            if values[column] >= bar:
                # Ties fill the row from its end, where a higher cosine may yet overwrite them.
                if values[column] > bar:
                    slot = front
                    front += 1
                elif back > front:
                    back -= 1
                    slot = back
                else:
                    continue
                neighbours[row, slot] = column
                kept[row, slot] = values[column]


@kernel
def weigh_neighbours(cosines: np.ndarray, perplexity: float) -> None:
    """Replace each row by Gaussian weights that sum to 1 and have this perplexity, or as near as ties allow."""
    target = math.log(perplexity)
    weights = np.empty(cosines.shape[1], np.float32)
    for row in range(len(cosines)):
        values = cosines[row]
        highest = values[0]
        for value in values:
            highest = value if value > highest else highest
        sharpness, too_flat, too_sharp, total = 16.0, 0.0, 0.0, 1.0
        for _ in range(MAX_SEARCH_STEPS):
            total = first_moment = second_moment = 0.0
            for slot in range(len(values)):
                energy = sharpness * (highest - values[slot])
                weights[slot] = math.exp(-energy)
                total += weights[slot]
                first_moment += weights[slot] * energy
                second_moment += weights[slot] * energy * energy
            mean = first_moment / total
            excess = math.log(total) + mean - target
            if abs(excess) < ENTROPY_TOLERANCE:
                break
            if excess > 0:
                too_flat = sharpness
            else:
                too_sharp = sharpness
            # Newton's step on log(sharpness), whose slope is minus the variance; bisection where it overshoots.
            variance = second_moment / total - mean * mean
            sharpness *= math.exp(excess / (variance if variance > abs(excess) else abs(excess)))
            if too_sharp and not too_flat < sharpness < too_sharp:
                sharpness = (too_flat + too_sharp) / 2
        for slot in range(len(values)):
            values[slot] = weights[slot] / total
