from itertools import pairwise

import numpy as np
import pytest
from scipy.special import log_softmax

from explorer.classifying.dan import Network
from explorer.corpus.stream import WordStream
from explorer.kernels.dan import learn

IDS, BOUNDS, LABEL = np.array([5, 0, 3, 3, 1], np.int32), np.array([0, 1, 5]), 2


def network_of(hidden):
    rng = np.random.default_rng(0)
    network = Network.over(rng.normal(size=(6, 5)), [*hidden, 3], rng)
    network.biases[:] = rng.normal(0, 0.3, network.biases.shape)
    return network


def plain_loss(network):
    values = network.vectors[IDS[1:]].mean(axis=0)
    for layer, (below, above) in enumerate(pairwise(network.widths)):
        scores = values @ network.weights[layer, :below, :above] + network.biases[layer, :above]
        values = np.maximum(scores, 0)
    return -log_softmax(scores)[LABEL]


def step(network, word_rate=1.0, dropout=0.0, seed=0, ids=IDS, bounds=BOUNDS):
    truth = np.array([0, LABEL], np.int32)
    return learn(ids, bounds, np.array([1]), truth, *network.arrays, np.array([0.5]), word_rate, dropout, seed)


@pytest.mark.parametrize("hidden", [[], [7], [4, 9]])
def test_a_step_follows_the_numerical_gradient(hidden):
    before, after = network_of(hidden), network_of(hidden)
    assert step(after) == pytest.approx(plain_loss(before))
    chances = before.probabilities(WordStream(None, IDS, BOUNDS, BOUNDS), np.array([1]))
    assert -np.log(chances[0, LABEL]) == pytest.approx(plain_loss(before))
    for values, moved in zip(before.arrays[:3], after.arrays[:3], strict=True):
        gradient = np.zeros_like(values)
        for place in np.ndindex(values.shape):
            kept = values[place]
            for sign in (1, -1):
                values[place] = kept + sign * 1e-6
                gradient[place] += sign * plain_loss(before) / 2e-6
            values[place] = kept
        assert gradient.any()
        assert (values - moved) / 0.5 == pytest.approx(gradient, abs=1e-7)


def test_frozen_vectors_stay_while_the_layers_learn():
    before, after = network_of([7]), network_of([7])
    step(after, word_rate=0.0)
    assert (after.vectors == before.vectors).all() and (after.weights != before.weights).any()


def test_dropout_hides_its_share_of_the_words_but_never_all():
    rng = np.random.default_rng(0)
    before = Network.over(rng.normal(size=(2000, 5)), [3], rng)
    after = before.copy()
    step(after, dropout=0.3, ids=np.arange(2000, dtype=np.int32), bounds=np.array([0, 0, 2000]))
    assert (after.vectors == before.vectors).all(axis=1).mean() == pytest.approx(0.3, abs=0.03)
    assert step(network_of([7]), dropout=1.0) == pytest.approx(plain_loss(network_of([7])))
