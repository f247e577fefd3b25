"""ELMo: trained in PyTorch, and used without it."""

import json
import subprocess
import sys

import numpy as np
import pytest

from explorer.cli import main
from explorer.core.messages import Message, UserError
from explorer.core.work import StopEarly, finish
from explorer.encoders import extra
from explorer.encoders.process import in_torch
from explorer.encoders.reader import Place
from explorer.models.elmo import ELMO, ElmoSettings
from explorer.models.language import EDGE, line_contexts
from explorer.models.result import TrainingProgress
from explorer.senses.trained import reader_of
from explorer.space.model import unit
from explorer.storage.project import open_project
from tests.contextual import needs_extra

LINE = [EDGE, 4, 2, 1, 4, 3, EDGE]
COMPANY = {"river": ["water", "fish", "mud", "boat", "reed"], "money": ["loan", "cash", "debt", "fee", "coin"]}


def sentences(count, seed):
    """Only the words around it tell one bank from the other."""
    rng = np.random.default_rng(seed)
    return ["{} {} the bank of {} {}".format(*rng.choice(words, 4)) for words in [*COMPANY.values()] * (count // 2)]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elmo")
    (folder / "text.txt").write_text("\n".join(sentences(600, 0)))
    flags = f"--model elmo --epochs 40 --dropout 0 --out {folder / 'p.embx'}"
    assert main(["train", str(folder / "text.txt"), *flags.split()]) == 0
    return folder / "p.embx"


@pytest.fixture(scope="module")
def model(path):
    return finish(open_project(path)).models[0]


@needs_extra
def test_the_loss_falls_and_it_predicts_new_text(model):
    history = model.result.history
    assert len(history.epoch_losses) == 40 and history.epoch_losses[-1] < 0.6 * history.epoch_losses[0]
    assert (10 * 5**3) ** (1 / 8) * 0.98 < history.held_out.perplexity < 3  # from the least that is possible
    assert model.language_model.next_chances(line_contexts([], 24)[-1]).sum() == pytest.approx(1)


@needs_extra
def test_the_upper_layer_parts_senses_that_the_lowest_cannot(model):
    texts = sentences(40, 1)
    reading = finish(reader_of(model).read([Place(text, text.index("bank"), text.index("bank") + 4) for text in texts]))
    assert reading.vectors.shape == (3, 40, 64)
    assert (reading.vectors[0] == np.tile(model.word_vectors[model.vocabulary.index["bank"]], 2)).all()
    top = unit(reading.vectors[-1] - reading.vectors[-1].mean(axis=0))
    assert ((top @ top.T - 3 * np.eye(40)).argmax(axis=1) % 2 == np.arange(40) % 2).all()


@needs_extra
def test_unknown_words_and_long_sentences_are_read(model):
    long = "fish " * 200 + "bank"
    reading = finish(reader_of(model).read([Place("a zebra", 2, 7), Place("?!", 0, 1), Place(long, 1000, 1004)]))
    assert np.isfinite(reading.vectors).all() and reading.shortened == 1
    assert (reading.vectors[0, 0] == reading.vectors[0, 1]).all() and (
        reading.vectors[0, 0] != reading.vectors[0, 2]
    ).any()


@needs_extra
def test_its_project_opens_and_answers_without_pytorch(path):
    code = "import sys; sys.modules['torch'] = None; from explorer.cli import main; sys.exit(main(sys.argv[1:]))"
    asked = [sys.executable, "-c", code, "predict", path, "_ cash the bank of debt fee", "--top", "5", "--json"]
    found = json.loads(subprocess.run(asked, capture_output=True, check=True).stdout)
    assert {each["word"] for each in found["candidates"]} == set(COMPANY["money"])


@needs_extra
def test_it_trains_further_shows_snapshots_and_stops(model):
    work = ELMO.train(model.view, ElmoSettings(epochs=5000), model.result)
    first = next(each for each in work if isinstance(each, TrainingProgress)).snapshot()
    assert first.vocabulary is model.vocabulary and np.array_equal(first.word_vectors, model.word_vectors)
    next(each for each in work if isinstance(each, TrainingProgress) and len(each.curve))
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
        while True:
            next(work)
    assert end.value.value.history.stopped and end.value.value.history.held_out.perplexity < 4


@needs_extra
def test_numpy_gives_the_chances_that_pytorch_trains():
    losses, network = finish(in_torch(Message("Training"), "tests.models.test_elmo:pytorch_losses"))
    line = LINE[1:-1]
    forwards = network.chances(line_contexts(line, network.width), np.array(LINE[1:]))
    contexts = line_contexts(line[::-1], network.width)[::-1]
    backwards = [network.next_chances(each, "backwards")[symbol] for each, symbol in zip(contexts, LINE, strict=False)]
    assert -np.log([forwards, backwards]) == pytest.approx(losses, abs=1e-4)


def pytorch_losses():
    import torch

    from explorer.models.elmo_training import TwoWay

    module = TwoWay(np.full(5, 0.2), 6, 0.0).requires_grad_(False)
    for weights in module.parameters():
        weights.normal_()
    return module(torch.tensor(LINE)[:, None], torch.arange(5), torch.zeros(5))[..., 0].numpy(), module.network()


def test_without_the_extra_training_names_the_command(stream_of, monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    with pytest.raises(UserError, match="contextual"):
        finish(ELMO.train(stream_of(["a b"]), ElmoSettings()))
