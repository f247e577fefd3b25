"""A few lines of text, which Enter sends."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from explorer.gui.widgets.basics import commit_composing


class TextBox(QPlainTextEdit):
    submitted = Signal()

    def __init__(self, invitation: str, lines: int) -> None:
        super().__init__(placeholderText=invitation, tabChangesFocus=True)
        self.setAccessibleName(invitation)
        self.document().setDocumentMargin(1)
        self.setFixedHeight(lines * 17 + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            commit_composing()
            self.submitted.emit()
        else:
            super().keyPressEvent(event)
