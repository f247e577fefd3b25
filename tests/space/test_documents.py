from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.models.registry import MODELS
from explorer.space import pooling
from explorer.space.documents import embed_documents


@pytest.fixture
def space(view_of, random_model, monkeypatch):
    """The last of its 61 documents has no word that the model knows."""
    monkeypatch.setattr(pooling, "_WORDS_AT_ONCE", 50)
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n % 40}" for n in rng.zipf(1.3, rng.integers(5, 20))) for _ in range(60)]
    view = view_of([*texts, "unheard of"], min_count=2)
    return finish(embed_documents(random_model(view.vocabulary, view)))


def test_a_document_is_the_weighted_mean_of_its_centred_unit_vectors(space):
    vocabulary, vectors = space.model.vocabulary, space.model.word_vectors
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    weights = 1e-3 / (1e-3 + vocabulary.counts / vocabulary.counts.sum())
    for document, text in enumerate(list(space.view.corpus.documents.texts)[:-1]):
        rows = [vocabulary.index[word] for word in text.split() if word in vocabulary.index]
        expected = np.average(units[rows] - units.mean(0), axis=0, weights=weights[rows])
        assert space.vector_of_document(document) == pytest.approx(expected, abs=1e-5)
        assert finish(space.vector_of_text(text.upper())) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_the_nearest_are_scikit_learns(space, metric):
    distances = pairwise_distances(space.vectors[[7]], space.vectors[:-1], metric)[0]
    order = distances.argsort()
    found = space.nearest(space.vector_of_document(7), 100, metric)
    assert [similar.document for similar in found] == order.tolist()
    scores = 1 - distances if metric == "cosine" else distances
    assert [similar.score for similar in found] == pytest.approx(scores[order], abs=1e-5)
    assert space.nearest(space.vector_of_document(7), 3, metric, leave_out=7) == found[1:4]


def test_what_has_no_vector_is_explained(space):
    with pytest.raises(UserError, match="none of the words"):
        space.vector_of_document(60)
    with pytest.raises(UserError, match="none of the words"):
        finish(space.vector_of_text("zebra!"))
    with pytest.raises(UserError, match="without their text"):
        finish(embed_documents(replace(space.model, view=None)))


@pytest.mark.parametrize(("name", "settings"), [*((name, {}) for name in MODELS), ("swivel", {"top_words": 6})])
def test_every_model_finds_documents_of_the_same_topic(trained, name, settings):
    space = finish(embed_documents(trained(name, **settings)))
    found = space.nearest(finish(space.vector_of_text("apple, cherry, plum and grape")), 50, "cosine")
    assert [similar.document % 2 for similar in found] == [1] * 50
