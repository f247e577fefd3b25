from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import VectorChoice
from explorer.space.model import Model, best
from explorer.space.neighbours import answer
from explorer.space.query import look_up


@pytest.fixture(scope="module")
def model(random_model):
    return random_model(Vocabulary([f"w{n}" for n in range(20_000)], np.zeros(20_000, np.int64)))


def ask(text, model, count=10, method="add"):
    return [
        (found.word, found.score) for found in answer(finish(look_up(text, model)), model, count, method).neighbours
    ]


def like(expected):
    return [(word, pytest.approx(score, rel=1e-4, abs=1e-6)) for word, score in expected]


def in_gensim(words, vectors):
    peer = KeyedVectors(vectors.shape[1])
    peer.add_vectors(words, vectors)
    return peer


@pytest.mark.parametrize(
    ("text", "added", "taken"),
    [
        ("w5", ["w5"], []),
        ("w1 - w2 + w3", ["w1", "w3"], ["w2"]),
        ("w7 : w8 = w9 : ?", ["w8", "w9"], ["w7"]),
        ("w1 + w2 + w3 - w4 - w19999", ["w1", "w2", "w3"], ["w4", "w19999"]),
    ],
)
@pytest.mark.filterwarnings("ignore:Call to deprecated")
def test_answers_are_gensims(model, text, added, taken):
    peer = in_gensim(model.vocabulary.words, model.word_vectors)
    assert ask(text, model) == like(peer.most_similar(added, taken))
    if taken:
        assert ask(text, model, method="mul") == like(peer.most_similar_cosmul(added, taken))


@pytest.mark.parametrize("subtract_mean", [False, True])
@pytest.mark.parametrize("vectors", ["input", "output", "sum", "mean", "concatenation"])
def test_the_switch_of_vectors(model, vectors, subtract_mean):
    inputs, outputs = model.result.word_vectors.copy(), model.result.context_vectors
    both = {"sum": inputs + outputs, "mean": (inputs + outputs) / 2, "concatenation": np.hstack([inputs, outputs])}
    expected = {"input": inputs, "output": outputs, **both}[vectors]
    expected = expected - expected.mean(0) * subtract_mean
    chosen = model.choosing(VectorChoice(vectors, subtract_mean))
    np.testing.assert_allclose(chosen.word_vectors, expected, atol=1e-4)
    assert ask("w3", chosen) == like(in_gensim(model.vocabulary.words, expected).most_similar("w3"))
    assert np.array_equal(model.word_vectors, inputs)


def test_a_choice_that_a_model_cannot_offer_is_refused(trained):
    with pytest.raises(UserError, match="one vector for each word"):
        trained("lsa").choosing(VectorChoice("sum"))
    with pytest.raises(UserError, match="Sparse"):
        trained("ppmi").choosing(VectorChoice(subtract_mean=True))


@pytest.mark.parametrize("subtract_mean", [False, True])
@pytest.mark.parametrize("vectors", ["input", "sum", "mean", "concatenation"])
def test_typos_find_their_topic_under_any_choice(trained, vectors, subtract_mean):
    model = trained("fasttext").choosing(VectorChoice(vectors, subtract_mean))
    assert {word for word, _ in ask("cherri", model, 4)} == {"apple", "cherry", "plum", "grape"}


@pytest.mark.parametrize("method", ["add", "mul"])
def test_sparse_vectors_answer_as_their_dense_form(trained, method):
    sparse = trained("ppmi")
    vectors = sparse.result.sparse_vectors.as_scipy().toarray()
    dense = Model(replace(sparse.result, word_vectors=vectors, sparse_vectors=None, sketch=None), sparse.view)
    text = "plum - sheep + apple"
    assert ask(text, sparse, method=method) == like(ask(text, dense, method=method))


def test_zero_vectors_and_short_vocabularies_give_finite_answers(random_model):
    model = random_model(Vocabulary(["a", "b", "c"], np.zeros(3, np.int64)))
    model.result.word_vectors[1] = 0
    assert dict(ask("a", model))["b"] == 0
    assert ask("b", model) == [("a", 0), ("c", 0)]
    assert ask("a + b - c", model) == []


@given(size=st.integers(0, 5000), count=st.integers(0, 6), levels=st.integers(1, 1000))
def test_the_best_are_those_of_a_full_sort(size, count, levels):
    scores = np.random.default_rng(size).integers(levels + 1, size=size).astype(np.float32)
    scores[scores == 0] = -np.inf
    order = np.argsort(-scores, kind="stable")[:count]
    assert best(scores, count).tolist() == order[scores[order] > 0].tolist()
