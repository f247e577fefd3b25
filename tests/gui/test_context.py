import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from explorer.encoders import extra
from explorer.encoders.catalogue import MINILM
from explorer.gui.context import flow, form
from tests.contextual import needs_extra, real
from tests.encoders.hub import NAME, serving
from tests.senses.reading import MONEY, RIVER, BagReader, sentences


def page_of(person):
    return person.window.page("context")


def shown(person):
    return person.session.part(flow.Context).shown


@pytest.fixture
def mapped(person, monkeypatch):
    """With a second model in the project, which stands in for one that reads."""
    person.paste("\n".join(sentences()))
    person.train_kind("cbow")
    static, reading = person.state.models
    for module in (flow, form):
        monkeypatch.setattr(module, "reader_of", lambda model: BagReader() if model.result is reading.result else None)
    person.go("context")
    person.pick(page_of(person).form.encoder.choice, "CBOW")
    person.type(page_of(person).form.word, "Bank")
    person.settle()
    assert shown(person).static.model is static
    return person


def test_senses_their_sentences_and_the_static_neighbours(mapped):
    picture, lists = page_of(mapped).picture, page_of(mapped).lists
    assert picture.title.text() == "“Bank” in 60 sentences"
    assert [row.size for row in lists.groups.rows] == [36, 24]
    assert {row.word for row in lists.static.words.rows} >= {*MONEY, *RIVER}

    mapped.click_row(lists.groups, 1)
    assert {row.sentence.document for row in lists.sentences.rows} == set(range(36, 60))
    assert picture.view.scene.groups.tolist() == [-1] * 36 + [1] * 24
    mapped.until(lambda: picture.view.is_still)
    place = QPoint(*picture.view.viewport.pixels(picture.view.scene.points)[3].round().astype(int).tolist())
    point = picture.view.point_at(place)  # or one whose label lies over it
    mapped.click(picture.view, place)
    assert lists.sentences.current.number == point < 36

    mapped.pick(lists.number, "3 senses")
    mapped.settle()
    assert len(lists.groups.rows) == len(picture.view.scene.legend) == 3
    assert len(lists.sentences.rows) == 60


def test_the_slider_moves_the_points_without_any_work(mapped):
    picture = page_of(mapped).picture
    layers, before = picture.layers, picture.view.scene
    assert (layers.title.text(), layers.regroup.isVisible()) == ("Layer 2 of 3", False)
    mapped.qtbot.keyClick(layers.slider, Qt.Key.Key_Left)
    mapped.until(lambda: picture.view.scene is not before)
    assert mapped.session.jobs.is_idle
    assert picture.view.scene.words is before.words
    assert np.array_equal(picture.view.scene.groups, before.groups)
    assert not np.allclose(picture.view.scene.points, before.points)
    mapped.click(layers.regroup)
    mapped.settle()
    assert shown(mapped).senses.layer == 1
    mapped.click(layers.play)
    assert layers.verdict.text() == "No context yet"
    mapped.until(lambda: layers.slider.value() == 1)


def test_typed_sentences_and_a_missing_word(mapped):
    page = page_of(mapped)
    mapped.pick(page.form.source, "Your own sentences")
    page.form.typed.setPlainText("<b>bank</b> loan\n\nbank mud\nno such word")
    mapped.type(page.form.word, "bank")
    mapped.settle()
    assert sorted(row.sentence.after for row in page.lists.sentences.rows) == [" mud", "</b> loan"]
    mapped.type(page.form.word, "zebra")
    mapped.settle()
    assert page.picture.hint.text() == "“zebra” never occurs in this corpus."
    assert not page.lists.isVisible()


def test_the_page_outlives_a_change_of_language_but_not_its_corpus(mapped):
    mapped.state.language = "ko"
    mapped.settle()
    assert page_of(mapped).picture.title.text() == "“Bank”의 용례 60개"
    mapped.session.corpora.remove(mapped.state.corpus)
    mapped.settle()
    assert (shown(mapped).use_map, shown(mapped).static) == (None, None)
    assert shown(mapped).question == flow.Question()


def test_a_renamed_reader_stays_chosen_and_a_removed_one_takes_its_map_along(mapped):
    mapped.session.training.rename(mapped.state.models[1], "Mine")
    mapped.settle()
    assert page_of(mapped).form.encoder.choice.currentText() == "Mine"
    assert "Mine, layer 2" in str(page_of(mapped).picture.view.scene.caption)
    mapped.session.training.remove(mapped.state.models[1])
    mapped.settle()
    assert page_of(mapped).form.encoder.choice.currentText() == "XLM-RoBERTa"
    assert page_of(mapped).picture.view.scene.cloud_size == 0


@needs_extra
def test_elmo_is_trained_from_the_page_and_then_reads(person):
    person.paste("\n".join(sentences()))
    person.go("context")
    page = page_of(person)
    person.click(page.form.train)
    person.until(lambda: page.picture.training.isVisible())
    person.settle()
    assert page.form.encoder.choice.currentText() == "ELMo"
    person.type(page.form.word, "bank")
    person.settle()
    assert page.picture.layers.title.text() == "Layer 2 of 2"
    assert page.picture.layers.bars.shares[0] is None


def test_without_the_extra_the_page_gives_the_command(person, monkeypatch):
    for module in (extra, form):
        monkeypatch.setattr(module, "is_installed", lambda: False)
    person.go("context")
    assert not page_of(person).form.start.isEnabled()
    person.click(page_of(person).form.encoder.missing.copy)
    assert "contextual" in QGuiApplication.clipboard().text()


def test_no_page_loads_the_extra():
    pages = "import explorer.cli, explorer.gui.application, explorer.gui.context.page, explorer.gui.predict.page"
    check = "import sys; sys.exit(bool({'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", f"{pages}; {check}"], check=False).returncode == 0


@needs_extra
def test_a_download_is_asked_for_and_can_be_cancelled(person, monkeypatch, tmp_path):
    def name_it():
        person.pick(choice.choice, "Another from Hugging Face…")
        person.qtbot.keyClicks(person.dialog().focusWidget(), NAME)
        person.answer("Use this model")
        asked = len(hub.requests)
        person.qtbot.wait(50)
        assert person.session.jobs.is_idle and len(hub.requests) == asked
        person.answer("Look it up")
        person.settle()
        person.answer("Download")

    files = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"weights"}
    with serving(files, monkeypatch, tmp_path) as hub:
        person.go("context")
        choice = page_of(person).form.encoder
        person.click(page_of(person).form.start)
        assert list(person.dialog().answers) == ["Download"]
        person.dialog().reject()
        assert hub.requests == []

        hub.fault = "stall"
        name_it()
        person.until(lambda: hub.has_stalled.is_set() and choice.activity.isVisible())
        person.until(lambda: choice.summary.text().startswith("Downloading small: 0 of 0 MB"))
        person.click(choice.activity.cancel)
        person.settle()
        assert (choice.choice.currentText(), person.notice) == ("XLM-RoBERTa", "")
        hub.fault = None
        name_it()
        person.settle()
        assert choice.choice.currentText() == "small"


@needs_extra
def test_the_demo_with_a_real_encoder(person):
    real(MINILM)
    person.go("context")
    page = page_of(person)
    person.pick(page.form.encoder.choice, "MiniLM")
    person.click(page.form.examples["bank"])
    person.settle()
    person.click(page.picture.colours.buttons["labels"])
    assert [(row.name, row.size) for row in page.lists.groups.rows] == [("for money", 20), ("of a river", 20)]
    shares = page.picture.layers.bars.shares
    assert shares[page.picture.layers.slider.value()] > shares[0] + 0.15
