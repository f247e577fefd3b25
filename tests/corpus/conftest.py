import pytest

from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view


@pytest.fixture(scope="session")
def corpus_from():
    def make(texts, tokenizer="auto", user_words=(), **columns):
        documents = Documents("test", Texts.of(texts), {name: Texts.of(cells) for name, cells in columns.items()})
        return Corpus(documents, finish(analyse(documents.texts, AnalysisSettings(tokenizer, user_words))))

    return make


@pytest.fixture(scope="session")
def words_by_document():
    def read(corpus, **cleaning):
        view = finish(make_view(corpus, Cleaning(**{"min_count": 1} | cleaning)))
        words = [view.vocabulary.words[row] for row in view.ids]
        return [words[start:end] for start, end in zip(view.document_bounds, view.document_bounds[1:], strict=False)]

    return read
