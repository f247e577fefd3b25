import json

import numpy as np
import pytest
from gensim.models import KeyedVectors

from explorer.core.work import finish
from explorer.storage.vectors import is_vector_file, open_vectors


def expectations(test_data):
    files = json.loads((test_data / "formats" / "expected.json").read_text("utf-8"))["files"]
    return [(test_data / "formats" / name, facts) for name, facts in files.items()]


def test_the_expected_values(test_data):
    for path, facts in expectations(test_data):
        model = finish(open_vectors([path]))
        words = model.vocabulary.words
        assert is_vector_file(path), path
        assert (*model.word_vectors.shape, words[0]) == (facts["words"], facts["dim"], facts["first_word"]), path
        np.testing.assert_allclose(model.word_vectors[0, :3], facts["first_vector"], 1e-5, err_msg=path.name)
        if "first_non_ascii_word" in facts:
            assert next(word for word in words if not word.isascii()) == facts["first_non_ascii_word"]
        for word, vector in facts.get("oov", {}).items():
            found = model.subword_vector(word)
            assert (found if vector is None else found[:3].tolist()) == pytest.approx(vector, abs=1e-6), path


def test_every_row_agrees_with_gensim(test_data, load):
    for path, facts in expectations(test_data):
        if facts["format"] not in ("fasttext-bin", "projector-tsv"):
            options = {"binary": facts["format"] == "word2vec-binary", "no_header": facts["format"] == "glove-text"}
            peer = KeyedVectors.load_word2vec_format(str(path), **options)
            assert load(path) == (peer.index_to_key, peer.vectors.tolist()), path


@pytest.mark.parametrize("name", ["crime-and-punishment", "toy-model"])
def test_every_word_of_a_bin_is_as_fasttext_wrote_it_in_the_vec(test_data, load, name):
    (words, vectors), written = (load(test_data / "formats" / (name + suffix)) for suffix in (".bin", ".vec"))
    assert words == written[0]
    np.testing.assert_allclose(vectors, written[1], 1e-4, 1e-7)


def test_no_corpus_is_taken_for_vectors(test_data, refusal):
    paths = [path for folder in ("corpora", "user_files", "eval/ko") for path in (test_data / folder).iterdir()]
    assert paths and not list(filter(is_vector_file, paths))
    assert all("holds no vectors" in refusal(path) for path in (test_data / "corpora").iterdir())
