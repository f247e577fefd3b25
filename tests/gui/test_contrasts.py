import shlex

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QTabWidget

from explorer.cli import main
from explorer.core.work import finish
from explorer.gui.contrast.across_tab import AcrossTab
from explorer.gui.contrast.pair_flow import Pairs
from explorer.gui.contrast.pair_tab import PairTab
from explorer.gui.contrast.repeating import offer_repeating
from explorer.gui.contrast.seeds_flow import Seeds
from explorer.gui.contrast.seeds_tab import SeedsTab
from explorer.gui.panels.activity import Activity
from explorer.storage.project import open_project


def open_tab(person, title, kind):
    person.go("compare")
    bar = person.window.page("compare").findChild(QTabWidget).tabBar()
    person.click(bar, bar.tabRect([bar.tabText(at) for at in range(bar.count())].index(title)).center())
    person.settle()
    return person.window.findChild(kind)


def words(rows):
    return [row.word for row in rows.rows]


def copy(person, label):
    menu = QMenu(person.window)
    offer_repeating(menu, person.window, person.session, person.state.model)
    menu.popup(person.window.pos())
    person.choose(label)
    person.settle()


@pytest.fixture
def two_years(person, rows, tmp_path):
    """In the second year, cat and piano have changed places."""
    swapped = {"cat": "piano", "piano": "cat"}
    lines = [
        f"{' '.join(swapped.get(word, word) if number % 2 else word for word in text.split())},"
        f"{2023 + number % 2}-0{number % 9 + 1}-15"
        for number, (_, text) in enumerate(rows)
    ]
    (tmp_path / "years.csv").write_text("\n".join(["text,date", *lines]))
    person.open(tmp_path / "years.csv")
    person.answer("Open")
    person.settle()
    return person


def test_one_query_in_every_model(trained, topics):
    person = trained
    person.train_kind("ppmi")
    person.train_kind("tfidf")
    tab = open_tab(person, "Neighbours by model", AcrossTab)
    person.type(tab.search, "cat")
    person.settle()
    assert [set(words(each)[:5]) for each in tab.lists] == [set(topics["animals"][1:])] * 2
    assert {row.lists for row in tab.lists[0].rows} == {2}
    word = words(tab.lists[1])[0]
    person.click_row(tab.lists[1], 0)
    person.settle()
    assert (tab.search.text(), person.state.page, "cat" in words(tab.lists[0])) == (word, "compare", True)
    person.session.training.remove(person.state.models[0])
    person.settle()
    assert len(tab.lists) == 1
    person.type(tab.search, "caat")
    person.settle()
    assert "never occurs" in tab.hint.text.text()


def test_one_year_against_another(two_years, topics):
    person = two_years
    tab = open_tab(person, "Side by side", PairTab)
    left, right = tab.sides
    person.click(tab.form.start)
    person.settle()
    assert (left.title.text(), right.title.text()) == ("date: 2023", "date: 2024")
    assert set(words(tab.changed)[:2]) == {"cat", "piano"}
    person.type(tab.search, "cat")
    person.settle()
    assert set(words(left.neighbours)[:5]) == set(topics["animals"][1:])
    assert set(words(right.neighbours)[:5]) == set(topics["music"][1:])
    assert ("dog" in left.company.text(), "harp" in right.company.text()) == (True, True)
    assert [side.sentences.rows[0].document % 2 for side in tab.sides] == [0, 1]
    left.map.zoom(3, QPointF(40, 40))
    assert right.map.camera == left.map.camera
    assert right.map.viewport.extent == left.map.viewport.extent

    tab.changed.setFocus()
    tab.changed.select(0)
    person.qtbot.keyClick(tab.changed, Qt.Key.Key_Down)
    person.settle()
    assert [side.map.scene.marks[0].word for side in tab.sides] == [words(tab.changed)[1]] * 2
    assert right.map.camera.zoom == left.map.camera.zoom == 3
    person.click(tab.keep)
    assert [model.name for model in person.state.models[1:]] == ["date: 2023", "date: 2024"]
    assert not tab.keep.isVisible()

    person.state.language = "ko"
    person.settle()
    tab = open_tab(person, "나란히 보기", PairTab)
    assert set(words(tab.changed)[:2]) == {"cat", "piano"}
    person.session.corpora.remove(person.state.corpus)
    person.settle()
    assert person.session.part(Pairs).own.pairing is None


def test_two_models_and_two_corpora_follow_the_project(trained, rows):
    person = trained
    tab = open_tab(person, "Side by side", PairTab)
    assert (tab.form.start.isEnabled(), "second model" in tab.hint.text.text()) == (False, True)
    person.paste("\n".join(text.replace("cat", "?").replace("rome", "cat").replace("?", "rome") for _, text in rows))
    person.go("compare")
    for mode in ("corpora", "models"):
        person.click(tab.form.mode.buttons[mode])
        person.click(tab.form.start)
        person.settle()
        assert set(words(tab.changed)[:2]) == {"cat", "rome"}
        assert tab.keep.isVisible() == (mode == "corpora")
    person.session.training.rename(person.state.models[0], "Before")
    person.settle()
    assert tab.sides[0].title.text().startswith("Before")
    person.session.training.remove(person.state.models[0])
    person.settle()
    assert (tab.hint.isVisible(), tab.changed.isVisible()) == (True, False)


def test_neighbours_over_seeds(trained, topics):
    person = trained
    tab = open_tab(person, "Real or noise", SeedsTab)
    person.pick(tab.runs, "3")
    person.click(tab.start)
    person.type(tab.search, "cat")
    person.settle()
    assert {row.word: row.figure for row in tab.own_words.rows[:5]} == dict.fromkeys(topics["animals"][1:], "3 / 3")
    assert list(tab.ranks.matrix.column_names) == ["Seed 1", "Seed 2", "Seed 3", "Seed 4"]
    assert len(person.state.models) == 1

    person.pick(tab.runs, "20")
    person.click(tab.start)
    tab.findChild(Activity).cancel.click()
    person.settle()
    assert 3 <= len(person.session.part(Seeds).own.reruns) < 20
    assert tab.start.isEnabled()
    person.session.training.remove(person.state.model)
    person.settle()
    assert "Train a model" in tab.hint.text.text()


@pytest.mark.parametrize("source", ["labelled", "trained"])
def test_the_copied_command_repeats_the_model(request, source, tmp_path, monkeypatch):
    person = request.getfixturevalue(source)
    monkeypatch.chdir(tmp_path)
    person.session.cleaner.add_stop_word("dog")
    person.train(window=2)
    copy(person, "Copy the command line")
    if source == "trained":  # from pasted text
        person.answer("Save and copy")
        person.name_file(tmp_path / "pasted.embx")
        person.settle()
    assert "exactly" in person.notice
    assert main(shlex.split(QGuiApplication.clipboard().text())[1:]) == 0
    (again,) = finish(open_project(tmp_path / "repeated-skipgram.embx")).models
    np.testing.assert_array_equal(again.word_vectors, person.state.model.word_vectors)
    copy(person, "Copy a methods paragraph")
    assert "1 stop word (dog)" in QGuiApplication.clipboard().text()
