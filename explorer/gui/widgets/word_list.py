"""Words with a figure and a bar each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from explorer.core.messages import tr
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.rows import RIGHT, Rows, plate, write
from explorer.space.neighbours import Answer


class Scored(NamedTuple):
    word: str
    figure: str
    share: float  # of the bar
    cells: tuple[object, ...]  # the rest of its row in a saved table


class WordList(Rows):
    def show_words(self, header: Sequence[str], words: Sequence[Scored], same_list: bool = False) -> None:
        self.show_table(header, words, lambda row: (row.word, *row.cells), same_list)

    def show_neighbours(self, answer: Answer, same_list: bool, measure: str = "") -> None:
        scored = [Scored(word, f"{score:z.2f}", score, (score,)) for _, word, score in answer.neighbours]
        self.show_words((tr("Word"), measure or tr("Cosine")), scored, same_list)

    def tooltip(self, row: Scored) -> str:
        cells = (f"{cell:,}" if isinstance(cell, int) else f"{cell:.4g}" for cell in row.cells)
        return tip("\n".join([row.word, *map("{}: {}".format, self.table.header[1:], cells)]))

    def paint_row(self, painter: QPainter, box: QRect, row: Scored) -> None:
        bar = QColor(theme().accent)
        bar.setAlphaF(0.45)
        width = round(box.width() * min(max(row.share, 0), 1))
        plate(painter, QRect(box.left(), box.bottom() - 2, width, 2), bar, 1)
        text = box.adjusted(0, 0, 0, -2)
        used = write(painter, text, row.figure, theme().muted, 12, align=RIGHT)
        write(painter, text.adjusted(0, 0, -used - 6, 0), row.word, theme().text, 15)
