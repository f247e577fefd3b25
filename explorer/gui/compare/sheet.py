"""A list with headed columns, whose cells have a figure, a note under it, or an interval."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QCursor, QKeyEvent, QMouseEvent, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QWidget

from explorer.core.messages import tr
from explorer.figures.theme import font, translucent
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import column, row, tip
from explorer.gui.widgets.rows import BOLD, LEFT, NORMAL, RIGHT, Rows, plate, write
from explorer.scoring.marks import Score

_PADDING = 8
_SCROLL_BAR = 10
_NARROWEST = 110
_DASH_ROOM = 30


class Column(NamedTuple):
    title: str
    width: int = 0  # or it shares what the others leave
    is_number: bool = False
    help: str = ""


class Cell(NamedTuple):
    text: str = ""
    note: str = ""
    colour: str = "text"  # a field of the theme
    is_bold: bool = False
    interval: Score | None = None  # drawn on a scale from 0 to 1
    help: str = ""


def interval_text(score: Score) -> str:
    return tr("{low:z.2f} to {high:z.2f}", low=score.low, high=score.high)


def answered_text(score: Score) -> str:
    return tr("{answered:,} of {questions:,} answered", answered=score.answered, questions=score.questions)


def score_cell(score: Score, is_leading: bool = False, help_text: str = "") -> Cell:
    if not score.exists:
        return Cell("–", colour="faint", help=help_text)
    colour = "accent" if is_leading else "text"
    return Cell(f"{score.value:z.3f}", interval_text(score), colour, is_leading, help=help_text)


def saved_headings(name: str) -> list[str]:
    return [
        name,
        *(f"{name}: {part}" for part in (tr("lower bound"), tr("upper bound"), tr("answered"), tr("questions"))),
    ]


class _Lines(Rows):
    row_height = 42

    def __init__(self, name: str, header: QHeaderView) -> None:
        super().__init__(name)
        self._header = header
        self.clicked_column: int | None = None  # None after a key
        self.columns: Sequence[Column] = ()
        self.cells: Callable[[Any], Sequence[Cell]] = lambda _: ()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked_column = self._header.logicalIndexAt(round(event.position().x()))
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.clicked_column = None
        super().keyPressEvent(event)

    def tooltip(self, row: Any) -> str:
        cell = self.cells(row)[self._header.logicalIndexAt(self.mapFromGlobal(QCursor.pos()).x())]
        return tip(cell.help or f"{cell.text}\n{cell.note}".strip()[:600])

    def paint_row(self, painter: QPainter, box: QRect, row: Any) -> None:
        colours, cells = theme(), self.cells(row)
        for number, (heading, cell) in enumerate(zip(self.columns, cells, strict=True)):
            left, width = self._header.sectionPosition(number) + _PADDING, self._header.sectionSize(number)
            upper = QRect(left, box.top(), width - 2 * _PADDING, box.height())
            align = RIGHT if heading.is_number else LEFT
            if cell.interval and cell.interval.exists:
                _paint_interval(painter, upper, cell.interval)
            if cell.note:
                lower = upper.adjusted(0, box.height() // 2, 0, -3)
                if not (heading.is_number or any(each.text.strip("–") for each in cells[number + 1 :])):
                    lower.setRight(box.right() - _DASH_ROOM)  # A reason may use the room of the missing figures.
                write(painter, lower, cell.note, colours.muted, 12, align=align)
                upper.adjust(0, 3, 0, 1 - box.height() // 2)
            write(painter, upper, cell.text, getattr(colours, cell.colour), 14, BOLD if cell.is_bold else NORMAL, align)


def _paint_interval(painter: QPainter, box: QRect, score: Score) -> None:
    value, low, high = (box.left() + round(box.width() * max(each, 0)) for each in score[:3])
    middle = box.center().y()
    plate(painter, QRect(box.left(), middle - 1, box.width(), 2), theme().line, 1)
    plate(painter, QRect(low, middle - 3, high - low, 6), translucent(theme().accent, 0.35), 3)
    plate(painter, QRect(value - 4, middle - 4, 8, 8), QColor(theme().accent), 4)


class Sheet(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.header, self._titles = QHeaderView(Qt.Orientation.Horizontal), QStandardItemModel(self)
        self.header.setModel(self._titles)
        self.header.setFont(font(12, BOLD))
        self.header.setTextElideMode(Qt.TextElideMode.ElideNone)  # Qt would measure two lines as one.
        self.header.setStyleSheet("QHeaderView, QHeaderView::section { background: transparent; }")
        self.rows = _Lines(name, self.header)
        self.header.sectionResized.connect(self.rows.viewport().update)
        self.setLayout(column(row(self.header, margins=(0, 0, _SCROLL_BAR, 0)), (self.rows, 1), spacing=2))

    def show_rows(
        self,
        columns: Sequence[Column],
        rows: Sequence[Any],
        cells: Callable[[Any], Sequence[Cell]],
        saved: tuple[Sequence[str], Callable[[Any], Sequence[object]]],
        same_list: bool = False,
    ) -> None:
        """`saved` is the header and the cells of the table to copy or save."""
        if columns != self.rows.columns:
            self._show_columns(columns)
        self.rows.columns, self.rows.cells = columns, cells
        self.rows.show_table(saved[0], rows, saved[1], same_list)

    def select(self, row: Any) -> None:
        """None, or one that is not listed, selects nothing."""
        rows = self.rows
        rows.setCurrentIndex(rows.model().index(rows.rows.index(row) if row in rows.rows else -1, 0))

    def leave_room_for_notes(self, has_notes: bool) -> None:
        self.rows.verticalHeader().setDefaultSectionSize(_Lines.row_height if has_notes else Rows.row_height)

    def _fitted(self, line: str, width: int) -> str:
        room = width - 2 * _PADDING
        return self.header.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, room) if width else line

    def _show_columns(self, columns: Sequence[Column]) -> None:
        self._titles.setColumnCount(len(columns))
        for number, each in enumerate(columns):
            title = QStandardItem("\n".join(self._fitted(line, each.width) for line in each.title.split("\n")))
            title.setTextAlignment(RIGHT if each.is_number else LEFT)
            title.setToolTip(tip(each.help or each.title))
            self._titles.setHorizontalHeaderItem(number, title)
            self.header.setSectionResizeMode(number, QHeaderView.ResizeMode["Fixed" if each.width else "Stretch"])
            if each.width:
                self.header.resizeSection(number, each.width)
        self.header.setFixedHeight(44 if any("\n" in each.title for each in columns) else 28)
        self.setMinimumWidth(sum(each.width or _NARROWEST for each in columns) + _SCROLL_BAR)
