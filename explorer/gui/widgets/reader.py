"""One document in full."""

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from explorer.core.messages import tr
from explorer.corpus.documents import Documents
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import Label, Line, column, frame, row, styled, tool
from explorer.gui.widgets.rows import utf16_length

_PAGE = 12_000  # characters: Qt lays out a longer paragraph too slowly


def document_title(documents: Documents, document: int) -> str:
    return documents.title(document) or tr("Document {number:,}", number=document + 1)


class Reader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.facts, self._place = Line(look="strong"), Line(look="small"), Label(look="small")
        self.text = styled(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "reader")
        self.text.setAccessibleName(tr("Document"))
        self.text.document().setDocumentMargin(0)
        back = tool("left", tr("Previous page"), lambda: self._turn_to(self._page - 1))
        forward = tool("right", tr("Next page"), lambda: self._turn_to(self._page + 1))
        self._pager = frame(row(back, self._place, forward, spacing=2))
        self._whole, self._page, self._lit = "", 0, (0, 0)
        self.heading = row((self.title, 1), self._pager)
        self.setLayout(column(self.heading, self.facts, (self.text, 1), spacing=4))

    def show_document(self, documents: Documents, document: int, passage: tuple[str, str, str] | None = None) -> None:
        """`passage` is a word to light up, between the text before and after it."""
        self._whole, self._lit = documents.texts[document], (0, 0)
        if passage:
            before, word, after = passage[0].removeprefix("…"), passage[1], passage[2].removesuffix("…")
            if (start := self._whole.find(before + word + after)) >= 0:
                self._lit = start + len(before), start + len(before) + len(word)
        self.title.setText(document_title(documents, document))
        cells = (
            (name, values[document]) for name, values in documents.columns.items() if name != documents.title_column
        )
        self.facts.setText(" · ".join(f"{name} {value[:80]}" for name, value in cells if value))
        self.facts.setVisible(bool(self.facts.text()))
        self._turn_to(self._lit[0] // _PAGE)

    def _turn_to(self, page: int) -> None:
        pages = -(-len(self._whole) // _PAGE)
        self._page = page % pages
        self._pager.setVisible(pages > 1)
        self._place.setText(f"{self._page + 1:,} / {pages:,}")
        shown = self._whole[self._page * _PAGE : (self._page + 1) * _PAGE]
        self.text.setPlainText(shown)
        start, end = (utf16_length(shown[: max(0, place - self._page * _PAGE)]) for place in self._lit)
        lit = QTextEdit.ExtraSelection()
        cursor = self.text.textCursor()
        if end > start:
            cursor.setPosition(start)
            self.text.setTextCursor(cursor)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        lit.cursor = cursor
        lit.format.setBackground(QColor(theme().accent))
        lit.format.setForeground(QColor(theme().on_accent))
        self.text.setExtraSelections([lit])
        self.text.centerCursor()
