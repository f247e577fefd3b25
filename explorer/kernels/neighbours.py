"""From a block of cosines to each point's nearest neighbours, their weights, and the links between them."""

import math

import numpy as np

from explorer.kernels.compiling import inline, kernel

ENTROPY_TOLERANCE = 1e-5
MAX_SEARCH_STEPS = 50
_RUN = 32  # Cosines that are compared at once. Most runs hold none worth keeping.


@kernel
def keep_nearest(
    cosines: np.ndarray,
    rows: np.ndarray,
    points: np.ndarray,
    candidates: np.ndarray,
    neighbours: np.ndarray,
    kept: np.ndarray,
) -> None:
    """Offer `candidates` to some `rows` of a block, whose own numbers are `points`. None is its own neighbour.

    A row of `kept` is a heap of the highest cosines so far, with the lowest in front. Of equals, the first stays.
    """
    for number in range(len(rows)):
        row, values = rows[number], cosines[number]
        for start in range(0, len(values), _RUN):
            end, bar, passed = min(start + _RUN, len(values)), kept[row, 0], np.int32(0)
            for column in range(np.uint64(start), np.uint64(end)):
                passed += values[column] > bar
            if passed:
                for column in range(np.uint64(start), np.uint64(end)):
                    if values[column] > kept[row, 0] and candidates[column] != points[row]:
                        _replace_lowest(kept, neighbours, row, values[column], candidates[column])


@inline
def _replace_lowest(kept: np.ndarray, neighbours: np.ndarray, row: int, cosine: float, neighbour: int) -> None:
    slot, last = 0, kept.shape[1] - 1
    while 2 * slot < last:
        left = 2 * slot + 1
        child = left + int(kept[row, min(left + 1, last)] < kept[row, left])
        if kept[row, child] >= cosine:
            break
        kept[row, slot], neighbours[row, slot] = kept[row, child], neighbours[row, child]
        slot = child
    kept[row, slot], neighbours[row, slot] = cosine, neighbour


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


@kernel
def link_both_ways(
    neighbours: np.ndarray, weights: np.ndarray, first: int, ends: np.ndarray, columns: np.ndarray, values: np.ndarray
) -> None:
    """Append each link of the points from `first` on to the rows of both its points. `ends` are the rows' so far."""
    for row in range(len(neighbours)):
        for slot in range(neighbours.shape[1]):
            one, other = np.int32(first + row), neighbours[row, slot]
            for point, column in ((one, other), (other, one)):
                columns[ends[point]], values[ends[point]] = column, weights[row, slot]
                ends[point] += 1


@kernel
def merge_repeats(
    bounds: np.ndarray, merged: np.ndarray, places: np.ndarray, columns: np.ndarray, values: np.ndarray
) -> None:
    """Add up the links that a row has twice, moving the rows forward to the bounds `merged`, whose first is given.

    `places` is where each column was last written, and starts below zero.
    """
    for row in range(len(bounds) - 1):
        start = end = merged[row]
        for link in range(bounds[row], bounds[row + 1]):
            column = columns[link]
            if places[column] >= start:
                values[places[column]] += values[link]
            else:
                places[column], columns[end], values[end] = end, column, values[link]
                end += 1
        merged[row + 1] = end
