from dataclasses import fields, is_dataclass

import numpy as np
import pytest

from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.documents import Documents
from explorer.corpus.filters import RowFilter
from explorer.corpus.view import make_view
from explorer.maps.relations import Relations
from explorer.maps.settings import MapSettings
from explorer.maps.sight import Bookmark, Sight
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.replay import Replay
from explorer.storage.analysis_cache import corpus_of
from explorer.storage.project import Project
from tests.kinds import WITH_VECTORS

REVIEWS = [
    ("구름베개는 배송 속도가 빠르다", "좋음", "5"),
    ("배송 속도가 정말 느리다\n베개는 좋다", "나쁨", "2"),
    ("택배 속도 최고, 구름베개 최고", "좋음", "5"),
    ("잠이 잘 온다. 구름베개가 좋다", "좋음", "4"),
    ("광고 글입니다", "광고", "1"),
]


@pytest.fixture(scope="session")
def cleaning():
    filters = RowFilter("평가", ("좋음", "나쁨")), RowFilter("별점", low="2")
    return Cleaning(stop_words=("정말",), synonyms=(("배송", "택배"),), phrases=True, filters=filters)


@pytest.fixture(scope="session")
def project(cleaning):
    """Every kind of model, over a corpus with every kind of cleaning."""
    texts, labels, stars = map(Texts.of, zip(*REVIEWS, strict=True))
    documents = Documents("후기", texts, {"평가": labels, "별점": stars}, ("본문",), "평가", skipped={"empty": 2})
    corpus = finish(corpus_of(documents, AnalysisSettings(user_words=("구름베개",))))
    view = finish(make_view(corpus, cleaning))
    models = []
    for kind in (MODELS[name] for name in [*WITH_VECTORS, "ngram"]):
        small = {name: 4 for name in ("dim", "epochs") if hasattr(kind.settings_type, name)}
        models.append(Model(finish(kind.train(view, kind.settings_type(**small))), view))
    layout = np.arange(8, dtype=np.float32).reshape(4, 2)
    settings = MapSettings("pca", 4, across=3, only_words=("배송",), only_documents=(0, 2))
    sight = Sight("배송", "relations", settings, "class", Relations("heat", words="배송, 포장"), ("배송",), "mul", 1)
    frames = np.arange(-12, 12, dtype=np.int8).reshape(2, 3, 4)
    return Project(
        {corpus: cleaning},
        tuple(models),
        {models[0]: layout},
        corpus,
        models[0],
        sight,
        replays={models[0].result: Replay(np.array([0.0, 4.0]), frames, models[0].vocabulary)},
        bookmarks=(
            Bookmark("첫 장", models[1].result, sight, (0.5, -0.25, 3.0)),
            Bookmark("b", models[0].result, Sight()),
        ),
    )


@pytest.fixture(scope="session")
def plain():
    """Anything in a project, as values that compare."""

    def convert(value):
        if is_dataclass(value):
            return {field.name: convert(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, dict):
            return [(convert(key), convert(each)) for key, each in value.items()]
        if isinstance(value, tuple | list):
            return [convert(each) for each in value]
        return (value.dtype, value.tolist()) if isinstance(value, np.ndarray) else value

    return convert
