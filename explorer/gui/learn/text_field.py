"""The box for a lesson's text."""

from PySide6.QtCore import QMimeData, QSignalBlocker, Signal
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from explorer.core.messages import tr
from explorer.gui.widgets.basics import tip
from explorer.lessons.lesson import MOST_CHARACTERS


class TextField(QPlainTextEdit):
    edited = Signal(str)

    def __init__(self) -> None:
        invitation = tr("A document a line, with spaces between the words.")
        super().__init__(tabChangesFocus=True, placeholderText=invitation)
        self.setAccessibleName(tr("Your own text"))
        self.setToolTip(tip(invitation))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)  # A wrapped line would pass for two documents.
        self.textChanged.connect(self._tell)

    @property
    def typed(self) -> str:
        """With the syllable that a Korean input method still holds."""
        cursor, text = self.textCursor(), self.toPlainText()
        composing = cursor.block().layout().preeditAreaText()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        place = len(cursor.selectedText())
        return text[:place] + composing + text[place:]

    def show_text(self, text: str) -> None:
        if text != self.typed:
            with QSignalBlocker(self):
                self.setPlainText(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self._tell()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Laying out a whole corpus would stall the window, and no lesson reads that far."""
        self.insertPlainText(source.text()[:MOST_CHARACTERS])
        if "\n" in source.text():  # At the end of a long last line, the shorter ones would be out of sight.
            self.horizontalScrollBar().setValue(0)

    def _tell(self) -> None:
        self.edited.emit(self.typed)
