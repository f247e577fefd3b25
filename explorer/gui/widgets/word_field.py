"""A text field that completes words."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem

from explorer.gui.widgets.basics import commit_composing, styled
from explorer.space.formula import as_term

_LAST_TERM = re.compile(r"[^-+−＋:=\s][^-+−＋:=]*$")


class WordField(QLineEdit):
    """The list is a child of the window, not a popup: a popup takes the keyboard and breaks up Hangul being typed."""

    submitted = Signal(str)
    prefix_typed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.prefix = self._composing = ""
        self.completions = styled(QListWidget(self), "floating")
        self.completions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.completions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.completions.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.completions.hide()
        self.completions.itemClicked.connect(self._submit)
        self.destroyed.connect(self.completions.deleteLater)
        self.textEdited.connect(self._typed)

    def offer(self, prefix: str, words: Sequence[str]) -> None:
        if prefix != self.prefix:
            return
        shown = self.completions
        shown.clear()
        shown.addItems(list(words))
        if shown.parentWidget() is not self.window():
            shown.setParent(self.window())
        shown.setVisible(bool(words) and list(words) != [prefix])
        shown.resize(min(max(self.width(), 180), 320), len(words) * shown.sizeHintForRow(0) + 8)
        place = self.mapTo(self.window(), QPoint(0, self.height() + 3))
        shown.move(min(place.x(), self.window().width() - shown.width()), place.y())
        shown.raise_()

    def event(self, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if event.type() == QEvent.Type.ShortcutOverride and is_escape and self.completions.isVisible():
            event.accept()  # The list closes before anything else does.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown, key = self.completions, event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._submit(shown.currentItem() if shown.isVisible() else None)
        elif shown.isVisible() and key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            step = 1 if key == Qt.Key.Key_Down else -1
            shown.setCurrentRow((shown.currentRow() + 1 + step) % (shown.count() + 1) - 1)
        elif shown.isVisible() and key == Qt.Key.Key_Escape:
            self._close_list()
        elif key == Qt.Key.Key_Escape and not isinstance(self.window(), QDialog):
            self.clear()
            self._submit(None)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        was_composing, self._composing = self._composing, event.preeditString()
        super().inputMethodEvent(event)
        if was_composing or self._composing:  # Input methods also send empty events, as on gaining the focus.
            self._typed(self.text())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._close_list()

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_list()

    def _typed(self, text: str) -> None:
        term = _LAST_TERM.search(text[-200:] + self._composing)
        if not term or self.cursorPosition() < len(self.text()):
            self._close_list()
        elif term[0] != self.prefix:  # An arrow key commits the syllable, and a new list would lose its choice.
            self.prefix = term[0]
            self.prefix_typed.emit(self.prefix)

    def _close_list(self) -> None:
        self.prefix = ""
        self.completions.hide()

    def _submit(self, item: QListWidgetItem | None) -> None:
        word = item and item.text()
        commit_composing()
        if word:
            head = _LAST_TERM.sub("", self.text())
            self.setText(head + (as_term(word) if head else word))
        self._close_list()
        self.submitted.emit(self.text())
