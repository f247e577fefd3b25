import gc
import logging
import random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtTest import QSignalSpy
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from explorer.gui.preferences import Preferences
from explorer.gui.session import Session
from explorer.gui.window import Window
from explorer.models.registry import MODELS

PATIENCE = 120_000  # milliseconds: the first test compiles the kernels
TOPICS = {
    "animals": ["cat", "dog", "horse", "cow", "sheep", "goat"],
    "music": ["piano", "violin", "cello", "flute", "drum", "harp"],
    "cities": ["seoul", "tokyo", "paris", "rome", "berlin", "madrid"],
}


class Person:
    """Uses the window by its mouse and keys."""

    def __init__(self, qtbot, home):
        self.qtbot, self.home = qtbot, home
        preferences = Preferences(home)
        preferences["language"] = preferences["language"] or "en"
        self.session = Session(preferences)
        self.state = self.session.state
        self.window = Window(self.session)
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def page(self):
        return self.window.page("explore")

    @property
    def notice(self):
        return self.window.notice.text.text() if self.window.notice.isVisible() else ""

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
        QApplication.processEvents()

    def settle(self):
        """One job's end starts the next through the event loop, so wait for a spell in which none starts or ends."""
        changes = QSignalSpy(self.session.jobs.changed)
        while True:
            self.until(lambda: self.session.jobs.is_idle)
            before = changes.count()
            self.qtbot.wait(5)
            if changes.count() == before and self.session.jobs.is_idle:
                return

    def click(self, widget, place=None):
        QApplication.processEvents()
        assert widget.isVisible()
        assert widget.isEnabled()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place or widget.rect().center())
        QApplication.processEvents()

    def click_row(self, rows, number):
        self.click(rows.viewport(), rows.visualRect(rows.model().index(number, 0)).center())

    def type(self, field, text, enter=True):
        """Through the input method, as Hangul is typed."""
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        typed = QInputMethodEvent()
        typed.setCommitString(text)
        QApplication.sendEvent(field, typed)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        QApplication.processEvents()

    def pick(self, choice, label):
        assert choice.isVisible()
        number = max(choice.findText(label), choice.findText(f": {label}", Qt.MatchFlag.MatchEndsWith))
        assert number >= 0
        choice.setCurrentIndex(number)
        choice.activated.emit(number)
        QApplication.processEvents()

    def ask(self, text):
        self.type(self.page.map.search, text)
        self.settle()

    def set(self, **settings):
        form = self.page.form.settings
        for name, value in settings.items():
            if not form.fields[name].isVisible():
                self.click(form.more)
            self.type(form.fields[name], str(value), enter=False)

    def train(self, **settings):
        self.set(**settings)
        self.click(self.page.form.train)
        self.settle()

    def train_kind(self, name, **settings):
        self.go("explore")
        self.pick(self.page.form.kind, MODELS[name].label)
        self.train(**settings)

    def go(self, page):
        self.click(self.window.header.pages.buttons[page])
        self.settle()

    def click_cell(self, grid, row, column):
        self.click(grid.viewport(), grid.visualRect(grid.model().index(row, column)).center())
        self.settle()

    def start_long_training(self):
        self.set(epochs=10_000, dim=300)
        self.click(self.page.form.train)
        self.until(lambda: self.state.run and self.state.run.progress and self.state.word_map and self.state.is_live)

    def paste(self, text, settle=True):
        """On the first screen."""
        self.click(self.window.header.pages.buttons["welcome"])
        QGuiApplication.clipboard().setText(text)
        self.choose("Paste")
        if settle:
            self.settle()

    def choose(self, label):
        """From the menu that is open, or else from the menu bar."""
        QApplication.processEvents()
        popup = QApplication.activePopupWidget()
        menus = [popup] if popup else self.window.header.menus.findChildren(QMenu)
        (action,) = (action for menu in menus for action in menu.actions() if action.text() == label)
        assert action.isEnabled()
        action.trigger()
        if popup:
            popup.close()
        QApplication.processEvents()

    def dialog(self):
        self.until(lambda: any(each.isVisible() for each in self.window.findChildren(QDialog)))
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()][-1]

    def answer(self, label):
        self.click(self.dialog().answers[label])

    def name_file(self, path, kind=None):
        dialog = self.dialog()
        assert isinstance(dialog, QFileDialog)
        if kind:
            (name,) = (name for name in dialog.nameFilters() if name.startswith(kind))
            dialog.selectNameFilter(name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def open(self, path):
        self.choose("Open files…")
        self.name_file(path)
        self.settle()

    def reopen(self):
        self.leave()
        self.__init__(self.qtbot, self.home)

    def leave(self):
        self.session.end()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def arrive(qtbot, tmp_path, caplog):
    """Opens a window. Garbage is collected on this thread alone, as in the application."""
    people = []

    def arrive():
        people.append(Person(qtbot, tmp_path / "home"))
        return people[-1]

    gc.disable()
    yield arrive
    for person in people:
        person.leave()
    gc.collect(1)
    gc.enable()
    assert [record.exc_info for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def person(arrive):
    return arrive()


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def rows():
    """Labelled lines, each of one topic's words."""
    chance = random.Random(0)
    labels = [chance.choice(list(TOPICS)) for _ in range(900)]
    return [(label, " ".join(chance.choices(TOPICS[label], k=12))) for label in labels]


@pytest.fixture
def labelled(person, rows, tmp_path):
    """With a skip-gram model of a table. The last rows are one without a label, and one without a common word."""
    lines = [f"{text},{label},{number % 10}" for number, (label, text) in enumerate(rows)]
    (tmp_path / "rows.csv").write_text(
        "\n".join(["text,label,rating", *lines, ",music,1", "harp drum,,1", "zebra,animals,1"])
    )
    person.open(tmp_path / "rows.csv")
    person.answer("Open")
    person.settle()
    return person


@pytest.fixture
def trained(person, rows):
    person.paste("\n".join(text for _, text in rows) + "\ncat zebra")
    assert len(person.state.models) == 1
    return person
