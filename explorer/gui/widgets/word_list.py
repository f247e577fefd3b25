"""Words with a figure and a bar each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter

from explorer.core.messages import tr
from explorer.figures.theme import font
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.rows import BOLD, RIGHT, Rows, plate, write
from explorer.space.neighbours import Answer
from explorer.space.rarity import is_few

_CHIP_WIDTH = 42


class Scored(NamedTuple):
    word: str
    figure: str
    share: float  # of the bar
    cells: tuple[object, ...]  # the rest of its row in a saved table
    few: int = 0  # how often the word occurs, if that is too seldom to trust it


class WordList(Rows):
    def show_words(self, header: Sequence[str], words: Sequence[Scored], same_list: bool = False) -> None:
        self.show_table(header, words, lambda row: (row.word, *row.cells), same_list)

    def show_neighbours(
        self, answer: Answer, same_list: bool, measure: str = "", counts: np.ndarray | None = None
    ) -> None:
        """With the vocabulary's `counts`, the words that rest on few occurrences are marked."""
        few = {} if counts is None else {row: int(counts[row]) for row, *_ in answer.neighbours if is_few(counts[row])}
        scored = [
            Scored(word, f"{score:z.2f}", score, (score,), few.get(row, 0)) for row, word, score in answer.neighbours
        ]
        self.show_words((tr("Word"), measure or tr("Cosine")), scored, same_list)

    def tooltip(self, row: Scored) -> str:
        cells = (f"{cell:,}" if isinstance(cell, int) else f"{cell:.4g}" for cell in row.cells)
        warning = [few_warning(row.word, row.few)] if row.few else []
        return tip("\n".join([row.word, *map("{}: {}".format, self.table.header[1:], cells), *warning]))

    def describe(self, row: Scored) -> str:
        return super().describe(row) + (f", {few_warning(row.word, row.few)}" if row.few else "")

    def paint_row(self, painter: QPainter, box: QRect, row: Scored) -> None:
        bar = QColor(theme().accent)
        bar.setAlphaF(0.45)
        width = round(box.width() * min(max(row.share, 0), 1))
        plate(painter, QRect(box.left(), box.bottom() - 2, width, 2), bar, 1)
        text = box.adjusted(0, 0, 0, -2)
        used = write(painter, text, row.figure, theme().muted, 12, align=RIGHT)
        text.adjust(0, 0, -used - 6, 0)
        if row.few:
            count = tr("{count}×", count=row.few)
            room = QFontMetrics(font(11)).horizontalAdvance(count) + 5
            used = write(painter, text.adjusted(0, 0, -room, 0), row.word, theme().muted, 15)
            write(painter, text.adjusted(used + 4, 2, 2, 0), count, theme().muted, 11)
        else:
            write(painter, text, row.word, theme().text, 15)


class NearestList(WordList):
    """The row under the pointer offers "Why?" in place of its figure."""

    why_wanted = Signal(object)  # the row
    offers_why = False

    def paint_row(self, painter: QPainter, box: QRect, row: Scored) -> None:
        super().paint_row(painter, box, row)
        if self.offers_why and 0 <= self._hovered < len(self.rows) and row is self.rows[self._hovered]:
            chip = QRect(box.right() + 6 - _CHIP_WIDTH, box.top() + 2, _CHIP_WIDTH, box.height() - 6)
            plate(painter, chip, theme().accent)
            write(painter, chip, tr("Why?"), theme().on_accent, 12, BOLD, Qt.AlignmentFlag.AlignCenter)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        is_on_chip = self.rowAt(place.y()) == self._hovered >= 0 and place.x() >= self.viewport().width() - _CHIP_WIDTH
        if self.offers_why and is_on_chip and event.button() == Qt.MouseButton.LeftButton:
            self.why_wanted.emit(self.rows[self._hovered])
        else:
            super().mouseReleaseEvent(event)


def few_warning(word: str, count: int) -> str:
    return tr(
        "“{word}” occurs only {count:,} {count:time/times}, so its place among the words may be chance.",
        word=word,
        count=count,
    )
