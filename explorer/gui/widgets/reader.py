"""One document in full."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from explorer.core.messages import tr
from explorer.corpus.documents import Documents
from explorer.corpus.view import View
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import Label, Line, Paragraph, column, frame, row, styled, tool
from explorer.gui.widgets.rows import utf16_length

_MOST_LIT = 1000
_PAGE = 12_000  # characters: Qt lays out a longer paragraph too slowly


def document_title(documents: Documents, document: int) -> str:
    return documents.title(document) or tr("Document {number:,}", number=document + 1)


class Reader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.facts, self._place = Line(look="strong"), Line(look="small"), Label(look="small")
        self.text = styled(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "reader")
        self.text.setAccessibleName(tr("Document"))
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(0)
        back = tool("left", tr("Previous page"), lambda: self._turn_to(self._page - 1))
        forward = tool("right", tr("Next page"), lambda: self._turn_to(self._page + 1))
        self._pager = frame(row(back, self._place, forward, spacing=2))
        self._whole, self._page = "", 0
        self._lit: list[tuple[int, int]] = []
        self.heading = row((self.title, 1), self._pager)
        self.keywords = Paragraph(look="accent")
        self.setLayout(column(self.heading, self.facts, self.keywords, (self.text, 1), spacing=4))
        self._pager.hide()

    def show_document(self, documents: Documents, document: int, passage: tuple[str, str, str] | None = None) -> None:
        """`passage` is a word to light up, between the text before and after it."""
        self._whole, self._lit = documents.texts[document], []
        self.keywords.setText("")
        if passage:
            before, word, after = passage[0].removeprefix("…"), passage[1], passage[2].removesuffix("…")
            if (start := self._whole.find(before + word + after)) >= 0:
                self._lit = [(start + len(before), start + len(before) + len(word))]
        self.title.setText(document_title(documents, document))
        cells = ((name, documents.columns[name][document]) for name in documents.grouping_columns)
        self.facts.setText(" · ".join(f"{name} {value[:80]}" for name, value in cells if value))
        self.facts.setVisible(bool(self.facts.text()))
        self._turn_to(self._lit[0][0] // _PAGE if self._lit else 0)

    def show_keywords(self, words: Sequence[str]) -> None:
        self.keywords.setText(" · ".join(words))
        self.keywords.setToolTip(tr("Keywords: frequent here, and rare elsewhere"))

    def light_words(self, view: View, document: int, words: Sequence[str]) -> None:
        """Wherever they occur in the document on show, in any form."""
        first, end = view.document_bounds[document : document + 2]
        rows = [view.vocabulary.index[word] for word in words]
        found = first + np.flatnonzero(np.isin(view.ids[first:end], rows))[:_MOST_LIT]
        starts = view.starts[found] - view.corpus.analysis.document_starts[document]
        self._lit = list(zip(starts.tolist(), (starts + view.lengths[found]).tolist(), strict=True))
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        pages = max(1, -(-len(self._whole) // _PAGE))
        self._page = page % pages
        self._pager.setVisible(pages > 1)
        self._place.setText(f"{self._page + 1:,} / {pages:,}")
        shown = self._whole[self._page * _PAGE : (self._page + 1) * _PAGE]
        self.text.setPlainText(shown)
        selections = []
        for span in self._lit:
            start, end = (utf16_length(shown[: max(0, place - self._page * _PAGE)]) for place in span)
            if end > start:
                selections.append(self._selection(start, end))
        self.text.setExtraSelections(selections)
        if len(selections) == 1:
            cursor = QTextCursor(selections[0].cursor)
            cursor.clearSelection()
            self.text.setTextCursor(cursor)
            self.text.centerCursor()

    def _selection(self, start: int, end: int) -> QTextEdit.ExtraSelection:
        lit, cursor = QTextEdit.ExtraSelection(), self.text.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        lit.cursor = cursor
        is_alone = len(self._lit) == 1
        lit.format.setBackground(QColor(theme().accent if is_alone else theme().accent_soft))
        lit.format.setForeground(QColor(theme().on_accent if is_alone else theme().accent))
        return lit
