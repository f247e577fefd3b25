import numpy as np
import pytest

from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import History, Result
from explorer.scoring.reading import read_exam
from explorer.space.model import IMPORTED, Model


@pytest.fixture
def exam_of(tmp_path):
    def read(text, name="test.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return finish(read_exam(tmp_path / name))

    return read


@pytest.fixture(scope="session")
def imported():
    def model(words, vectors):
        vocabulary = Vocabulary(list(words), np.zeros(len(words), np.int64))
        vectors = np.asarray(vectors, np.float32)
        return Model(Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), vectors), None)

    return model
