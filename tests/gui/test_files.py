import csv
import os

import numpy as np
import pytest
from gensim.models import KeyedVectors
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QPushButton


@pytest.fixture
def table(tmp_path, rows):
    path = tmp_path / "reviews.csv"
    with path.open("w", encoding="cp949", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerows(
            [["번호", "분류", "내용"], *([number, *row] for number, row in enumerate(rows)), [900, "music", ""]]
        )
    return path


def press(person, text):
    (found,) = (each for each in person.window.findChildren(QPushButton) if each.text() == text and each.isVisible())
    person.click(found)
    person.settle()


def test_a_dropped_table_needs_one_click(person, table, rows):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(table))])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    person.window.dropEvent(QDropEvent(QPointF(400, 300), Qt.DropAction.CopyAction, data, buttons, keys))
    person.settle()
    dialog = person.dialog()
    assert dialog.table.item(0, 0).text() == rows[0][1]
    assert dialog.table.item(0, 1).text() == rows[0][1].replace(" ", " · ")
    assert [dialog.choices[name].currentText() for name in ("label_column", "separator")] == ["분류", "Semicolon"]
    person.answer("Open")
    person.settle()
    assert list(person.state.model.corpus.documents.texts) == [text for _, text in rows]
    assert "900 documents · 1 skipped" in person.page.corpus.facts.text()


def test_the_dialog_joins_text_columns(person, table, rows):
    person.open(table)
    person.dialog().columns.item(1).setCheckState(Qt.CheckState.Checked)
    person.settle()
    person.answer("Open")
    person.settle()
    assert person.state.corpus.documents.texts[0] == "\n".join(rows[0])


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (bytes(range(256)) * 40, "not a text file")])
def test_a_file_without_text_gets_its_cause_and_models_stay(trained, tmp_path, content, cause):
    models = trained.state.models
    (tmp_path / "bad.txt").write_bytes(content)
    trained.open(tmp_path / "bad.txt")
    dialog = trained.dialog()
    assert "bad.txt" in dialog.message.text()
    assert cause in dialog.message.text()
    assert not dialog.ok.isEnabled()
    dialog.reject()
    assert trained.state.models is models


def test_exported_vectors_open_again_without_their_text(trained, tmp_path):
    (model,) = trained.state.models
    trained.choose("Export word vectors…")
    trained.name_file(tmp_path / "vectors.bin", "word2vec binary")
    trained.settle()
    assert np.array_equal(
        KeyedVectors.load_word2vec_format(tmp_path / "vectors.bin", binary=True).vectors, model.word_vectors
    )
    trained.ask("piano")
    expected = trained.page.neighbours.words.rows
    trained.open(tmp_path / "vectors.bin")
    trained.ask("piano")
    assert trained.state.model.view is None
    assert trained.page.neighbours.words.rows == expected
    assert "without their text" in trained.page.documents.message.text()


def test_a_damaged_project_is_refused_and_the_work_stays(trained, tmp_path):
    path = tmp_path / "work.embx"
    trained.choose("Save")
    trained.name_file(path)
    trained.settle()
    assert not trained.window.isWindowModified()
    os.truncate(path, path.stat().st_size // 2)
    models = trained.state.models
    trained.open(path)
    assert "damaged" in trained.notice
    assert trained.state.models is models


def test_a_recent_project_opens_from_the_first_screen(trained, arrive, tmp_path):
    trained.click(trained.page.map.controls.method.buttons["pca"])
    trained.choose("Save")
    trained.name_file(tmp_path / "my work v1.2")
    trained.settle()
    later = arrive()
    press(later, "my work v1.2")
    assert later.state.path == tmp_path / "my work v1.2.embx"
    assert np.allclose(later.state.word_map.points, trained.state.word_map.points)


def test_models_are_recovered_after_a_crash_but_not_from_a_living_window(trained, arrive):
    assert arrive().session.recovery.abandoned() == []
    trained.session.recovery._lock.unlock()  # as when its process dies
    later = arrive()
    press(later, "Recover")
    assert np.array_equal(later.state.model.word_vectors, trained.state.model.word_vectors)
    assert later.window.isWindowModified()
