"""The parts of NPLM that touch a few rows of a large matrix. Its dense layers are matrix products."""

import math

import numpy as np

from explorer.kernels.compiling import kernel


@kernel
def within_classes(
    weights: np.ndarray,
    biases: np.ndarray,
    spans: np.ndarray,
    symbols: np.ndarray,
    hidden: np.ndarray,
    gradients: np.ndarray,
    rate: float,
) -> np.ndarray:
    """The log chance of each symbol by a softmax over its span of the rows.

    With a rate, it adds to the gradients of the hidden rows, and takes a step on the weights and biases.
    """
    logs, scores = np.zeros(len(symbols)), np.empty(len(weights), weights.dtype)
    number, width = weights.dtype.type, weights.shape[1]
    for i in range(len(symbols)):
        first, end = spans[i, 0], spans[i, 1]
        if end - first == 1:
            continue
        state, gradient, peak = hidden[i], gradients[i], number(-1e30)
        for symbol in range(first, end):
            row, score = weights[symbol], biases[symbol]
            for j in range(width):
                score += row[j] * state[j]
            scores[symbol], peak = score, max(peak, score)
        own, total = scores[symbols[i]] - peak, number(0)
        for symbol in range(first, end):
            scores[symbol] = math.exp(scores[symbol] - peak)
            total += scores[symbol]
        logs[i] = own - math.log(total)
        if rate:
            scores[symbols[i]] -= total
            for symbol in range(first, end):
                row, error = weights[symbol], scores[symbol] / total
                step = error * number(rate)
                for j in range(width):
                    weight = row[j]
                    gradient[j] += error * weight
                    row[j] = weight - step * state[j]
                biases[symbol] -= step
    return logs


@kernel
def step_rows(rows: np.ndarray, sums: np.ndarray, numbers: np.ndarray, gradients: np.ndarray, rate: float) -> None:
    """AdaGrad with one sum for each row, so that a rare word takes larger steps than a common one."""
    width = rows.shape[1]
    for i in range(len(numbers)):
        row, gradient, square = rows[numbers[i]], gradients[i], np.float32(0)
        for j in range(width):
            square += gradient[j] * gradient[j]
        sums[numbers[i]] += square / width
        step = np.float32(rate / math.sqrt(sums[numbers[i]]))
        for j in range(width):
            row[j] -= step * gradient[j]


@kernel
def adam(
    weights: np.ndarray, means: np.ndarray, squares: np.ndarray, gradients: np.ndarray, steps: int, rate: float
) -> None:
    """Kingma and Ba (2015), over flat arrays. `steps` counts this one."""
    step = np.float32(rate * math.sqrt(1 - 0.999**steps) / (1 - 0.9**steps))
    for i in range(len(weights)):
        means[i] += np.float32(0.1) * (gradients[i] - means[i])
        squares[i] += np.float32(0.001) * (gradients[i] * gradients[i] - squares[i])
        weights[i] -= step * means[i] / (np.sqrt(squares[i]) + np.float32(1e-6))


def warm_up() -> None:
    rows, row = np.ones((1, 1), np.float32), np.ones(1, np.float32)
    within_classes(rows, row, np.zeros((0, 2), int), np.zeros(0, int), rows, rows, 0.0)
    step_rows(rows, row, np.zeros(0, np.int32), rows, 0.0)
    adam(row, row, row, row, 1, 0.0)
