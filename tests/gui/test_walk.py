"""A seeded random walk through the window. EXPLORER_WALK="5000 7" takes 5,000 steps from seed 7.

The actions are drawn by the seed, but how far the work behind them has come is not, so a failure may not repeat.
"""

import gc
import os
import random
from collections import Counter

import psutil
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
)

from explorer.corpus.corpus import Corpus
from explorer.encoders import extra
from explorer.gui.pages import PAGES, can_show
from explorer.gui.widgets.map_view import MapView
from explorer.models.result import Result
from explorer.storage.project import Project

STEPS, SEED = map(int, os.environ.get("EXPLORER_WALK", "250 0").split())
TYPED = [
    *("piano", "cat - dog + rome", "cat dog, harp drum", "harp and drum", "the cat _ dog", "zzz", "<b>x</b>", "=1+1"),
    *("", " ", "-", "ㅎㄱ", "0", "1", "2", "3", "7", "0.5", "-1", "1e99", "nan", "a " * 300),
]
PASTED = ["a b c\nb c d", "one\ntwo", "red green blue cat dog\n" * 30, "!!!\n???"]
# These would leave the test, or only fill it with waiting.
AVOIDED = (
    "Wikipedia",
    "위키백과",
    "Korean news",
    "Korean film",
    "한국어 뉴스",
    "한국어 영화",
    "Slow training",
    "천천히",
    "cache",
    "캐시",
)
USABLE = (QAbstractButton, QComboBox, QAbstractItemView, QSlider, QTabBar, QLineEdit, QPlainTextEdit, MapView)


class Walker:
    def __init__(self, person, folder):
        self.person, self.folder, self.chance, self.done = person, folder, random.Random(SEED), Counter()

    def step(self):
        person, luck = self.person, self.chance.random()
        dialogs = [each for each in person.window.findChildren(QDialog) if each.isVisible()]
        if popup := QApplication.activePopupWidget():
            popup.close()
            self.trigger(popup.actions())
        elif dialogs and isinstance(dialogs[-1], QFileDialog):
            self.name_file(dialogs[-1])
        elif dialogs:
            dialogs[-1].reject() if luck < 0.25 else self.use_something(dialogs[-1])
        elif not person.state.models and luck < 0.2:
            person.session.projects.open(self.folder / "start.embx")
        elif luck < 0.06:
            person.state.page = self.chance.choice([page for page in PAGES if can_show(person.state, page)])
        elif luck < 0.16:
            QGuiApplication.clipboard().setText(self.chance.choice(PASTED + TYPED))
            self.trigger(action for menu in person.window.header.menus.findChildren(QMenu) for action in menu.actions())
        elif luck < 0.17 and (job := person.session.jobs.shown):
            job.cancel()
        else:
            self.use_something(person.window.page(person.state.page))
        person.qtbot.wait(self.chance.choice([1, 1, 5, 20, 60]))

    def trigger(self, actions):
        actions = [
            each for each in actions if each.isEnabled() and each.text() and not each.menu() and self.allows(each)
        ]
        if actions:
            action = self.chance.choice(actions)
            self.done[action.text()] += 1
            if action.shortcut() != "Ctrl+Q" or self.person.state.is_modified:
                action.trigger()

    def allows(self, control):
        return control.property("look") != "card" and not any(word in control.text() for word in AVOIDED)

    def name_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.selectNameFilter(self.chance.choice(dialog.nameFilters()))
            self.person.name_file(self.folder / f"saved{self.chance.randrange(10**9)}")
        elif dialog.fileMode() == QFileDialog.FileMode.ExistingFiles:
            self.person.name_file(
                self.chance.choice(sorted(each for each in self.folder.glob("[!.]*") if each.is_file()))
            )
        else:
            dialog.reject()

    def use_something(self, root):
        found = [each for kind in USABLE for each in root.findChildren(kind) if each.isVisible() and each.isEnabled()]
        if not found:
            return
        widget, chance, qtbot = self.chance.choice(found), self.chance, self.person.qtbot
        self.done[widget.accessibleName() or type(widget).__name__] += 1
        if isinstance(widget, QAbstractButton):
            if self.allows(widget):
                widget.click()
        elif isinstance(widget, QComboBox):
            number = chance.randrange(max(1, widget.count()))
            if widget.model().flags(widget.model().index(number, 0)) & Qt.ItemFlag.ItemIsEnabled:
                widget.setCurrentIndex(number)
                widget.activated.emit(number)
        elif isinstance(widget, QLineEdit | QPlainTextEdit):
            self.person.type(widget, chance.choice(TYPED), enter=chance.random() < 0.8)
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            place = QPoint(
                chance.randrange(max(1, target.width())), chance.randrange(max(1, min(target.height(), 200)))
            )
            if isinstance(widget, MapView) and widget.labels:
                place = QPoint(*(round(edge + 4) for edge in chance.choice(widget.labels).box[:2]))
            if chance.random() < 0.25:
                QApplication.sendEvent(target, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
            elif isinstance(widget, MapView) and chance.random() < 0.3:
                qtbot.mousePress(target, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, QPoint(1, 1))
                for corner in (QPoint(target.width(), 1), QPoint(place.x(), target.height())):
                    qtbot.mouseMove(target, corner)
                qtbot.mouseRelease(target, Qt.MouseButton.LeftButton)
            else:
                qtbot.mouseClick(target, Qt.MouseButton.LeftButton, pos=place)


def alive():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return Counter(type(each).__name__ for each in gc.get_objects() if type(each) in (Corpus, Result))


def test_no_action_raises_or_hangs_and_nothing_piles_up(labelled, tmp_path, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda _: None)  # so that nothing is downloaded
    person, state, before = labelled, labelled.state, alive()
    person.session.projects.save(tmp_path / "start.embx")
    person.settle()
    walker = Walker(person, tmp_path)
    for step in range(1, STEPS + 1):
        walker.step()
        if not person.window.isVisible() or step % 500 == 0:
            megabytes, kept = psutil.Process().memory_info().rss >> 20, alive()["Result"]
            counts = len(state.models), kept, len(QApplication.allWidgets()), len(gc.get_objects())
            print(step, megabytes, "MB; models, results, widgets and objects:", *counts, flush=True)
        if not person.window.isVisible():  # It was closed, perhaps during work.
            person.reopen()
            state = person.state
        if step % 25 == 0:
            gc.collect(1)
    for dialog in person.window.findChildren(QDialog):
        dialog.reject()
    person.session.projects.show(Project())
    person.settle()
    assert len(walker.done) > min(STEPS / 8, 150)
    assert (alive() - before).total() < 20  # A hidden panel may still hold what it last showed.
