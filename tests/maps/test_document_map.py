from dataclasses import replace

import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.maps.colourings import clusters, topic_colouring
from explorer.maps.document_map import DocumentMapProgress, follow_documents, map_documents
from explorer.maps.settings import MapSettings
from explorer.space.documents import embed_documents

WORDS = ["cat", "dog", "horse", "sheep"], ["apple", "pear", "plum", "grape"]


@pytest.fixture(scope="module")
def texts():
    """Even ones about animals, odd ones about fruit, and a last one with no word."""
    rng = np.random.default_rng(0)
    return [*(" ".join(rng.choice(WORDS[row % 2], 12)) for row in range(80)), "?!"]


@pytest.mark.parametrize("method", ["pca", "tsne"])
@pytest.mark.parametrize("name", ["tfidf", "skipgram", "pv-dbow"])
def test_a_text_lands_among_its_own_kind(fitted, texts, name, method):
    space, frames = finish(embed_documents(fitted(name, texts))), []
    drawn = finish(map_documents(space, MapSettings(method, 60)), frames.append)
    assert len(drawn.points) == len(set(drawn.documents)) == 60 and 80 not in drawn.documents
    point = drawn.positions(finish(space.vector_of_text("plum pear apple grape"))[None])
    assert (drawn.documents[np.linalg.norm(drawn.points - point, axis=1).argsort()[:10]] % 2).all()
    assert any(isinstance(frame, DocumentMapProgress) for frame in frames) == (method == "tsne")
    if method == "pca":
        own = drawn.positions(space.vector_of_document(drawn.documents[5])[None])[0]
        assert own == pytest.approx(drawn.points[5], abs=1e-3)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_few_documents_are_mapped_and_clustered(fitted, texts, count):
    space = finish(embed_documents(fitted("bow", texts[:count])))
    drawn = finish(map_documents(space, MapSettings()))
    assert np.isfinite([*drawn.points, *drawn.positions(space.vector_of_document(0))]).all()
    assert finish(clusters(space)).members.tolist() == [0] * count


def test_a_saved_layout_is_used_only_if_it_fits(fitted, texts):
    space, saved = finish(embed_documents(fitted("bow", texts))), np.ones((80, 2), np.float32)
    assert finish(map_documents(space, MapSettings(), saved)).points is saved
    assert len(finish(map_documents(space, MapSettings(words=9), saved)).points) == 9


def test_a_frame_is_turned_to_match_the_one_before(fitted, texts):
    model = fitted("lsa", texts, matrix="tfidf")
    first = follow_documents(model, 50, None)
    turned = replace(first, points=first.points[:, ::-1].copy())
    assert follow_documents(model, 50, turned).points == pytest.approx(turned.points, abs=1e-4)


@pytest.mark.parametrize("name", ["tfidf", "skipgram"])
def test_clusters_part_the_subjects_and_are_named_after_them(fitted, texts, name):
    found = finish(clusters(finish(embed_documents(fitted(name, texts)))))
    animals, fruit = found.members[:2]
    assert found.members.tolist() == [animals, fruit] * 40 + [-1]
    for cluster, words in zip((animals, fruit), WORDS, strict=True):
        assert set(found.names[cluster].removeprefix(f"{cluster + 1}. ").split(", ")) < set(words)


def test_topics_go_by_the_users_names_or_their_words(fitted, texts):
    found = topic_colouring(replace(fitted("lda", texts, topics=2), topic_names=("", "Mine")))
    assert found.members.tolist() in ([0, 1] * 40 + [-1], [1, 0] * 40 + [-1])
    assert set(found.names[0].removeprefix("1. ").split(", ")) < set(WORDS[found.members[0]])
    assert found.names[1] == "2. Mine"
    with pytest.raises(UserError, match="no topics"):
        topic_colouring(fitted("bow", texts))
