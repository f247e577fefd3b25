"""The kernels against plain NumPy: the loss from its definition, and the step from numerical gradients of it."""

import numpy as np
import pytest
from scipy.special import log_expit, log_softmax

from explorer.kernels.negative import draw_negatives
from explorer.kernels.rows import padded_zeros
from explorer.kernels.sampling import alias_table
from explorer.kernels.softmax import train_softmax
from explorer.kernels.windows import Windows
from explorer.kernels.word2vec import train_negative

RATE = 1e-4


def matrices(words, dim, scale=0.7):
    rng = np.random.default_rng(dim)
    pair = padded_zeros(words, dim), padded_zeros(words, dim)
    for matrix in pair:
        matrix[:, :dim] = rng.normal(0, scale / dim**0.25, (words, dim))
    return pair


def check_step(train, loss_of, words, dim, input_factor=1):
    """`train` reports `loss_of`, and moves both matrices down its gradient."""
    trained = matrices(words, dim)
    before = [matrix[:, :dim].astype(float) for matrix in trained]
    assert train(*trained, (0.0, 0.0))[0] == pytest.approx(loss_of(*before), rel=1e-5)
    train(*trained, (RATE, RATE))
    for matrix, start, factor in zip(trained, before, (input_factor, 1), strict=True):
        gradient, base = np.zeros_like(start), loss_of(*before)
        for cell in np.ndindex(start.shape):
            start[cell] += 1e-6
            gradient[cell] = factor * (loss_of(*before) - base) / 1e-6
            start[cell] -= 1e-6
        assert (start - matrix[:, :dim]) / RATE == pytest.approx(gradient, abs=0.02 * abs(gradient).max())
        assert not matrix[:, dim:].any()


@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize(
    ("dim", "negatives", "context"),
    [(1, 1, 1), (7, 2, 3), (8, 3, 4), (9, 4, 5), (100, 5, 9), (24, 6, 10), (17, 11, 11), (5, 30, 23)],
)
def test_negative_sampling(averaged, dim, negatives, context):
    rng = np.random.default_rng(negatives)
    around, noise = rng.integers(12, size=context), rng.integers(1, 12, size=negatives)
    middle = context // 2
    windows = Windows(np.insert(around, middle, 0).astype(np.int32), np.array([[0, middle, context + 1]], np.int32))
    table = np.tile(noise.astype(np.int32), (32, 1))

    def loss_of(inputs, outputs):
        hidden = inputs[around].mean(0) if averaged else inputs[around]
        return -log_expit(hidden @ outputs[0]).sum() - log_expit(-hidden @ outputs[noise].T).sum()

    def train(inputs, outputs, rates):
        return train_negative(inputs, outputs, windows, table, averaged, rates)

    # CBOW hands the whole gradient of the mean to each context word.
    check_step(train, loss_of, 12, dim, context if averaged else 1)
    assert train(*matrices(12, dim), (0.0, 0.0))[1] == (1 if averaged else context)


@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize(("words", "dim", "count"), [(2, 1, 1), (6, 8, 4), (7, 20, 5), (23, 9, 7)])
def test_full_softmax(averaged, words, dim, count):
    text = np.random.default_rng(words).integers(words, size=count + 3).astype(np.int32)
    windows = Windows(text, np.array([[i, i + i % 4, i + 4] for i in range(count)], np.int32))

    def loss_of(inputs, outputs):
        loss = 0
        for first, centre, end in windows.spans:
            around = np.delete(text[first:end], centre - first)
            hidden, answers = (inputs[around].mean(0), text[centre]) if averaged else (inputs[text[centre]], around)
            loss -= log_softmax(outputs @ hidden)[answers].sum()
        return loss

    def train(inputs, outputs, rates):
        return train_softmax(inputs, outputs, windows, averaged, rates)

    check_step(train, loss_of, words, dim, 3 if averaged else 1)
    assert train(*matrices(words, dim), (0.0, 0.0))[1] == (count if averaged else 3 * count)


def pair_loss(inputs, outputs, negatives):
    """Of word 1 predicting word 0."""
    windows = Windows(np.array([0, 1], np.int32), np.array([[0, 0, 2]], np.int32))
    return train_negative(inputs, outputs, windows, np.tile(np.int32(negatives), (32, 1)), False, (0.0, 0.0))[0]


def test_a_negative_equal_to_the_true_word_is_skipped():
    assert pair_loss(*matrices(4, 8), [0, 2, 0, 3]) == pair_loss(*matrices(4, 8), [2, 3])


def test_the_loss_is_not_clamped_for_large_scores():
    inputs, outputs = matrices(8, 16, scale=30)
    scores = outputs.astype(float) @ inputs[1]
    expected = -log_expit(scores[0]) - log_expit(-scores[2:]).sum()
    assert expected > 500
    assert pair_loss(inputs, outputs, range(2, 8)) == pytest.approx(expected, rel=1e-5)


def test_neighbouring_windows_meet_different_negatives():
    steps, words = 200, 100_000
    negatives = draw_negatives(alias_table(np.ones(words)), steps, 1, 3)
    inputs, outputs = padded_zeros(words, steps), padded_zeros(words, steps)
    # Each window has a word and a dimension of its own, so the output matrix records whom it met.
    inputs[:steps, :steps] = np.eye(steps)
    text = np.column_stack([np.zeros(steps), np.arange(steps)]).astype(np.int32).ravel()
    spans = np.array([[2 * i, 2 * i, 2 * i + 2] for i in range(steps)], np.int32)
    train_negative(inputs, outputs, Windows(text, spans), negatives, False, (0.1, 0.1))
    met = outputs[:, :steps].argmin(0)
    assert set(met) <= set(negatives.ravel())
    assert all(len(set(met[i : i + 11])) == 11 for i in range(steps - 11))
