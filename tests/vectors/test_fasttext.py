import json
import unicodedata

import numpy as np
import pytest
from gensim.models.fasttext import FastText, save_facebook_model

from explorer.cli import main
from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.vectors import is_vector_file, open_vectors

WORDS = ["한국", "한국어", "king", "kingdom", "a", unicodedata.normalize("NFD", "서울")]


@pytest.fixture
def saved(tmp_path):
    def saved(**options):
        peer = FastText([WORDS] * 3, vector_size=6, min_count=1, workers=1, **{"bucket": 50} | options)
        save_facebook_model(peer, str(tmp_path / "a.bin"))
        return tmp_path / "a.bin", peer.wv

    return saved


@pytest.mark.parametrize(("shortest", "longest"), [(3, 6), (1, 2), (2, 2)])
def test_known_and_unseen_words_agree_with_gensim(saved, shortest, longest):
    path, peer = saved(min_n=shortest, max_n=longest)
    model = finish(open_vectors([path]))
    assert is_vector_file(path)
    assert model.vocabulary.words == [unicodedata.normalize("NFC", word) for word in peer.index_to_key]
    np.testing.assert_allclose(model.word_vectors, peer.vectors, atol=1e-6)
    for word in "한국인", "kings", "é😀":
        np.testing.assert_allclose(model.subword_vector(word), peer[word], atol=1e-6)


def test_a_model_without_ngrams_knows_only_its_words(saved):
    path, peer = saved(max_n=0)
    model = finish(open_vectors([path]))
    np.testing.assert_array_equal(model.word_vectors, peer.vectors)
    assert model.subword_vector("kings") is None


def test_the_command_line_finds_the_neighbours_of_an_unseen_word(saved, capsys):
    path, peer = saved()
    assert main(["neighbors", str(path), "kings", "--top", "3", "--json"]) == 0
    scores = [found["score"] for found in json.loads(capsys.readouterr().out)]
    assert scores == pytest.approx([score for _, score in peer.most_similar("kings", topn=3)], abs=1e-5)


def test_a_project_keeps_the_ngrams(saved, tmp_path):
    path, peer = saved()
    finish(save_project(Project(models=(finish(open_vectors([path])),)), tmp_path / "a.embx"))
    model = finish(open_project(tmp_path / "a.embx")).models[0]
    np.testing.assert_allclose(model.subword_vector("kings"), peer["kings"], atol=1e-6)
    assert not is_vector_file(tmp_path / "a.embx")


def test_a_file_cut_before_the_end_of_its_vectors_is_refused(saved, write, refusal):
    content = saved()[0].read_bytes()
    for size in range(4, len(content) - 6 * 4 * len(WORDS) - 17, 13):
        assert "cut short" in refusal(write("b.bin", content[:size]))


def test_any_wrong_number_in_the_header_gives_sound_vectors_or_a_message(saved, write):
    content, refused = saved()[0].read_bytes(), 0
    for place in range(4, 92, 4):
        for number in -1, 0, 2**31 - 1:
            path = write("b.bin", content[:place] + np.int32(number).tobytes() + content[place + 4 :])
            try:
                assert np.isfinite(finish(open_vectors([path])).word_vectors).all()
            except UserError:
                refused += 1
    assert refused >= 12
