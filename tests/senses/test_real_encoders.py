import json

import numpy as np
import pytest

from benchmarks.senses import score
from explorer.cli import main
from explorer.encoders.catalogue import BERT, GPT, KNOWN, MINILM, XLMR
from explorer.encoders.reader import EncoderReader
from explorer.senses import demo
from tests.contextual import needs_extra, real

pytestmark = needs_extra


@pytest.mark.parametrize(
    ("name", "words", "least"),
    [(XLMR, demo.WORDS, 0.79), (MINILM, demo.WORDS, 0.55), (BERT, demo.WORDS, 0.6), (GPT, ["bank"], 0.8)],
)
def test_a_sentence_lies_next_to_one_of_its_own_sense(name, words, least):
    encoder = real(name)
    hits, counts, layers = zip(*(score(EncoderReader(encoder), word, "test") for word in words), strict=True)
    shares = np.sum(hits, axis=0) / sum(counts)
    assert shares[layers[0]] >= least
    assert shares[layers[0]] > shares[0] + 0.1
    assert (encoder.folder / "model.safetensors").stat().st_size == pytest.approx(KNOWN[name].size, rel=0.03)


def test_the_command(tmp_path, capsys):
    real(XLMR)
    belly = ["배가 아파서 약을 먹었다.", "밥을 많이 먹어 배가 부르다.", "하루 종일 굶어서 배가 고프다."]
    times = ["값이 두 배로 올랐다.", "속도가 세 배 빠르다.", "인구가 10배 늘었다."]
    lines = [line for pair in zip(belly, times, strict=True) for line in pair]
    (tmp_path / "text.txt").write_text("\n".join(["그 배우는 유명하다.", *lines]), "utf-8")
    assert main(["senses", "배", str(tmp_path / "text.txt"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [each["text"] for each in found] == lines
    assert [each["sense"] for each in found] in ([0, 1] * 3, [1, 0] * 3)
    assert np.shape([each["vector"] for each in found]) == (6, 768)


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--encoder", "someone/small"], "--download"),
        (["--most", "5001"], "5,000 at most"),
        (["--senses", "9"], "invalid choice"),
        (["--encoder", GPT, "--layer", "7"], "layers 0 to 6"),
    ],
)
def test_refusals(flags, problem, capsys):
    if GPT in flags:
        real(GPT)
    assert main(["senses", "bank", "sample:homonyms", "--tokenizer", "words", *flags]) == 2
    assert problem in capsys.readouterr().err
