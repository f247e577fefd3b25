from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QPushButton

from explorer.figures.scene import Camera
from explorer.figures.theme import THEMES


def test_completion_by_keys(trained):
    search = trained.page.map.search
    trained.type(search, "cat - dog + pi", enter=False)
    trained.until(search.completions.isVisible)
    trained.qtbot.keyClick(search, Qt.Key.Key_Down)
    trained.qtbot.keyClick(search, Qt.Key.Key_Return)
    assert trained.state.query == "cat - dog + piano"


@pytest.mark.parametrize(("word", "reason"), [("zebra", "too rare"), ("pianno", "never occurs")])
def test_an_unknown_word_gets_its_reason(trained, word, reason):
    trained.ask(word)
    assert reason in trained.page.neighbours.prompt.text.text()


def test_a_suggestion_mends_the_formula(trained):
    trained.ask("cat - dog + pianno")
    chips = [chip for chip in trained.page.neighbours.prompt.findChildren(QPushButton) if chip.isVisible()]
    trained.click(chips[0])
    trained.settle()
    assert trained.page.map.search.text() == "cat - dog + piano"
    assert trained.page.tabs.currentWidget() is trained.page.analogy


def test_the_analogy_form_makes_a_formula(trained):
    trained.choose("Analogy")
    for field, word in zip(trained.page.analogy.fields, ("cat", "dog", "paris"), strict=True):
        trained.type(field, word)
    trained.settle()
    assert trained.page.map.search.text() == "dog - cat + paris"
    assert len(trained.page.analogy.diagram.scene.arrows) == 2


def test_a_neighbour_and_a_sentence_lead_on(trained):
    panel = trained.page.neighbours
    trained.ask("Piano")
    nearest = panel.words.rows[0].word
    trained.click_row(panel.words, 0)
    trained.settle()
    assert panel.heading.text() == trained.page.map.search.text() == nearest
    document = panel.sentences.rows[1].document
    trained.click_row(panel.sentences, 1)
    trained.answer("Find similar documents")
    trained.settle()
    assert trained.state.document_query == document
    assert document not in [row.document for row in trained.page.documents.list.rows]


def test_documents_rank_by_either_measure(trained):
    panel = trained.page.documents
    trained.choose("Documents")
    assert len(panel.list.rows) == 901
    trained.type(panel.text, "cat horse")
    trained.settle()
    assert np.all(np.diff([row.score for row in panel.list.rows]) <= 0)
    trained.click(panel.measure.buttons["euclidean"])
    trained.settle()
    assert np.all(np.diff([row.score for row in panel.list.rows]) >= 0)
    trained.type(panel.text, "nothing known")
    trained.settle()
    assert "none of the words" in panel.message.text()


def test_the_map_hovers_clicks_zooms_and_pans(trained):
    view = trained.page.map.view
    trained.until(lambda: view.is_still)
    label = view.labels[0]
    place = QRectF(*label.box).center().toPoint()
    trained.qtbot.mouseMove(view, place)
    trained.until(lambda: view.hovered == label.point)
    trained.click(view, place)
    trained.settle()
    assert trained.page.neighbours.heading.text() == view.scene.marks[0].word == label.text

    trained.until(lambda: view.is_still)
    point = view.scene.points[:1]
    under_pointer = QPointF(*view.viewport.pixels(point)[0].tolist())
    no_button, no_key, no_phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(under_pointer, under_pointer, QPoint(), QPoint(0, 360), no_button, no_key, no_phase, False)
    QApplication.sendEvent(view, wheel)
    assert view.camera.zoom > 1.5
    assert view.viewport.pixels(point)[0] == pytest.approx(under_pointer.toTuple(), abs=0.5)
    trained.qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(300, 200))
    trained.qtbot.mouseMove(view, QPoint(310, 220))
    trained.qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(310, 220))
    assert view.viewport.pixels(point)[0] == pytest.approx((under_pointer + QPointF(10, 20)).toTuple(), abs=0.5)
    trained.qtbot.keyClick(view, Qt.Key.Key_0)
    assert view.camera == Camera()


def test_cancelling_tsne_falls_back_to_pca(trained):
    chance = np.random.default_rng(0)
    lines = (" ".join(f"w{number}" for number in line) for line in chance.integers(5000, size=(5000, 20)))
    trained.paste("\n".join(lines), settle=False)
    state, activity = trained.state, trained.window.header.activity
    trained.until(lambda: state.word_map and state.word_map.is_moving and not state.word_map.is_linear)
    trained.session.jobs["map"].pause(True)
    trained.until(activity.isVisible)
    trained.click(activity.cancel)
    trained.settle()
    assert state.word_map.is_linear
    assert trained.page.map.controls.method.buttons["pca"].isChecked()


def test_figures_are_saved_with_their_words_as_text(trained, tmp_path):
    (tmp_path / "odd.vec").write_text("3 2\n<b>& 1 0\nup 0 1\ndown 0 -1\n")
    trained.open(tmp_path / "odd.vec")
    for name in ("map.svg", "map.png", "map.pdf"):
        trained.choose("Save the figure…")
        trained.name_file(tmp_path / name)
        trained.settle()
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()}
    assert "<b>&" in texts
    assert QImage(str(tmp_path / "map.png")).size() == trained.page.map.view.size() * 2
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")


def test_a_list_is_copied_as_a_table(trained):
    trained.ask("piano")
    words = trained.page.neighbours.words
    words.setFocus()
    trained.qtbot.keyClick(words, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    trained.settle()
    header, first, *rest = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    assert (header, first[0], len(rest)) == (["Word", "Cosine"], words.rows[0].word, 16)


def test_language_and_theme_change_in_mid_training_and_are_remembered(trained, arrive):
    trained.ask("piano")
    trained.start_long_training()
    trained.choose("Dark")
    trained.choose("한국어")
    assert trained.page.form.train.text() == "학습"
    assert trained.page.neighbours.heading.text() == "piano"
    assert trained.page.map.view.grab().toImage().pixelColor(1, 1).name() == THEMES["dark"].canvas
    trained.click(trained.page.strip.stop)
    trained.settle()
    later = arrive().state
    assert (later.language, later.theme) == ("ko", "dark")


def test_words_pasted_outside_the_box_are_a_query_and_unknown_ones_are_named(trained):
    QGuiApplication.clipboard().setText("piano and harp")
    trained.choose("Paste")
    trained.settle()
    assert len(trained.state.corpora) == 1
    assert trained.page.neighbours.heading.text() == "piano harp"
    assert "Left out as unknown: and" in trained.page.neighbours.facts.text()
