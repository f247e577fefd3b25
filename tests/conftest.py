import os
from pathlib import Path

import pytest
from hypothesis import settings

from explorer.core.messages import set_language
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view
from explorer.models.registry import MODELS
from explorer.space.model import Model

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def analysis_cache(tmp_path_factory):
    os.environ["EXPLORER_ANALYSIS_CACHE"] = str(tmp_path_factory.mktemp("analyses"))


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(scope="session")
def test_data():
    folder = os.environ.get("EXPLORER_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("EXPLORER_TEST_DATA does not name the folder of test corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def fitted():
    """A model of these texts, split on spaces, with their other columns."""

    def train(name, texts, columns=None, cleaning=None, **settings):
        cells = {column: Texts.of(map(str, values)) for column, values in (columns or {}).items()}
        documents = Documents("test", Texts.of(text.strip() for text in texts), cells)
        corpus = Corpus(documents, finish(analyse(documents.texts, AnalysisSettings("spaces"))))
        view = finish(make_view(corpus, cleaning or Cleaning(min_count=1, stop_words=("?!",))))
        return Model(finish(MODELS[name].train(view, MODELS[name].settings_type(**settings))), view)

    return train
