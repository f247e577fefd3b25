from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.space import pooling
from explorer.space.documents import Similar, embed_documents
from tests.kinds import WITH_VECTORS


@pytest.fixture
def space(view_of, random_model, monkeypatch):
    """The last of its 61 documents has no word that the model knows."""
    monkeypatch.setattr(pooling, "_WORDS_AT_ONCE", 50)
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n % 40}" for n in rng.zipf(1.3, rng.integers(5, 20))) for _ in range(60)]
    view = view_of([*texts, "unheard of"], min_count=2)
    return finish(embed_documents(random_model(view.vocabulary, view)))


@pytest.mark.parametrize("way", ["idf", "sif"])
def test_a_document_is_the_weighted_mean_of_its_centred_unit_vectors(space, way):
    space = finish(embed_documents(space.model, way))
    vocabulary, vectors, texts = space.model.vocabulary, space.model.word_vectors, space.view.corpus.documents.texts
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    weights = {
        "idf": np.log([62 / sum(word in text.split() for text in texts) for word in vocabulary.words]),
        "sif": 1e-3 / (1e-3 + vocabulary.counts / vocabulary.counts.sum()),
    }[way]
    centre = np.average(units[space.view.ids], axis=0, weights=weights[space.view.ids])
    for document, text in enumerate(list(texts)[:-1]):
        rows = [vocabulary.index[word] for word in text.split() if word in vocabulary.index]
        expected = np.average(units[rows] - centre, axis=0, weights=weights[rows])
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


@pytest.mark.parametrize(("name", "settings"), [*((name, {}) for name in WITH_VECTORS), ("swivel", {"top_words": 6})])
def test_every_model_finds_documents_of_the_same_topic(trained, name, settings):
    space = finish(embed_documents(trained(name, **settings)))
    found = space.nearest(finish(space.vector_of_text("apple, cherry, plum and grape")), 50, "cosine")
    assert [similar.document % 2 for similar in found] == [1] * 50


def test_the_worked_example_of_distance_against_angle(fitted):
    space = finish(embed_documents(fitted("bow", ["컴퓨터 좋아", "컴퓨터 좋아 " * 3, "컴퓨터 싫어"])))
    first = space.vector_of_document(0)
    assert space.nearest(first, 5, "euclidean", 0) == [Similar(2, 2**0.5), Similar(1, 8**0.5)]
    assert space.nearest(first, 5, "cosine", 0) == [(1, pytest.approx(1), 1), (2, pytest.approx(0.5), 1)]
    assert space.is_sparse


@pytest.mark.parametrize(("name", "settings"), [("bow", {}), ("tfidf", {}), ("lsa", {"matrix": "tfidf"})])
def test_a_pasted_text_gets_its_documents_vector(trained, name, settings):
    space = finish(embed_documents(trained(name, **settings)))
    vector = finish(space.vector_of_text(space.view.corpus.documents.texts[3] + " zebra"))
    assert vector == pytest.approx(space.vector_of_document(3), abs=1e-4)


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("name", WITH_VECTORS)
def test_a_document_with_no_known_word_is_never_found(fitted, name, metric):
    space = finish(embed_documents(fitted(name, ["red fox runs far", "?!", "blue fox sleeps", "red hen runs"])))
    assert space.is_blank.tolist() == [False, True, False, False]
    assert sorted(each.document for each in space.nearest(space.vector_of_document(0), 9, metric)) == [0, 2, 3]


def test_identical_texts_are_found_once_and_counted_among_those_allowed(fitted):
    space = finish(embed_documents(fitted("bow", ["a b", "a c d", "a b", "a b", "a c d", "a e f g"])))

    def found(**how):
        return [(each.document, each.copies) for each in space.nearest(space.vector_of_document(0), 3, "cosine", **how)]

    assert found() == [(0, 3), (1, 2), (5, 1)]
    assert found(leave_out=0) == [(2, 2), (1, 2), (5, 1)]
    among = np.array([False, False, False, True, True, False])
    assert found(among=among) == [(3, 1), (4, 1)]
    assert found(among=among, leave_out=3) == [(4, 1)]
    assert among.sum() == 2
    assert space.nearest(space.vector_of_document(0), 3, "euclidean", among=np.zeros(6, bool)) == []


def test_a_text_whose_words_weigh_nothing_has_no_cosine(fitted):
    space = finish(embed_documents(fitted("tfidf", ["the cat", "the dog dog"])))
    vector = finish(space.vector_of_text("the"))
    with pytest.raises(UserError, match="weigh nothing"):
        space.nearest(vector, 2, "cosine")
    assert [each.score for each in space.nearest(vector, 2, "euclidean")] == pytest.approx(np.log10([2, 4]))


def test_the_plain_mean_is_that_of_the_vectors_as_they_are(space):
    ids = space.view.ids[: space.view.document_bounds[1]]
    plain = finish(embed_documents(space.model, "mean"))
    assert plain.vectors[0] == pytest.approx(space.model.word_vectors[ids].mean(axis=0), abs=1e-5)
