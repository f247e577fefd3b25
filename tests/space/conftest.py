import numpy as np
import pytest

from explorer.core.settings import Settings
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view
from explorer.models.registry import MODELS
from explorer.models.result import History, Result
from explorer.space.model import IMPORTED, Model


@pytest.fixture(scope="session")
def view_of():
    def make(texts, min_count=1):
        documents = Documents("test", Texts.of(texts))
        corpus = Corpus(documents, finish(analyse(documents.texts, AnalysisSettings())))
        return finish(make_view(corpus, Cleaning(min_count=min_count)))

    return make


@pytest.fixture(scope="session")
def random_model():
    """Random input and output vectors of many lengths, for a vocabulary."""

    def make(vocabulary, view=None):
        rng = np.random.default_rng(0)
        matrices = np.float32(rng.normal(0.2, 1, (2, len(vocabulary), 12)) * rng.uniform(0.1, 5, (len(vocabulary), 1)))
        return Model(Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), *matrices), view)

    return make


@pytest.fixture(scope="session")
def trained(view_of):
    """A model of 200 documents: the even ones about animals, the odd ones about fruit."""
    rng, topics = (
        np.random.default_rng(0),
        (["rabbit", "donkey", "horse", "sheep"], ["apple", "cherry", "plum", "grape"]),
    )
    view = view_of([" ".join(rng.choice(topics[row % 2], 8)) for row in range(200)])
    return lambda name, **settings: Model(
        finish(MODELS[name].train(view, MODELS[name].settings_type(**settings))), view
    )
