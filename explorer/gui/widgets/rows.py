"""A list of any length whose rows are painted on demand, and which is also a table to copy or save."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from explorer.figures.theme import font
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import styled

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
NORMAL, BOLD = QFont.Weight.Normal, QFont.Weight.DemiBold


class Table(NamedTuple):
    """`cells` may be called from any thread, at any later time."""

    name: str
    header: Sequence[str]
    rows: Sequence[Any]
    cells: Any  # a row to its cells


class Rows(QTableView):
    """QTableView, because QListView visits every row when it is laid out."""

    chosen = Signal(object)  # a row, by a click or Enter
    menu_wanted = Signal(object, object)  # the row or None, and the place on the screen
    copy_wanted = Signal()

    row_height = 28

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.table = Table(name, (), (), tuple)
        self._hovered = self._selected = -1
        self._model = _Model(self)
        styled(self, "rows").setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.row_height)
        self.clicked.connect(self._choose)

    @property
    def rows(self) -> Sequence[Any]:
        return self.table.rows

    @property
    def current(self) -> Any:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_table(self, header: Sequence[str], rows: Sequence[Any], cells: Any, same_list: bool = False) -> None:
        """With `same_list` the rows are newer values of those before, and the scrolling and selection stay."""
        table = Table(self.accessibleName(), header, rows, cells)
        if rows is self.rows or (same_list and len(rows) == len(self.rows)):
            self.table = table
            self.viewport().update()
            return
        self._model.beginResetModel()
        self.table = table
        self._selected = -1
        self._model.endResetModel()
        self.scrollToTop()

    def select(self, number: int) -> None:
        """Only when it differs from the last request, so that the keyboard can move on from it meanwhile."""
        if number != self._selected:
            self._selected = number
            self.setCurrentIndex(self._model.index(number))

    def paint_row(self, painter: QPainter, box: QRect, row: Any) -> None:
        raise NotImplementedError

    def describe(self, row: Any) -> str:
        """For screen readers."""
        return ", ".join(str(cell)[:200] for cell in self.table.cells(row))

    def tooltip(self, row: Any) -> str:
        return ""

    def sizeHint(self) -> QSize:
        return QSize(120, 4 * self.row_height)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.row_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        self.menu_wanted.emit(self.rows[index.row()] if index.isValid() else None, event.globalPos())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.rowAt(round(event.position().y())))
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def _hover(self, number: int) -> None:
        if number != self._hovered:
            self._hovered = number
            self.viewport().update()

    def _choose(self, index: Index) -> None:
        if index.isValid():
            self.chosen.emit(self.rows[index.row()])


def write(
    painter: QPainter,
    box: QRect,
    text: str,
    colour: str,
    size: int = 13,
    weight: QFont.Weight = NORMAL,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """One line, shortened to fit. Returns its width."""
    painter.setFont(font(size, weight))
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text[:300], Qt.TextElideMode.ElideRight, box.width())
    return painter.drawText(box, align | Qt.TextFlag.TextSingleLine, shown).width()


def utf16_length(text: str) -> int:
    """Qt counts places in a text in these units."""
    return len(text.encode("utf-16-le")) // 2


def plate(painter: QPainter, box: QRect, colour: str | QColor, radius: float = 5) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


class _Model(QAbstractListModel):
    def __init__(self, view: Rows) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._view.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._view.describe(self._view.rows[index.row()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return self._view.tooltip(self._view.rows[index.row()])
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: Rows) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, flags = option.rect.adjusted(0, 1, 0, -1), option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(box)
        if flags & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            plate(painter, box, theme().accent_soft)
        elif index.row() == self._view._hovered:
            plate(painter, box, theme().hover)
        self._view.paint_row(painter, box.adjusted(8, 0, -8, 0), self._view.rows[index.row()])
        painter.restore()
