"""From the vectors to the window, in one file and in this order, so that the encoder is loaded only once."""

import json
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from explorer.classifying import ClassifierProgress, ClassifierSettings, classify, tuning
from explorer.classifying.split import split_documents, with_fewer_training
from explorer.classifying.trial import PRETRAINED, TFIDF_BASELINE
from explorer.cli import main
from explorer.core.messages import Message, UserError
from explorer.core.work import StopEarly, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.filters import RowFilter
from explorer.encoders import extra, texts
from explorer.encoders.catalogue import MINILM
from explorer.encoders.finding import Encoder
from explorer.encoders.process import in_torch
from explorer.encoders.recipe import Recipe, recipe_of
from explorer.encoders.texts import TextEncoder
from explorer.gui.actions import encoders as actions
from explorer.models.encoder import ENCODER, EncoderSettings
from explorer.models.result import History, Result
from explorer.scoring.marking import mark_exam
from explorer.scoring.reading import read_exam
from explorer.space.documents import embed_documents
from explorer.space.model import Model, unit
from explorer.storage.project import Project, save_project
from tests.contextual import needs_extra, real

THINGS = {
    "animal": ["cat", "dog", "horse", "sheep", "lion", "rabbit"],
    "fruit": ["apple", "pear", "plum", "grape", "melon", "peach"],
    "tool": ["hammer", "drill", "wrench", "axe", "shovel", "screwdriver"],
}
FRAMES = ["I saw the {}", "Where is my {}?", "We bought a {}", "That {} is small", "She likes the {}"]
TEXTS, LABELS = zip(
    *((frame.format(thing), label) for label in THINGS for thing in THINGS[label] for frame in FRAMES), strict=True
)
LONG = "주가가 크게 떨어졌다. " * 22 + "고양이가 소파에서 잔다. " * 20
TUNING = ClassifierSettings("finetune", tuning_epochs=3)


@pytest.fixture(scope="module")
def encoder():
    real(MINILM)
    return finish(TextEncoder.load(MINILM, reads_whole=True))


@pytest.fixture(scope="module")
def model(encoder, fitted):
    return fitted("encoder", [*TEXTS, "a ripe banana"], {"label": [*LABELS, ""]})


@pytest.fixture
def saved(fitted, tmp_path):
    """A project as it might come from another computer. Its documents of one label lie together."""
    view = fitted("bow", TEXTS, {"label": LABELS}).view
    vectors = np.repeat(np.eye(3, 384), 30, axis=0) + np.random.default_rng(0).normal(0, 0.01, (90, 384))
    history = History.without_epochs(1.0)
    result = Result("encoder", EncoderSettings(), view.vocabulary, history, document_vectors=vectors.astype("f4"))
    model = Model(result, view)
    project = Project({view.corpus: view.cleaning}, (model,), corpus=view.corpus, model=model)
    finish(save_project(project, tmp_path / "p.embx"))
    return tmp_path / "p.embx"


def reference(encoder, text, limit=128):
    return finish(in_torch(Message(""), "tests.plain_encoder:states", encoder.encoder.folder, text, limit))


def assert_close(found, expected):
    """Within what bfloat16 allows."""
    assert np.linalg.norm(found - expected) < 0.04 * np.linalg.norm(expected)


def command(capsys, *arguments):
    status, (out, err) = main([*map(str, arguments), "--json"]), capsys.readouterr()
    return json.loads(out) if status == 0 else err


@needs_extra
def test_vectors_are_those_of_plain_transformers_whatever_comes_with_them(encoder):
    sample = ["배가 고프다", "Hi", "The ship left the harbour at dawn, with nobody aboard."]
    vectors = finish(encoder.encode([*sample, " \n", unicodedata.normalize("NFD", sample[0]), "Hi \udcff"]))
    for vector, text in zip(vectors, sample, strict=False):
        assert_close(vector, reference(encoder, text)[0].mean(axis=0))
    assert not vectors[3].any()
    assert_close(vectors[4], vectors[0])


@needs_extra
def test_a_long_text_is_read_whole_or_only_at_its_start(encoder, monkeypatch):
    pieces = reference(encoder, LONG.strip())
    means, sizes = [piece.mean(axis=0) for piece in pieces], [len(piece) - 2 for piece in pieces]
    assert len(pieces) > 1 and unit(means[0]) @ unit(means[-1]) < 0.5
    assert_close(finish(encoder.encode(["x", LONG]))[1], np.average(means, axis=0, weights=sizes))
    assert_close(finish(replace(encoder, reads_whole=False).encode([LONG]))[0], means[0])
    monkeypatch.setattr(texts, "LONGEST_PART", 120)
    monkeypatch.setattr(texts, "_CHARACTERS_AT_ONCE", 200)
    reports = []
    vectors = unit(finish(encoder.encode(["x", LONG, "y"]), reports.append))
    assert min(vectors[1] @ unit(means[0]), vectors[1] @ unit(means[-1])) > 0.5
    fractions = [each.fraction for each in reports]
    assert fractions == sorted(fractions) and fractions[0] == 0 and 0.5 < fractions[-1] < 1


@needs_extra
def test_every_pooling_and_the_recipes_other_steps(encoder):
    poolings = "cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean", "lasttoken"
    (tokens,) = reference(encoder, "a cat sleeps")
    weighted = np.average(tokens, axis=0, weights=np.arange(len(tokens)) + 1)
    expected = tokens[0], tokens.max(0), tokens.mean(0), tokens.sum(0) / len(tokens) ** 0.5, weighted, tokens[-1]
    every = replace(encoder, recipe=Recipe(poolings, lowers_case=True), width=6 * 384)
    found = finish(every.encode(["A CAT sleeps", "and this longer text has it padded at its end"]))[0]
    for part, vector in zip(found.reshape(6, -1), expected, strict=True):
        assert_close(part, vector)
    short = replace(encoder, recipe=Recipe(normalises=True, limit=4), reads_whole=False)
    assert_close(finish(short.encode(["a cat sleeps"]))[0], unit(reference(encoder, "a cat")[0].mean(0)))


def test_the_recipe_follows_the_models_files(tmp_path):
    def recipe(steps, pooling):
        modules = [{"type": f"sentence_transformers.models.{step}", "path": step} for step in steps]
        (tmp_path / "modules.json").write_text(json.dumps(modules))
        (tmp_path / "Pooling" / "config.json").write_text(pooling)
        return recipe_of(Encoder("mine", tmp_path))

    assert recipe_of(Encoder("mine", tmp_path)) == Recipe(("mean",), False, False, None)
    (tmp_path / "Pooling").mkdir()
    (tmp_path / "sentence_bert_config.json").write_text('{"max_seq_length": 75, "do_lower_case": true}')
    flags = '{"pooling_mode_mean_tokens": true, "pooling_mode_cls_token": true, "pooling_mode_max_tokens": false}'
    assert recipe(["Transformer", "Pooling", "Normalize"], flags) == Recipe(("cls", "mean"), True, True, 75)
    assert recipe(["Pooling"], '{"pooling_mode": "lasttoken"}') == Recipe(("lasttoken",), False, True, 75)
    with pytest.raises(UserError, match=r"not supported \(Dense\)"):
        recipe(["Pooling", "Dense"], flags)
    with pytest.raises(UserError, match="damaged"):
        recipe(["Pooling"], "[1")


@needs_extra
def test_it_reads_raw_texts_and_follows_the_filters(encoder, fitted):
    rows = ["the cat", "stock prices fell", "not", "the cat", "a kitten"]
    cleaning = Cleaning(stop_words=("not", "the"), filters=(RowFilter("keep", ("y",)),))
    space = finish(embed_documents(fitted("encoder", rows, {"keep": "yyyyn"}, cleaning)))
    assert space.is_blank.tolist() == [False, False, False, False, True]
    assert_close(space.vectors[0], reference(encoder, "the cat")[0].mean(axis=0))
    found = space.nearest(finish(space.vector_of_text("고양이")), 9, "cosine")
    assert (found[0].document, found[0].copies, len(found)) == (0, 2, 3)
    narrower = replace(space.model.result, document_vectors=space.vectors[:, :8])
    with pytest.raises(UserError, match="no longer the encoder"):
        finish(finish(embed_documents(Model(narrower, space.view))).vector_of_text("cat"))


@needs_extra
def test_stopping_cancels_the_encoding(model):
    work = ENCODER.train(model.view, EncoderSettings())
    next(each for each in work if "Encoding" in str(each.stage))
    next(work)
    with pytest.raises(StopEarly):
        work.throw(StopEarly())


@needs_extra
def test_sentence_pairs_are_scored_on_words_that_the_corpus_lacks(model, tmp_path):
    pairs = [
        "비가 많이 온다\t폭우가 내린다\t5",
        "비가 많이 온다\t날씨가 흐리다\t3",
        "비가 많이 온다\t그는 수학을 가르친다\t0",
    ]
    (tmp_path / "pairs.tsv").write_text("\n".join(pairs), "utf-8")
    marks = finish(mark_exam(model, finish(read_exam(tmp_path / "pairs.tsv"))))
    assert marks.is_answered.all() and (np.diff(marks.values) < 0).all()


@needs_extra
def test_fine_tuning_learns_what_pretraining_missed_and_leaves_the_encoder_as_it_was(encoder, model):
    before, reports = finish(encoder.encode(["a goat"])), []
    verdict = finish(classify(model, "label", TUNING), reports.append)
    frozen = finish(classify(model, "label", ClassifierSettings()))
    assert verdict.baselines[PRETRAINED] == (frozen.accuracy, frozen.macro_f1)
    assert (verdict.split.is_held_out == frozen.split.is_held_out).all()
    assert verdict.accuracy > 0.9 and verdict.labels[verdict.predicted[-1]] == "fruit" and verdict.predicted.min() == 0
    assert verdict.curve[0, 0] == 0 and verdict.curve[-1, 0] == 3 and verdict.curve[-1, 1] < verdict.curve[0, 1] / 2
    assert len({len(each.curve) for each in reports if isinstance(each, ClassifierProgress)}) > 5
    chances = finish(verdict.classify_text("염소"))
    assert verdict.labels[chances.argmax()] == verdict.labels[finish(frozen.classify_text("염소")).argmax()] == "animal"
    assert np.array_equal(finish(encoder.encode(["a goat"])), before)

    validating = np.flatnonzero(verdict.split.is_validation)
    chances = finish(verdict.classifier.probabilities([TEXTS[row] for row in validating]))
    loss = -np.log(chances[np.arange(len(chances)), verdict.split.truth[validating]]).mean()
    assert loss == pytest.approx(verdict.curve[:, 2].min(), rel=0.1) and loss < 0.8 * verdict.curve[0, 2]


@needs_extra
def test_nothing_of_the_held_out_rows_reaches_training(model, monkeypatch):
    courses, settings = [], replace(TUNING, training_rows=30, tuning_epochs=1)

    def recording(*arguments, **options):
        courses.append(arguments[-1])
        return in_torch(*arguments, **options)

    monkeypatch.setattr(tuning, "in_torch", recording)
    verdict = finish(classify(model, "label", settings))
    split, vectors = verdict.split, model.result.document_vectors.copy()
    assert {*courses[0].texts} == {TEXTS[row] for row in np.flatnonzero(split.is_training)}
    assert "same 30 of the 72 training rows" in str(verdict.notes[0])
    assert (verdict.predicted[:-1] >= 0).tolist() == (split.is_training | split.is_held_out)[:-1].tolist()
    vectors[~split.is_training] *= -1
    again = finish(classify(Model(replace(model.result, document_vectors=vectors), model.view), "label", settings))
    assert np.array_equal(again.curve, verdict.curve) and np.array_equal(again.predicted, verdict.predicted)
    assert again.baselines[PRETRAINED] < verdict.baselines[PRETRAINED]


@needs_extra
def test_a_ruinous_rate_keeps_the_pretrained_layers(model):
    verdict = finish(classify(model, "label", replace(TUNING, tuning_rate=0.1, tuning_epochs=1, tuned_layers=3)))
    assert "pretrained layers were kept" in str(verdict.notes[-1]) and verdict.accuracy > 0.9


@needs_extra
def test_more_rows_than_the_memory_holds_are_refused(model, monkeypatch):
    memory = tuning.psutil.virtual_memory()._replace(available=100_000)
    monkeypatch.setattr(tuning.psutil, "virtual_memory", lambda: memory)
    with pytest.raises(UserError, match="Lower the training rows"):
        finish(classify(model, "label", TUNING))


def test_fewer_training_rows_keep_every_label_and_the_same_held_out_rows(fitted):
    labels = ["a"] * 500 + ["b"] * 250 + ["c"] * 2
    whole = finish(split_documents(fitted("bow", map(str, range(752)), {"label": labels}).view, "label", 0.2, 1))
    part = with_fewer_training(whole, 60, 1)
    assert np.bincount(part.truth[part.is_training]).tolist() == [40, 20, 1]
    assert np.bincount(part.truth[part.is_validation]).tolist() == [4, 2]
    assert part.is_held_out is whole.is_held_out and whole.is_training[part.is_training].all()
    assert with_fewer_training(whole, 601, 1) is whole


@needs_extra
def test_the_command_line(encoder, tmp_path, capsys):
    table, project = tmp_path / "rows.csv", tmp_path / "p.embx"
    table.write_text("\n".join(["text,label", *map(",".join, zip(TEXTS[::2], LABELS[::2], strict=True))]))
    train = "train", table, "--out", project
    assert "has no --encoder" in command(capsys, *train, "--encoder", MINILM)
    assert "Add --download" in command(capsys, *train, "--model", "encoder", "--encoder", "nobody/nothing")
    assert command(capsys, *train, "--model", "encoder")["settings"]["encoder"] == MINILM
    assert "horse" in command(capsys, "similar", project, "a pony")[0]["text"]
    tuned = command(capsys, "classify", project, "--method", "finetune", "--tuning-epochs", 1)
    assert (
        tuned["trained_on"] == 36 and tuned["accuracy"] > 0.7 and {PRETRAINED, TFIDF_BASELINE} < {*tuned["baselines"]}
    )
    command(capsys, *train, "--model", "tfidf")
    assert "needs a sentence encoder" in command(capsys, "classify", project, "--method", "finetune")


@needs_extra
def test_in_the_window_from_the_model_list_to_fine_tuning(encoder, person, tmp_path):
    (tmp_path / "rows.csv").write_text("\n".join(["text,label", *map(",".join, zip(TEXTS, LABELS, strict=True))]))
    person.open(tmp_path / "rows.csv")
    person.answer("Open")
    person.settle()
    assert not person.page.form.encoder.isVisible()
    person.go("classify")
    page = person.window.page("classify")
    person.pick(page.settings.fields["method"], "Fine-tuning")
    assert "needs a sentence encoder" in page.needs_encoder.text() and not page.start.isEnabled()

    person.train_kind("encoder")
    assert person.page.form.encoder.choice.currentText() == "MiniLM"
    assert len(person.page.map.view.scene.documents) == 90
    person.type(person.page.documents.text, "토끼")
    person.settle()
    assert "rabbit" in TEXTS[person.state.document_reply.found[0].document]

    person.go("classify")
    person.click(page.settings.more)
    person.type(page.settings.fields["tuning_epochs"], "1")
    person.settle()
    assert [row.word for row in page.scores.list.rows][1] == PRETRAINED and page.scores.plot.isVisible()
    person.type(page.settings.fields["training_rows"], "30")
    person.settle()
    assert "same 30 of the 72" in page.message.text() and len(page.scores.list.rows) == 4  # without the first test


def test_without_the_extra_a_project_opens_and_only_new_text_needs_it(saved, person, monkeypatch, capsys):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    assert command(capsys, "classify", saved, "--label-column", "label")["accuracy"] == 1
    assert extra.install_command() in command(capsys, "similar", saved, "cat")
    person.open(saved)
    person.session.documents.find_similar(40)
    person.settle()
    assert {LABELS[each.document] for each in person.state.document_reply.found[:29]} == {"fruit"}
    assert person.page.map.view.scene.cloud_size == 90 and person.notice == ""
    person.type(person.page.documents.text, "cat")
    person.settle()
    assert extra.install_command() in person.page.documents.message.text()
    person.train_kind("encoder")
    assert extra.install_command() in person.notice and len(person.state.models) == 1


@needs_extra
def test_a_download_is_asked_for_first(saved, person, monkeypatch):
    for module in (texts, actions):
        monkeypatch.setattr(module, "find", lambda _: None)
    monkeypatch.setattr(actions, "download", lambda _: pytest.fail("nobody agreed"))
    person.open(saved)
    person.session.documents.find_similar("cat")
    person.settle()
    assert "MiniLM, which is not on this computer" in person.page.documents.message.text()
    person.click(person.page.documents.download)
    assert "Download" in person.dialog().answers
    person.dialog().reject()
    person.train_kind("encoder")
    assert "Download" in person.dialog().answers and person.state.run is None
