"""Neighbours marked by whether other lists have them too."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.core.messages import tr
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.rows import BOLD, NORMAL, RIGHT, Rows, plate, write

_RADIUS = 4.5


class Marked(NamedTuple):
    word: str
    score: float
    lists: int  # that have it, this one included
    of: int
    note: str = ""


class NeighbourList(Rows):
    """A dot fills as more of the other lists agree."""

    row_height = 24
    lit = ""  # the word under the pointer, in any of the lists

    def show_neighbours(self, neighbours: Sequence[Marked]) -> None:
        self.show_table((tr("Word"), tr("Similarity"), tr("Lists with it")), neighbours, lambda row: row[:3])

    def light(self, word: str) -> None:
        if word.lower() != self.lit:
            self.lit = word.lower()
            self.viewport().update()

    def tooltip(self, row: Marked) -> str:
        lists = tr("In {count} of {total} lists", count=row.lists, total=row.of)
        return tip("\n".join(filter(None, [row.word, lists, row.note])))

    def paint_row(self, painter: QPainter, box: QRect, row: Marked) -> None:
        colours, is_unique = theme(), row.lists == 1 < row.of
        if row.word.lower() == self.lit:
            plate(painter, box.adjusted(-8, 0, 8, 0), colours.accent_soft)
        dot = QRectF(0, 0, 2 * _RADIUS, 2 * _RADIUS)
        dot.moveCenter(QPointF(box.left() + _RADIUS + 1, QRectF(box).center().y()))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.faint if is_unique else colours.accent), 1.2))
        painter.drawEllipse(dot)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent))
        painter.drawPie(dot, 90 * 16, 0 if is_unique else -round(360 * 16 * row.lists / row.of))
        used = write(painter, box, f"{row.score:z.2f}", colours.muted, 12, align=RIGHT)
        weight = BOLD if row.lists == row.of > 1 else NORMAL
        write(painter, box.adjusted(18, 0, -used - 6, 0), row.word, colours.text, 14, weight)
