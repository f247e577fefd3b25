"""The kernels against plain NumPy: the loss from its definition, and the step from numerical gradients of it."""

import numpy as np
import pytest
from scipy.special import log_expit, log_softmax

from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.kernels.fasttext import train_subwords
from explorer.kernels.glove import train_glove
from explorer.kernels.negative import draw_negatives
from explorer.kernels.rows import padded_zeros
from explorer.kernels.sampling import alias_table
from explorer.kernels.softmax import train_softmax
from explorer.kernels.swivel import train_shard
from explorer.kernels.windows import Windows
from explorer.kernels.word2vec import train_negative
from explorer.models.factors import Factors
from explorer.models.spelling import spell
from explorer.models.subwords import Cutter

RATE = 1e-4


def matrices(words, dim, scale=0.7):
    rng = np.random.default_rng(dim)
    pair = padded_zeros(words, dim), padded_zeros(words, dim)
    for matrix in pair:
        matrix[:, :dim] = rng.normal(0, scale / dim**0.25, (words, dim))
    return pair


def numerical_gradient(loss, values):
    """Of `loss()`, which reads `values`."""
    gradient, base = np.zeros_like(values), loss()
    for cell in np.ndindex(values.shape):
        values[cell] += 1e-6
        gradient[cell] = (loss() - base) / 1e-6
        values[cell] -= 1e-6
    return gradient


def check_step(train, loss_of, words, dim, input_factor=1):
    """`train` reports `loss_of`, and moves both matrices down its gradient."""
    trained = matrices(words, dim)
    before = [matrix[:, :dim].astype(float) for matrix in trained]
    assert train(*trained, (0.0, 0.0))[0] == pytest.approx(loss_of(*before), rel=1e-5)
    train(*trained, (RATE, RATE))
    for matrix, start, factor in zip(trained, before, (input_factor, 1), strict=True):
        gradient = factor * numerical_gradient(lambda: loss_of(*before), start)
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


@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize("dim", [3, 20])
def test_fasttext_steps_as_if_every_ngram_had_a_row_of_its_own(averaged, dim, monkeypatch):
    """Each row of a word receives the whole gradient of the word's mean: once, even if its n-gram repeats there."""
    monkeypatch.setattr("explorer.models.spelling._KEYS_AT_ONCE", dim)
    words, cutter = ["where", "here", "there", "banana", "her", "a"], Cutter(2, 4)
    spelling = finish(spell(Vocabulary(words, np.arange(6, 0, -1)), cutter))
    inputs, outputs = matrices(spelling.means.width, dim)[0], matrices(len(words), dim)[1]
    parts = [
        [(word,), *(f"<{word}>"[at : at + n] for n in (2, 3, 4) for at in range(len(word) + 3 - n))] for word in words
    ]
    row_of = {}
    for number, word in enumerate(words):
        rows = [spelling.own_rows[number], *spelling.subwords(inputs).locate([word])[1]]
        row_of |= zip(parts[number], rows, strict=True)
    plain = {part: inputs[row, :dim].astype(float) for part, row in row_of.items()}
    assert len(inputs) < len(plain) / 2
    means = np.array([np.mean([plain[part] for part in own], axis=0) for own in parts])
    np.testing.assert_allclose(spelling.means.times(inputs)[:, :dim], means, atol=1e-6)

    around, noise, before = [0, 3, 1, 0], [4, 5], outputs[:, :dim].astype(float)
    windows = Windows(np.array([0, 3, 2, 1, 0], np.int32), np.array([[0, 2, 5]], np.int32))

    def loss():
        hidden = means[around].mean(0) if averaged else means[around]
        return -log_expit(hidden @ before[2]).sum() - log_expit(-hidden @ before[noise].T).sum()

    steps = dict.fromkeys(plain, 0)
    for own, gradient in zip(parts, numerical_gradient(loss, means) * (4 if averaged else 1), strict=True):
        for part in set(own):
            steps[part] = steps[part] + gradient
    table = np.tile(np.int32(noise), (32, 1))
    found = train_subwords(
        inputs, outputs, spelling.means.arrays, windows, windows.words, table, averaged, (RATE, RATE)
    )
    assert found[0] == pytest.approx(loss(), rel=1e-4)
    for part, row in row_of.items():
        assert (plain[part] - inputs[row, :dim]) / RATE == pytest.approx(steps[part], abs=0.01)
    assert (before - outputs[:, :dim]) / RATE == pytest.approx(numerical_gradient(loss, before), abs=0.01)


def factors_and_counts(size, dim, first_sum):
    rng = np.random.default_rng(dim)
    factors = finish(Factors.random(size, dim, first_sum, rng))
    factors.words[:, :dim], factors.contexts[:, :dim] = rng.normal(0, 0.7 / dim**0.25, (2, size, dim))
    factors.set_biases(slice(None), rng.normal(size=(size, 2)))
    counts = np.exp(rng.normal(1, 2, (size, size))) * (rng.random((size, size)) < np.linspace(1, 0, size)[:, None])
    return factors, counts


def parameters(factors):
    return [part.astype(float) for part in (factors.words[:, : factors.dim], factors.contexts[:, : factors.dim])] + [
        factors.biases.astype(float)
    ]


@pytest.mark.parametrize(("dim", "block"), [(1, 1), (6, 5), (7, 48), (30, 1000)])
def test_glove(dim, block):
    factors, counts = factors_and_counts(15, dim, 1.0)
    (rows, columns), before = np.int32(counts.nonzero()), parameters(factors)

    def loss():
        words, contexts, biases = before
        errors = words @ contexts.T + biases[:, :1] + biases[:, 1] - np.log(np.where(counts, counts, 1))
        return (np.minimum(1, (counts / 10) ** 0.75) * errors**2).sum() / 2

    starts = np.random.default_rng(0).permutation(np.arange(0, len(rows), block))
    logs = np.pad(np.log(counts[rows, columns], dtype=np.float32), (0, 8))
    found = train_glove(factors.arrays, (rows, columns, logs), starts, block, 10.0, RATE)
    assert found == (pytest.approx(loss(), rel=2e-3), len(rows))
    for start, end in zip(before, parameters(factors), strict=True):
        gradient = numerical_gradient(loss, start)
        assert (start - end) / RATE == pytest.approx(gradient, abs=0.01 * abs(gradient).max())
    assert (factors.words[:, dim + 1] == 1).all() and (factors.contexts[:, dim] == 1).all()


def test_glove_divides_its_steps_by_the_root_of_their_summed_squares():
    factors, _ = factors_and_counts(1, 6, 1.0)
    word, context = factors.words[0].astype(float), factors.contexts[0].astype(float)
    step = 0.5 * (word @ context - 3)
    cells = np.zeros(1, np.int32), np.zeros(1, np.int32), np.full(9, 3, np.float32)
    train_glove(factors.arrays, cells, np.array([0]), 1, 10.0, 0.5)
    for moved, start, other in ((factors.words, word, context), (factors.contexts, context, word)):
        expected = start - step * other / np.sqrt(1 + (step * other) ** 2)
        assert moved[0, :6] == pytest.approx(expected[:6], abs=1e-3)


@pytest.mark.parametrize(("size", "dim"), [(8, 1), (16, 7), (24, 20)])
def test_swivel(size, dim):
    factors, counts = factors_and_counts(size, dim, 0.1)
    factors.freeze_biases()
    *before, biases = parameters(factors)
    seen, confidences = counts > 0, 0.1 + 0.25 * np.sqrt(counts)
    logs = np.log(np.where(seen, counts, 1))

    def loss():
        errors = before[0] @ before[1].T - (logs - biases[:, :1] - biases[:, 1])
        return np.where(seen, confidences * errors**2 / 2, np.logaddexp(0, errors)).sum()

    observed = np.flatnonzero(seen).astype(np.uint16), np.float32(logs[seen]), np.float32(confidences[seen])
    assert train_shard(factors.arrays, *observed, 0.1) == pytest.approx(loss(), rel=1e-5)
    for start, end, sums in zip(before, parameters(factors), factors.arrays[2:], strict=False):
        gradient = numerical_gradient(loss, start)
        assert sums[:, :dim] == pytest.approx(0.1 + gradient**2, rel=1e-3, abs=1e-3)
        assert start - end == pytest.approx(0.1 * gradient / np.sqrt(0.1 + gradient**2), abs=2e-4)
    assert np.array_equal(factors.biases, biases)
