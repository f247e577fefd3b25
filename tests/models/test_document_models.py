"""What the model list promises of every model that has vectors of its own for documents."""

from dataclasses import astuple

import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.work import StopEarly, finish
from explorer.models.epochs import Diverged
from explorer.models.registry import MODELS
from explorer.models.result import TrainingProgress
from explorer.space.model import unit

VARIANTS = {
    "bow": {},
    "tfidf": {},
    "lsa": {"matrix": "tfidf", "dim": 12},
    "lda": {"epochs": 100, "topics": 25},
    "pv-dbow": {"epochs": 20},
    "pv-dbow with words": {"epochs": 20, "train_words": True},
    "pv-dm": {"epochs": 20},
    "pv-dm symmetric": {"epochs": 20, "context": "symmetric", "fixed_window": False},
    "pv-dm joined": {"epochs": 20, "combine": "concatenation", "window": 2, "dim": 20},
}
# Here the other words of a window give the topic away, which leaves the document little to learn. Chance is 0.1.
LEAST_SHARE = {"pv-dm symmetric": 0.55, "pv-dm joined": 0.22}
every_variant = pytest.mark.parametrize("variant", VARIANTS)
of_doc2vec = pytest.mark.parametrize("variant", [name for name in VARIANTS if name.startswith("pv-")])
with_epochs = pytest.mark.parametrize("variant", [name for name, own in VARIANTS.items() if "epochs" in own])


def begin(variant, stream, **settings):
    kind = MODELS[variant.split()[0]]
    return kind.train(stream, kind.settings_type(**VARIANTS[variant] | settings))


def dense(vectors):
    return vectors if isinstance(vectors, np.ndarray) else vectors.as_scipy().toarray()


def vectors_of(result):
    return dense(result.document_terms or result.document_vectors)


def infer(result, stream):
    return dense(finish(MODELS[result.kind].infer(result, stream)))


def share_in_own_topic(queries, vectors):
    """Document n has the topic n mod 10. No query may find the document of its own number."""
    cosines = unit(queries) @ unit(vectors).T - 3 * np.eye(len(queries), len(vectors))
    return (cosines.argmax(1) % 10 == np.arange(len(queries)) % 10).mean()


def test_every_document_model_is_tried():
    assert {name.split()[0] for name in VARIANTS} == {name for name, kind in MODELS.items() if kind.infer}


def test_each_goal_has_one_model():
    goals = sorted(kind.goal for kind in MODELS.values() if kind.goal)
    assert goals == ["Similar documents", "Similar words", "Topics"]


@every_variant
def test_known_and_new_documents_lie_with_their_topic(topics, documents_of, variant):
    stream = documents_of(topics, range(2000))
    result = finish(begin(variant, stream))
    vectors = vectors_of(result)
    assert result.has_documents and vectors.dtype == np.float32 and None not in astuple(result.settings)
    assert share_in_own_topic(vectors[:200], vectors) > LEAST_SHARE.get(variant, 0.95)
    assert share_in_own_topic(infer(result, documents_of(topics, range(2000, 2200))), vectors) > LEAST_SHARE.get(
        variant, 0.95
    )
    watched = finish(begin(variant, stream), lambda p: isinstance(p, TrainingProgress) and p.snapshot())
    assert np.array_equal(vectors, vectors_of(watched))


@every_variant
def test_a_document_is_inferred_alike_in_any_company_and_an_empty_one_is_zero(topics, documents_of, variant):
    result = finish(begin(variant, documents_of(topics, [None, *range(100), None, None, 100, None])))
    assert np.flatnonzero(~vectors_of(result).any(axis=1)).tolist() == [0, 101, 102, 104]
    alone = infer(result, documents_of(topics, [200]))
    together = infer(result, documents_of(topics, [None, 200, *range(900), None, 200, None]))
    assert alone.any() and np.array_equal(together[[1, -2]], np.vstack([alone, alone]))
    assert not together[[0, -3, -1]].any() and not infer(result, documents_of(topics, [None])).any()


@of_doc2vec
def test_an_inferred_document_finds_itself(stream_of, variant):
    rng = np.random.default_rng(0)
    stream = stream_of([" ".join(f"w{n}" for n in rng.choice(rng.integers(500, size=10), 40)) for _ in range(300)])
    result = finish(begin(variant, stream))
    assert ((infer(result, stream) @ unit(result.document_vectors).T).argmax(1) == np.arange(300)).mean() > 0.97


@every_variant
@pytest.mark.parametrize("lines", [["a b c", "", "lone"], ["가 나 " * 100, "다"]])
def test_tiny_and_odd_texts_train(stream_of, variant, lines):
    vectors = vectors_of(finish(begin(variant, stream_of(lines))))
    assert np.isfinite(vectors).all() and vectors.any(axis=1).tolist() == list(map(bool, lines))


@of_doc2vec
def test_documents_of_one_word_are_learned(stream_of, variant):
    vectors = unit(finish(begin(variant, stream_of(["good", "bad"] * 200))).document_vectors)
    assert (vectors[0] @ vectors[2::2].T).mean() > (vectors[0] @ vectors[1::2].T).mean() + 0.2


@with_epochs
@pytest.mark.parametrize("threads", [2, 5])
def test_any_number_of_threads_learns(topics, variant, threads):
    vectors = finish(begin(variant, topics, threads=threads)).document_vectors
    assert share_in_own_topic(vectors[:200], vectors) > LEAST_SHARE.get(variant, 0.95)


@with_epochs
def test_stopping_keeps_what_was_shown_and_can_infer(topics, documents_of, variant):
    work = begin(variant, topics, epochs=400)
    shown = next(p for p in work if isinstance(p, TrainingProgress) and len(p.curve) > 1).snapshot()
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    result = end.value.value
    assert result.history.stopped and 0 < len(result.history.epoch_losses) < 400
    assert np.array_equal(result.document_vectors, shown.document_vectors)
    assert infer(result, documents_of(topics, [0])).any()


@pytest.mark.parametrize("variant", ["pv-dbow", "pv-dm", "pv-dm joined"])
def test_a_rate_that_diverges_is_named(topics, variant):
    with pytest.raises(Diverged, match="learning rate 100 is too high"):
        finish(begin(variant, topics, learning_rate=100))


@pytest.mark.parametrize("name", ["lda", "pv-dm"])
def test_a_start_is_refused(topics, name):
    with pytest.raises(UserError, match="cannot start from other vectors"):
        finish(MODELS[name].train(topics, MODELS[name].settings_type(), finish(begin("lsa", topics))))
