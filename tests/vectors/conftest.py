import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.storage.vectors import open_vectors


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def load():
    def load(*paths):
        model = finish(open_vectors(paths))
        assert model.word_vectors.dtype == "float32" and model.word_vectors.flags.c_contiguous
        return model.vocabulary.words, model.word_vectors.tolist()

    return load


@pytest.fixture
def refusal():
    def refusal(*paths):
        with pytest.raises(UserError) as error:
            finish(open_vectors(paths))
        return str(error.value)

    return refusal
