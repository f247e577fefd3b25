"""Sentences with a word lit up."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout

from explorer.core.messages import tr
from explorer.corpus.concordance import Meeting, Occurrences, Sentence
from explorer.figures.theme import font, translucent
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.rows import BOLD, Rows, utf16_length, write

_LINES = 2
_LINE_HEIGHT = 19


class SentenceList(Rows):
    row_height = _LINES * _LINE_HEIGHT + 12

    def show_sentences(self, sentences: Occurrences | None) -> None:
        header = (tr("Document"), tr("Before"), tr("Word"), tr("After"))
        self.show_table(header, sentences or (), lambda row: (row.document + 1, row.before, row.word, row.after))  # type: ignore[arg-type]

    def tooltip(self, row: Sentence) -> str:
        return tip(row.before + row.word + row.after)

    def paint_row(self, painter: QPainter, box: QRect, row: Sentence) -> None:
        painter.setFont(font(13))
        metrics, room = painter.fontMetrics(), (_LINES - 0.22) * box.width()
        spare = room - metrics.horizontalAdvance(row.word)
        # The word must stay in view; each side takes the room that the other does not need.
        before_room = max(spare * 0.45, spare - metrics.horizontalAdvance(row.after))
        before = metrics.elidedText(row.before, Qt.TextElideMode.ElideLeft, round(before_room))
        after_room = round(spare - metrics.horizontalAdvance(before)) + 1
        after = metrics.elidedText(row.after, Qt.TextElideMode.ElideRight, after_room)

        layout = QTextLayout(before + row.word + after, painter.font())
        layout.setFormats(self._formats(before, row))
        layout.beginLayout()
        for number in range(_LINES):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(box.width())
                line.setPosition(QRectF(0, number * _LINE_HEIGHT, 0, 0).topLeft())
        layout.endLayout()
        painter.setPen(QColor(theme().text))
        top = (box.height() - layout.lineCount() * _LINE_HEIGHT) / 2 + 1
        layout.draw(painter, QRectF(box).adjusted(0, top, 0, 0).topLeft())
        painter.setPen(QColor(theme().line))
        painter.drawLine(QRectF(box).bottomLeft(), QRectF(box).bottomRight())

    def _formats(self, before: str, row: Sentence) -> list[QTextLayout.FormatRange]:
        return [_lit(before, row.word)]


class MeetingList(SentenceList):
    """The word is lit up, and its companion marked as with a highlighter."""

    def show_sentences(self, sentences: Occurrences | None) -> None:
        self.show_table((tr("Document"), tr("Sentence")), sentences or (), lambda row: (row[0] + 1, "".join(row[1:4])))  # type: ignore[arg-type]

    def _formats(self, before: str, row: Meeting) -> list[QTextLayout.FormatRange]:  # type: ignore[override]
        own, companion = ((before + row.word[:start], row.word[start:end]) for start, end in (row.own, row.companion))
        return [_lit(*own), _lit(*companion, is_companion=True)]


class Concordance(SentenceList):
    """One line each, with the words under one another."""

    row_height = 26

    def paint_row(self, painter: QPainter, box: QRect, row: Sentence) -> None:
        middle = round(box.width() * 0.45)
        painter.setFont(font(13))
        before = painter.fontMetrics().elidedText(row.before, Qt.TextElideMode.ElideLeft, middle)
        left = box.left() + middle - painter.fontMetrics().horizontalAdvance(before)
        write(painter, QRect(left, box.top(), box.width(), box.height()), before, theme().text)
        used = write(painter, box.adjusted(middle, 0, 0, 0), row.word, theme().accent, 13, BOLD)
        write(painter, box.adjusted(middle + used, 0, 0, 0), row.after, theme().text)


def _lit(before: str, word: str, is_companion: bool = False) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    style.setFontWeight(BOLD)
    if is_companion:
        style.setBackground(translucent(theme().ramp[-1], 0.3))
    else:
        style.setForeground(QColor(theme().accent))
    lit = QTextLayout.FormatRange()
    lit.start, lit.length, lit.format = utf16_length(before), utf16_length(word), style
    return lit
