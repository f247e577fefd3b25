"""fixtures/version-1.embx is conftest's `project`, as release 0.1.0 saved it. It stands for people's old files: never
make it again."""

from pathlib import Path

import pytest

from explorer.core.work import finish
from explorer.corpus.concordance import Occurrences
from explorer.space.query import look_up
from explorer.storage.project import open_project


@pytest.fixture(scope="module")
def old():
    return finish(open_project(Path(__file__).parent / "fixtures" / "version-1.embx"))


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
