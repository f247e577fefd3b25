"""Small questions. Nothing here blocks."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from explorer.core.messages import tr
from explorer.gui.widgets.basics import Paragraph, Part, button, column, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, *parts: Part, answers: Mapping[str, Callable[[], object]], can_cancel: bool = True) -> None:
        """The last answer is the default."""
        self.answers = {
            label: button(label, lambda act=act: self._answer(act))  # type: ignore[misc]
            for label, act in answers.items()
        }
        *others, default = self.answers.values()
        default.setProperty("look", "primary")
        default.setDefault(True)
        default.setShortcut("Ctrl+Return")
        cancel = [button(tr("Cancel"), self.reject)] if can_cancel else []
        self.setLayout(column(*parts, row(*others, None, *cancel, default, spacing=8), margins=18, spacing=12))

    def fill_window(self) -> None:
        self.resize((self.screen().availableSize() * 0.9).boundedTo(QSize(1280, 760)))

    def is_ready(self) -> bool:
        """Whether an answer may close the dialog."""
        return True

    def _answer(self, act: Callable[[], object]) -> None:
        if self.is_ready():
            self.accept()
            act()


def ask(
    parent: QWidget, question: str, detail: str, answers: Mapping[str, Callable[[], object]], can_cancel: bool = True
) -> None:
    dialog = Dialog(parent, "Embedding Explorer")
    parts = Paragraph(question, "strong"), Paragraph(detail, "muted")
    dialog.lay_out(*parts, 4, answers=answers, can_cancel=can_cancel)
    dialog.setMinimumWidth(420)
    width = max(460, dialog.minimumSizeHint().width())
    dialog.resize(width, dialog.heightForWidth(width))
    dialog.open()


def ask_for_name(parent: QWidget, title: str, name: str, then: Callable[[str], object]) -> None:
    dialog = Dialog(parent, title)
    field = QLineEdit(name, maxLength=80)
    field.setAccessibleName(title)
    field.setMinimumWidth(320)
    field.selectAll()
    dialog.lay_out(field, answers={tr("Rename"): lambda: then(field.text())})
    dialog.open()


def ask_for_text(parent: QWidget, then: Callable[[str], object]) -> None:
    dialog = Dialog(parent, tr("Paste text"))
    field = QPlainTextEdit(tabChangesFocus=True)
    field.setAccessibleName(tr("Paste text"))
    field.setPlaceholderText(tr("Paste or type your text. Each line becomes a document."))
    dialog.lay_out(field, answers={tr("Train"): lambda: then(field.toPlainText())})
    dialog.resize(620, 420)
    dialog.open()
