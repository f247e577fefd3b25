"""The forces of t-SNE and its descent step. Points and forces are float32 arrays of shape (points, 2).

With the similarity w = 1 / (1 + distance²), point i is pulled by Σ p·w·(yj - yi) and pushed by Σ w²·(yi - yj) / Σ w.
"""

import math

import numpy as np

from explorer.kernels.compiling import inline, kernel

ONE = np.float32(1)
ZERO = np.float32(0)
MOMENTUM = np.float32(0.8)
GAIN_RISE = np.float32(0.2)
GAIN_DECAY = np.float32(0.8)
MIN_GAIN = np.float32(0.01)
MAX_STEP = np.float32(5)


@kernel
def attract(
    points: np.ndarray, bounds: np.ndarray, neighbours: np.ndarray, weights: np.ndarray, first: int, pull: np.ndarray
) -> None:
    """Fill `pull` for the points from `first` on, given P in CSR form."""
    for row in range(len(pull)):
        point = first + row
        x, y = points[point, 0], points[point, 1]
        pull_x = pull_y = ZERO
        for link in range(np.uint64(bounds[point]), np.uint64(bounds[point + 1])):
            other = np.uint32(neighbours[link])
            dx, dy = points[other, 0] - x, points[other, 1] - y
            strength = weights[link] / (ONE + dx * dx + dy * dy)
            pull_x += strength * dx
            pull_y += strength * dy
        pull[row, 0], pull[row, 1] = pull_x, pull_y


@kernel
def repel_exactly(xs: np.ndarray, ys: np.ndarray, push: np.ndarray) -> float:
    """Fill `push` with Σ w²·(yi - yj), and return Σ w over all pairs of different points."""
    total = 0.0
    for point in range(len(xs)):
        push_x = push_y = similarities = ZERO
        for other in range(len(xs)):
            dx, dy = xs[point] - xs[other], ys[point] - ys[other]
            similarity = ONE / (ONE + dx * dx + dy * dy)
            similarities += similarity
            push_x += similarity * similarity * dx
            push_y += similarity * similarity * dy
        push[point, 0], push[point, 1] = push_x, push_y
        total += similarities - 1.0
    return total


@inline
def _spline(position: float) -> tuple:
    """The first of the four nodes around a position, their cubic B-spline weights, and the weights' slopes."""
    cell = int(position)
    t = position - cell
    s = 1 - t
    weights = (s * s * s / 6, 2 / 3 - t * t * (1 - t / 2), 2 / 3 - s * s * (1 - s / 2), t * t * t / 6)
    slopes = (-s * s / 2, t * (1.5 * t - 2), s * (2 - 1.5 * s), t * t / 2)
    return np.uint32(cell - 1), weights, slopes


@kernel
def spread(positions: np.ndarray, density: np.ndarray) -> None:
    """Add every point to the 4 × 4 nodes around it. Positions are in cells, from 1 to less than the size - 2."""
    for point in range(len(positions)):
        row, row_weights, _ = _spline(positions[point, 0])
        column, column_weights, _ = _spline(positions[point, 1])
        for i in range(4):
            for j in range(4):
                density[row + i, column + j] += row_weights[i] * column_weights[j]


@kernel
def read_potential(positions: np.ndarray, potential: np.ndarray, slopes: np.ndarray) -> float:
    """Fill `slopes` with the potential's gradient at each position, and return the sum of its values there."""
    total = 0.0
    for point in range(len(positions)):
        row, row_weights, row_slopes = _spline(positions[point, 0])
        column, column_weights, column_slopes = _spline(positions[point, 1])
        slope_x = slope_y = 0.0
        for i in range(4):
            level = tilt = 0.0
            for j in range(4):
                level += potential[row + i, column + j] * column_weights[j]
                tilt += potential[row + i, column + j] * column_slopes[j]
            total += row_weights[i] * level
            slope_x += row_slopes[i] * level
            slope_y += row_weights[i] * tilt
        slopes[point, 0], slopes[point, 1] = slope_x, slope_y
    return total


@kernel
def move(points: np.ndarray, force: np.ndarray, velocity: np.ndarray, gains: np.ndarray) -> None:
    """One step with momentum and a gain for each coordinate (Jacobs, 1988), leaving the points centred."""
    sum_x = sum_y = 0.0
    for point in range(len(points)):
        for axis in range(2):
            gain = gains[point, axis]
            steady = (force[point, axis] > 0) == (velocity[point, axis] > 0)
            gains[point, axis] = gain + GAIN_RISE if steady else gain * GAIN_DECAY + MIN_GAIN
            velocity[point, axis] = MOMENTUM * velocity[point, axis] + gains[point, axis] * force[point, axis]
        speed = math.sqrt(velocity[point, 0] * velocity[point, 0] + velocity[point, 1] * velocity[point, 1])
        for axis in range(2):
            if speed > MAX_STEP:
                velocity[point, axis] *= MAX_STEP / speed
            points[point, axis] += velocity[point, axis]
        sum_x += points[point, 0]
        sum_y += points[point, 1]
    for point in range(len(points)):
        points[point, 0] -= sum_x / len(points)
        points[point, 1] -= sum_y / len(points)
