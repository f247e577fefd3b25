"""The forces of t-SNE and its descent step. Points and forces are float32 arrays of shape (points, 2).

With the similarity w = 1 / (1 + distance²), point i is pulled by Σ p·w·(yj - yi) and pushed by Σ w²·(yi - yj) / Σ w.
"""

import math

import numpy as np

from explorer.kernels.compiling import inline, kernel

# A plain literal would widen the arithmetic to float64.
ZERO, SIXTH, HALF, TWO_THIRDS, ONE = np.array([0, 1 / 6, 1 / 2, 2 / 3, 1], np.float32)
MOMENTUM = np.float32(0.8)
GAIN_RISE = np.float32(0.2)
GAIN_DECAY = np.float32(0.8)
MIN_GAIN = np.float32(0.01)
MAX_STEP = np.float32(5)


@kernel
def attract(
    places: np.ndarray, bounds: np.ndarray, neighbours: np.ndarray, weights: np.ndarray, first: int, pull: np.ndarray
) -> None:
    """Fill `pull` for the points from `first` on, given the points as complex numbers and P in CSR form."""
    for row in range(len(pull)):
        point = first + row
        pull_x = pull_y = ZERO
        # Unsigned indices spare the check for negative ones, which would keep the loop from being vectorised.
        for link in range(np.uint64(bounds[point]), np.uint64(bounds[point + 1])):
            gap = places[np.uint32(neighbours[link])] - places[point]
            strength = weights[link] / (ONE + gap.real * gap.real + gap.imag * gap.imag)
            pull_x += strength * gap.real
            pull_y += strength * gap.imag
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
        total += float(similarities) - 1
    return total


@inline
def _spline(position: np.float32) -> tuple:
    """The first of the four nodes around a position, and their cubic B-spline weights."""
    cell = np.uint32(position)
    t = position - np.float32(cell)
    s = ONE - t
    second, third = TWO_THIRDS - t * t * (ONE - HALF * t), TWO_THIRDS - s * s * (ONE - HALF * s)
    return np.uint32(cell - 1), (SIXTH * s * s * s, second, third, SIXTH * t * t * t)


@kernel
def spread(positions: np.ndarray, density: np.ndarray) -> None:
    """Add every point to the 4 × 4 nodes around it. Positions are in cells, from 1 to less than the size - 2."""
    for point in range(len(positions)):
        row, row_weights = _spline(positions[point, 0])
        column, column_weights = _spline(positions[point, 1])
        for i in range(4):
            for j in range(4):
                density[row + i, column + j] += row_weights[i] * column_weights[j]


@kernel
def interpolate(positions: np.ndarray, field: np.ndarray, push: np.ndarray) -> None:
    """Fill `push` from the nodes that `spread` uses. The field is a grid for x and one for y."""
    for point in range(len(positions)):
        row, row_weights = _spline(positions[point, 0])
        column, column_weights = _spline(positions[point, 1])
        push_x = push_y = ZERO
        for i in range(4):
            for j in range(4):
                weight = row_weights[i] * column_weights[j]
                push_x += weight * field[0, row + i, column + j]
                push_y += weight * field[1, row + i, column + j]
        push[point, 0], push[point, 1] = push_x, push_y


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
