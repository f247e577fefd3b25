"""What every page owes everyone: Korean throughout, names for screen readers, and room at 1280×720."""

import re

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from explorer.core.messages import catalogue, set_language
from explorer.gui.pages import PAGES
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.plot import Plot

NAMED = (QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, QLineEdit, QPlainTextEdit, MapView, Plot)
ENGLISH_PROSE = re.compile(r"\b(the|of|to|and|is|for|with|your)\b", re.IGNORECASE)


def tour(person):
    """Each visible widget of each tab of each page."""
    for name in PAGES:
        person.go(name)
        page = person.window.page(name)
        for bar in [None, *page.findChildren(QTabBar)]:
            for tab in range(bar.count() if bar else 1):
                if bar:
                    bar.setCurrentIndex(tab)
                person.qtbot.wait(1)
                yield from ((name, each) for each in person.window.findChildren(QWidget) if each.isVisible())
    person.settle()


def texts_of(widget):
    yield from (widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_page(labelled, language, request):
    request.addfinalizer(lambda: set_language("en"))
    labelled.state.language = language
    labelled.settle()
    labelled.ask("cat")
    texts = {action.text() for menu in labelled.window.findChildren(QMenu) for action in menu.actions()}
    nameless, too_large = set(), set()
    for page, widget in tour(labelled):
        texts.update(texts_of(widget))
        is_part = isinstance(widget, QHeaderView | QScrollBar) or isinstance(widget.parent(), (QTabBar, *NAMED[1:6]))
        label = widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
        if isinstance(widget, NAMED) and not (is_part or label):
            nameless.add((page, type(widget).__name__, type(widget.parent()).__name__))
        if widget is labelled.window.centralWidget():
            least = widget.minimumSizeHint()
            too_large.update([(page, least.toTuple())] * (least.width() > 1280 or least.height() > 690))
    assert len(texts) > 300
    assert (nameless, too_large) == (set(), set())
    if language == "ko":
        plain = {re.sub("</?qt>", "", text) for text in texts}
        untranslated = {text for text in plain if catalogue("ko").get(text, text) != text}
        assert untranslated | {text for text in plain if ENGLISH_PROSE.search(text) and text.isascii()} == set()
