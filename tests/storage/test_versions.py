"""The fixtures are conftest's `project` as each release saved it. They stand for people's files: never remake them."""

from pathlib import Path

import pytest

from explorer.core.work import finish
from explorer.corpus.concordance import Occurrences
from explorer.space.documents import embed_documents
from explorer.space.query import look_up
from explorer.storage.project import open_project


def opened(name):
    return finish(open_project(Path(__file__).parent / "fixtures" / f"{name}.embx"))


@pytest.fixture(scope="module")
def old():
    return opened("version-1")


def test_the_corpus_and_its_cleaning(old, cleaning):
    view = old.model.view
    assert (old.corpora[old.corpus], old.sight.query, old.sight.map_settings.method) == (cleaning, "배송", "pca")
    assert (old.corpus.documents.texts[4], old.corpus.documents.label(4)) == ("광고 글입니다", "광고")
    assert view.vocabulary.words[:3] == ["구름베개", "배송 속도", "좋다"]
    assert [view.part_of_speech(row) for row in range(3)] == ["user", "phrase", "adjective"]
    assert view.included.tolist() == [True, True, True, True, False]
    assert Occurrences(view, 1)[2] == (2, "", "택배 속도", " 최고, 구름베개 최고")
    assert finish(look_up("택배 속도가", old.model)).rows == [1]


def test_the_models(old):
    cosines = {model.result.kind: model.cosines(model.unit_vectors([0])[0])[1] for model in old.models}
    expected = {"skipgram": 0.7283, "cbow": 0.7204, "fasttext": -0.1052, "glove": 0.6809, "swivel": 0.1559}
    assert cosines == pytest.approx(expected | {"ppmi": 0.3585, "lsa": 0.5648}, abs=1e-4)
    assert old.models[2].result.history.epoch_losses == pytest.approx((3.6678, 3.9386, 3.8820, 3.7858), abs=1e-4)
    assert old.layouts[old.model].tolist() == [[0, 1], [2, 3], [4, 5], [6, 7]]


@pytest.mark.parametrize(("name", "models"), [("version-1-documents", 12), ("version-2", 14)])
def test_document_models_still_find_a_document_by_its_text(name, models):
    project = opened(name)
    (tfidf,) = (model for model in project.models if model.result.kind == "tfidf")
    space = finish(embed_documents(tfidf))
    found = space.nearest(finish(space.vector_of_text(project.corpus.documents.texts[2])), 1, "cosine")
    assert len(project.models) == models
    assert (found[0].document, found[0].score) == (2, pytest.approx(1, abs=1e-5))


def test_the_view_of_version_1_becomes_a_sight():
    project = opened("version-1-documents")
    assert (project.model.result.kind, project.sight.subject, project.sight.colour_by) == (
        "lda",
        "documents",
        "column:평가",
    )


def test_the_replay_and_bookmarks_of_version_2():
    project = opened("version-2")
    first, second = project.bookmarks
    assert (first.name, first.result.kind, first.camera, second.camera) == ("첫 장", "cbow", (0.5, -0.25, 3), None)
    assert (first.sight.relations.words, first.sight.map_settings.only_words) == ("배송, 포장", ("배송",))
    assert project.replays[project.model.result].frames.ravel().tolist() == list(range(-12, 12))
