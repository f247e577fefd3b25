"""A matrix of any size with named rows and columns, shaded by value: a heat map that is also a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from explorer.figures.theme import mixed
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import styled, tip
from explorer.gui.widgets.rows import Index, Table, plate, write

_ROW_NAME_WIDTHS = (40, 210)
_NAMES_MEASURED = 100
_CELL_HEIGHTS = (24, 54)
_WIDEST_CELL = 120
_SCROLL_BAR = 14
_MOST_IN_A_FIGURE = 60  # rows or columns


@dataclass(frozen=True)
class Matrix:
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()
    value: Callable[[int, int], float] = lambda row, column: 0.0
    shade: Callable[[int, int], float] = lambda row, column: 0.0  # from 0 to 1
    written: Callable[[float], str] = str
    corner: str = ""  # the heading of the row names in a saved table


class Grid(QTableView):
    chosen = Signal(int, int)
    menu_wanted = Signal(object, object)
    copy_wanted = Signal()

    def __init__(self, name: str, narrowest_cell: int = 48) -> None:
        super().__init__(showGrid=False)
        self.matrix, self._narrowest = Matrix(), narrowest_cell
        self.magnification = 1.0
        self._model = _Model(self)
        styled(self, "grid").setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)  # Qt would take two lines for one.
        self.setCornerButtonEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._want_menu)
        self.selectionModel().currentChanged.connect(self._tell)

    @property
    def table(self) -> Table:
        matrix = self.matrix

        def cells(row: int) -> list[object]:
            return [matrix.row_names[row], *(matrix.value(row, column) for column in range(len(matrix.column_names)))]

        return Table(self.accessibleName(), [matrix.corner, *matrix.column_names], range(len(matrix.row_names)), cells)

    def show_matrix(self, matrix: Matrix) -> None:
        self._model.beginResetModel()
        self.matrix = matrix
        self._model.endResetModel()
        names = (matrix.row_names[row] for row in range(min(len(matrix.row_names), _NAMES_MEASURED)))
        widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0) + 20
        self.verticalHeader().setFixedWidth(self._within(widest * self.magnification, *_ROW_NAME_WIDTHS))
        self._fit()

    def magnify(self, factor: float) -> None:
        if factor != self.magnification:
            self.magnification = factor
            self.setStyleSheet(f"QHeaderView {{ font-size: {round(13 * factor)}px; }}")
            self.show_matrix(self.matrix)

    def fitted(self, column_name: str) -> str:
        header = self.horizontalHeader()
        elide, room = header.fontMetrics().elidedText, header.defaultSectionSize() - 2
        return "\n".join(elide(line, Qt.TextElideMode.ElideRight, room) for line in column_name.split("\n"))

    def whole(self) -> "Grid":
        """For a figure: a copy with room for every cell, unless those are too many to read."""
        rows, columns = len(self.matrix.row_names), len(self.matrix.column_names)
        if max(rows, columns) > _MOST_IN_A_FIGURE:
            return self
        across, down = self.horizontalHeader(), self.verticalHeader()
        copy = Grid(self.accessibleName(), self._narrowest)
        copy.ensurePolished()
        copy.magnify(self.magnification)
        copy.resize(
            down.width() + columns * across.defaultSectionSize() + _SCROLL_BAR,
            across.sizeHint().height() + rows * down.defaultSectionSize() + _SCROLL_BAR,
        )
        copy.show_matrix(self.matrix)
        return copy

    def select(self, row: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(row, column))

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.copy_wanted.emit() if event.matches(QKeySequence.StandardKey.Copy) else super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # Room for a scroll bar is always left, or its coming and going would resize the cells for ever.
        width = (self.width() - self.verticalHeader().width() - _SCROLL_BAR) // max(1, len(self.matrix.column_names))
        height = (self.height() - self.horizontalHeader().sizeHint().height() - _SCROLL_BAR) // max(
            1, len(self.matrix.row_names)
        )
        self.horizontalHeader().setDefaultSectionSize(self._within(width, self._narrowest, _WIDEST_CELL))
        self.verticalHeader().setDefaultSectionSize(self._within(height, *_CELL_HEIGHTS))

    def _within(self, pixels: float, least: int, most: int) -> int:
        return round(min(max(pixels, least), most * self.magnification))

    def _want_menu(self, place: QPoint) -> None:
        self.menu_wanted.emit(None, self.viewport().mapToGlobal(place))

    def _tell(self, index: Index) -> None:
        if index.isValid():
            self.chosen.emit(index.row(), index.column())


class _Model(QAbstractTableModel):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._grid.matrix.row_names)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._grid.matrix.column_names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        matrix = self._grid.matrix
        names = matrix.column_names if orientation == Qt.Orientation.Horizontal else matrix.row_names
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole) and 0 <= section < len(names):
            name = names[section][:100]
            if role == Qt.ItemDataRole.ToolTipRole:
                return tip(name)
            return self._grid.fitted(name) if orientation == Qt.Orientation.Horizontal else name
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        matrix, row, column = self._grid.matrix, index.row(), index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return matrix.written(matrix.value(row, column))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{matrix.row_names[row]}\n{matrix.column_names[column]}\n{matrix.value(row, column):,.6g}")
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, box = theme(), option.rect.adjusted(1, 1, -1, -1)
        shade = min(max(self._grid.matrix.shade(index.row(), index.column()), 0), 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            plate(painter, option.rect, colours.text)
            box.adjust(1, 1, -1, -1)
        plate(painter, box, QColor(mixed(colours.hover, colours.accent, shade)), 4)
        ink = colours.on_accent if shade > 0.6 else colours.text if shade else colours.muted
        write(
            painter,
            box,
            index.data(),
            ink,
            min(round(12 * self._grid.magnification), max(12, box.width() // 3)),
            align=Qt.AlignmentFlag.AlignCenter,
        )
        painter.restore()
