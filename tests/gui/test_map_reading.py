"""Selecting, isolating and colouring on the map, the views of relations, and the way back through queries."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPlainTextEdit

LEFT = Qt.MouseButton.LeftButton


def on_map(person):
    scene = person.page.map.view.scene
    return {scene.word(point) for point in range(scene.cloud_size)}


def at_rest(person):
    view = person.page.map.view
    person.settle()
    person.until(lambda: view.is_still)
    return view


def place_of(view, word):
    point = max(point for point in range(len(view.scene.points)) if view.scene.word(point) == word)
    return QPoint(*view.viewport.pixels(view.scene.points)[point].round().astype(int).tolist())


def test_a_lasso_isolates_its_words_and_there_is_a_way_back(trained, topics):
    panel, view, everything = trained.page.map, at_rest(trained), on_map(trained)
    places = np.array([place_of(view, word).toTuple() for word in topics["music"]])
    (left, top), (right, bottom) = (places.min(axis=0) - 4).tolist(), (places.max(axis=0) + 4).tolist()
    trained.qtbot.mousePress(view, LEFT, Qt.KeyboardModifier.ShiftModifier, QPoint(left, top))
    for corner in ((right, top), (right, bottom), (left, bottom)):
        trained.qtbot.mouseMove(view, QPoint(*corner))
    trained.qtbot.mouseRelease(view, LEFT, pos=QPoint(left, bottom))
    trained.settle()
    assert panel.selection.count.text() == "6 words"
    trained.click(panel.selection.isolate)
    trained.settle()
    assert on_map(trained) == set(topics["music"])
    assert not panel.selection.isVisible()
    trained.click(panel.way_back.button)
    trained.settle()
    assert on_map(trained) == everything


def test_a_typed_list_is_mapped_and_its_unknown_words_are_named(trained):
    trained.pick(trained.page.map.controls.count, "A list of words…")
    trained.dialog().findChild(QPlainTextEdit).setPlainText("Cat, piano\nrome\tunicorn")
    trained.answer("Map them")
    trained.settle()
    assert on_map(trained) == {"cat", "piano", "rome"}
    assert "unicorn" in trained.notice


def test_components_are_chosen_with_their_variance(trained):
    panel = trained.page.map
    trained.click(panel.controls.method.buttons["pca"])
    trained.settle()
    before, across = trained.state.word_map, panel.components.choices["across"]
    trained.pick(across, f"→ PC2 · {before.variances[1]:.1%}")
    trained.settle()
    assert np.allclose(trained.state.word_map.points, before.points[:, ::-1])
    assert sum(before.variances[:2]) > 0.9  # Three topics span a plane.


def test_similarity_colours_the_words_near_the_query(trained, topics):
    trained.ask("cat")
    trained.pick(trained.page.map.controls.colour, "Similarity")
    trained.settle()
    scene = trained.page.map.view.scene
    assert {"cat"} < {scene.word(point) for point in np.flatnonzero(scene.groups >= 0)} <= set(topics["animals"])
    assert scene.legend


def test_back_and_forward_through_queries(trained):
    bar = trained.page.map.bar
    for word in ("cat", "piano", "rome"):
        trained.ask(word)
    for button, word in ((bar.back, "piano"), (bar.back, "cat"), (bar.forward, "piano")):
        trained.click(button)
        trained.settle()
        assert bar.field.text() == trained.page.neighbours.heading.text() == word
    trained.ask("dog")
    assert not bar.forward.isEnabled()


def test_the_four_views_of_relations(trained, topics):
    panel = trained.page.map
    fields, lenses = panel.relations.fields, panel.controls.lens.buttons
    trained.click(panel.controls.subject.buttons["relations"])
    trained.settle()
    assert "formula for each axis" in panel.hint.text()
    trained.type(fields["across"], "cat - piano")
    trained.type(fields["up"], "rome")
    view = at_rest(trained)
    assert place_of(view, "dog").x() > place_of(view, "paris").x() > place_of(view, "cello").x()
    assert place_of(view, "paris").y() < place_of(view, "dog").y()

    trained.click(lenses["pairs"])
    trained.type(fields["pairs"], "cat piano, dog cello, cow harp, drum goat, cat unicorn")
    trained.settle()
    assert len(view.scene.arrows) == 3
    assert "drum → goat" in panel.relations.note.text() and "unicorn" in panel.relations.note.text()

    trained.click(lenses["heat"])
    trained.type(fields["words"], "cat dog harp cow")
    trained.settle()
    assert panel.heat.isVisible() and panel.heat.odd_one.text() == "harp"

    trained.click(lenses["graph"])
    trained.ask("cat")
    first = {mark.word for mark in at_rest(trained).scene.marks}
    stranger = min(first - set(topics["animals"]))
    trained.click(view, place_of(view, stranger))
    (kin,) = (words for words in topics.values() if stranger in words)
    assert {mark.word for mark in at_rest(trained).scene.marks} >= {*first, *kin}
    trained.click(view, place_of(view, stranger))
    assert {mark.word for mark in at_rest(trained).scene.marks} == first


def test_documents_can_be_isolated(labelled):
    panel = labelled.page.map
    labelled.click(panel.controls.subject.buttons["documents"])
    labelled.settle()
    panel.view.lassoed.emit(np.arange(10, 60))
    labelled.settle()
    labelled.click(panel.selection.isolate)
    labelled.settle()
    assert panel.view.scene.documents.tolist() == list(range(10, 60))
