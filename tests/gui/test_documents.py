import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolTip

from explorer.maps.lasso import inside


def open_spaced(person, tmp_path, lines, model):
    (tmp_path / "example.txt").write_text("\n".join(lines), "utf-8")
    person.open(tmp_path / "example.txt")
    person.pick(person.dialog().analysis.fields["tokenizer"], "Spaces")
    person.answer("Open")
    person.settle()
    person.train_kind(model)


def shown_matrix(person):
    person.choose("Document-term matrix…")
    grid = person.dialog().grid
    rows = range(grid.model().rowCount())
    return {
        word: [grid.model().index(row, at).data() for row in rows] for at, word in enumerate(grid.matrix.column_names)
    }


@pytest.fixture
def mapped(labelled):
    labelled.click(labelled.page.map.controls.method.buttons["pca"])
    labelled.click(labelled.page.map.controls.subject.buttons["documents"])
    labelled.settle()
    labelled.until(lambda: labelled.page.map.view.is_still)
    return labelled


def test_the_window_shows_the_document_term_example(person, tmp_path):
    open_spaced(person, tmp_path, ["광복절 만세", "대한민국 만세 독립 만세", "애국 독립 만세"], "bow")
    shown = shown_matrix(person)
    assert (shown["만세"], shown["독립"]) == (["1", "2", "1"], ["0", "1", "1"])


def test_the_window_shows_the_tfidf_example(person, tmp_path):
    lines = ["대한민국 좋아요 대한민국 역사 좋아요", "공학 좋아요 나머진 관심 없어요", "저는 잘래요"]
    open_spaced(person, tmp_path, lines, "tfidf")
    shown = shown_matrix(person)
    assert (shown["대한민국"][0], shown["역사"][0]) == ("0.95424", "0.47712")
    assert shown["좋아요"] == ["0.35218", "0.17609", "0"]


def test_the_heat_map_shows_the_distance_example(person, tmp_path):
    open_spaced(person, tmp_path, ["컴퓨터 좋아", "컴퓨터 좋아 " * 3, "컴퓨터 싫어"], "bow")
    panel = person.page.documents
    for metric, expected in {"cosine": [1, 1, 0.5], "euclidean": [0, 8**0.5, 2**0.5]}.items():
        person.click(panel.measure.buttons[metric])
        person.click(panel.compare)
        person.settle()
        dialog = person.dialog()
        assert dialog.grid.table.cells(0)[1:] == pytest.approx(expected, abs=1e-6)
        person.click_cell(dialog.grid, 0, 2)
        assert [row.word for row in dialog.words.rows] == ["컴퓨터"]
        assert [lit.cursor.selectedText() for lit in dialog.readers[1].text.extraSelections()] == ["컴퓨터"]
        dialog.reject()


def test_copies_collapse_and_are_listed_as_duplicates(person):
    person.paste("\n".join(["red green blue sky"] * 3 + ["red apple pie", "deep blue sea"]))
    person.train_kind("tfidf")
    person.ask("green sky")
    assert person.page.documents.list.rows[0][::2] == (0, 3)
    person.choose("Near-duplicates…")
    assert [row.copies for row in person.dialog().list.rows] == [3]
    person.click_row(person.dialog().list, 0)
    assert person.dialog().numbers == [0, 1, 2]


def test_a_search_keeps_to_its_filter(labelled, rows):
    panel = labelled.page.documents
    labelled.choose("Documents")
    labelled.type(panel.text, "piano")
    labelled.click(panel.filter)
    labelled.settle()
    values = labelled.dialog().values
    for item in map(values.item, range(values.count())):
        item.setCheckState(Qt.CheckState.Checked if item.text().startswith("cities") else Qt.CheckState.Unchecked)
    labelled.settle()
    labelled.answer("Apply")
    labelled.settle()
    assert {rows[row.document][0] for row in panel.list.rows} == {"cities"}
    labelled.click(panel.unfilter)
    labelled.settle()
    assert "piano" in panel.list.documents.texts[panel.list.rows[0].document]


def test_the_map_is_coloured_by_label_column_or_cluster(mapped, rows):
    view, colour = mapped.page.map.view, mapped.page.map.controls.colour
    assert [view.scene.legend[group] for group in view.scene.groups[:900]] == [label for label, _ in rows]
    mapped.pick(colour, "Colour: rating")
    mapped.settle()
    assert (view.scene.is_ordered, len(view.scene.legend)) == (True, 10)
    mapped.pick(colour, "Colour: Cluster")
    mapped.settle()
    labels_in = [
        {rows[n][0] for n in np.flatnonzero(view.scene.groups[:900] == each)} for each in set(view.scene.groups)
    ]
    assert {len(labels) for labels in labels_in} == {1}


def test_a_point_shows_its_text_and_a_click_finds_its_like(mapped):
    view = mapped.page.map.view
    place = QPoint(*view.viewport.pixels(view.scene.points[:1])[0].round().astype(int).tolist())
    mapped.qtbot.mouseMove(view, place)
    mapped.until(lambda: view.hovered is not None)
    document = view.scene.documents[view.hovered]
    assert mapped.state.corpus.documents.texts[document] in QToolTip.text()
    mapped.click(view, place)
    mapped.settle()
    assert mapped.state.document_query == document == view.scene.documents[view.scene.cloud_size]
    assert mapped.page.documents.reader.keywords.text()


def test_a_lasso_lists_describes_and_exports_its_documents(mapped, rows, topics):
    view, panel = mapped.page.map.view, mapped.page.documents
    cities = [number for number, (label, _) in enumerate(rows) if label == "cities"]
    pixels = view.viewport.pixels(view.scene.points[cities]).astype(int)
    (left, top), (right, bottom) = (pixels.min(axis=0) - 9).tolist(), (pixels.max(axis=0) + 9).tolist()
    mapped.click(mapped.page.map.lasso)
    mapped.qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(left, top))
    for corner in (right, top), (right, bottom), (left, bottom):
        mapped.qtbot.mouseMove(view, QPoint(*corner))
    mapped.qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(left, bottom))
    mapped.settle()
    assert list(panel.list.rows) == cities
    assert set(mapped.state.selection.words) == set(topics["cities"])
    assert "seoul" in panel.message.text()
    panel.list.copy_wanted.emit()
    mapped.settle()
    assert [line.split("\t")[1] for line in QGuiApplication.clipboard().text().splitlines()[1:]] == ["cities"] * len(
        cities
    )


def test_a_lasso_holds_what_it_circles_even_twice():
    points = np.random.default_rng(0).uniform(-2, 2, (3000, 2))
    angles = np.linspace(0, 2.6 * np.pi, 2000)
    held = inside(points, np.column_stack([np.cos(angles), np.sin(angles)]))
    assert held.tolist() == np.flatnonzero(np.hypot(*points.T) < 1).tolist()


def test_a_project_reopens_on_its_map_of_documents(mapped, arrive, tmp_path, monkeypatch):
    mapped.click(mapped.page.map.controls.method.buttons["tsne"])
    mapped.pick(mapped.page.map.controls.colour, "Colour: rating")
    mapped.settle()
    mapped.choose("Save")
    mapped.name_file(tmp_path / "map.embx")
    mapped.settle()
    monkeypatch.setattr("explorer.maps.projection.tsne", None)
    later = arrive()
    later.open(tmp_path / "map.embx")
    assert np.array_equal(later.state.scene.points, mapped.state.scene.points)
    assert later.state.scene.is_ordered
