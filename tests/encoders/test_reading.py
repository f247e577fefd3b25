import json
import shutil

import numpy as np
import pytest

from explorer.core.messages import Message, UserError
from explorer.core.work import finish
from explorer.encoders.finding import find
from explorer.encoders.process import in_torch
from explorer.encoders.reader import EncoderReader, Place
from tests.contextual import needs_extra

pytestmark = needs_extra
CLOSE = {"atol": 0.1}  # where the processor computes in bfloat16; the states' own spread is 1


def tiny(function, *arguments):
    return finish(in_torch(Message("Testing"), f"tests.encoders.tiny:{function}", *arguments))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("tiny")
    tiny("save", made)
    return made


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def read(folder, *texts, word="bank"):
    places = [Place(text, text.index(word), text.index(word) + len(word)) for text in texts]
    return finish(EncoderReader(find(str(folder))).read(places))


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_states_are_those_of_transformers_in_the_order_given(folder):
    texts = ["the money in the bank by the river", "bank", "the river bank"]
    reading = read(folder, *texts)
    assert (reading.vectors.shape, reading.best_layer, reading.shortened) == ((4, 3, 8), 2, 0)
    for number, (text, token) in enumerate(zip(texts, (5, 1, 3), strict=True)):
        np.testing.assert_allclose(reading.vectors[:, number], tiny("states", folder, text)[:, token], **CLOSE)


def test_a_word_gets_the_same_pieces_without_its_space(folder):
    assert np.array_equal(read(folder, "riverbank").vectors, read(folder, "river bank").vectors)


def test_a_word_of_several_pieces_gets_their_mean(folder):
    expected = tiny("states", folder, "the banks")[:, 2:4].mean(axis=1)
    np.testing.assert_allclose(read(folder, "the banks", word="banks").vectors[:, 0], expected, **CLOSE)


@pytest.mark.parametrize(("before", "after", "kept"), [(40, 40, 6), (0, 40, 0), (40, 0, 13), (40, 2, 11)])
def test_a_long_sentence_is_read_around_the_word(folder, before, after, kept):
    reading = read(folder, "river " * before + "bank" + " money" * after)
    expected = tiny("states", folder, "river " * kept + "bank" + " money" * (13 - kept))[:, kept + 1]
    np.testing.assert_allclose(reading.vectors[:, 0], expected, **CLOSE)
    assert reading.shortened == 1


def test_a_models_own_code_is_never_run(copy):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w')")
    edit_config(copy, model_type="own", auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"})
    with pytest.raises(UserError, match="code of its own"):
        read(copy, "bank")
    assert not (copy / "ran").exists()


def test_damaged_weights(copy):
    (copy / "model.safetensors").write_bytes((copy / "model.safetensors").read_bytes()[:-100])
    with pytest.raises(UserError, match="Cannot load the model"):
        read(copy, "bank")


def test_no_layer_is_left_random(copy):
    edit_config(copy, num_hidden_layers=4)
    with pytest.raises(UserError, match="weights of copy are missing"):
        read(copy, "bank")


@pytest.mark.parametrize(("head", "task"), [("masked", "fill blanks"), ("causal", "continue text")])
def test_a_missing_head_is_named(folder, head, task):
    with pytest.raises(UserError, match=task):
        tiny("load", find(str(folder)), head)
