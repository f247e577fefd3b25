"""The first rows of a file, with the words that each will give."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from explorer.core.messages import tr
from explorer.corpus.reading import Preview
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip

_SHOWN_CHARACTERS = 300
_MOST_COLUMNS = 60
_OTHER_COLUMN_WIDTH = 110


class PreviewTable(QTableWidget):
    """The text, its words and its label come first, wherever they stand in the file."""

    column_clicked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._names: list[str | None] = []  # None is the column of words
        self.setAccessibleName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(42)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().sectionClicked.connect(self._click)

    def show_preview(self, preview: Preview | None) -> None:
        self.setColumnCount(0)
        self.setRowCount(len(preview.rows) if preview else 0)
        if preview is None:
            return
        texts = preview.options.text_columns or preview.columns[-1:]
        others = [name for name in preview.columns if name not in texts]
        others = sorted(others, key=lambda name: name != preview.options.label_column)[:_MOST_COLUMNS]
        self._names = [*texts, None, *others]
        self.setColumnCount(len(self._names))
        self.setHorizontalHeaderLabels([tr("Words") if name is None else name for name in self._names])
        wide = (self.viewport().width() - min(len(others), 2) * _OTHER_COLUMN_WIDTH) // (len(texts) + 1)
        for place, name in enumerate(self._names):
            self.setColumnWidth(place, _OTHER_COLUMN_WIDTH if name in others else max(wide, 160))
            if name is not None:
                source = preview.columns.index(name)
                for number, cells in enumerate(preview.rows):
                    is_read = name in texts and bool(preview.texts[number])
                    self._put(number, place, cells[source], theme().text if is_read else theme().muted, is_read)

    def show_words(self, rows: Sequence[Sequence[str]]) -> None:
        for number, words in enumerate(rows):
            self._put(number, self._names.index(None), " · ".join(words[:80]), theme().accent)

    def _put(self, row: int, column: int, text: str, colour: str, is_lit: bool = False) -> None:
        item = QTableWidgetItem(" ".join(text[:_SHOWN_CHARACTERS].split()))
        item.setToolTip(tip(text[: 2 * _SHOWN_CHARACTERS]))
        item.setForeground(QColor(colour))
        if is_lit:
            item.setBackground(QColor(theme().accent_soft))
        self.setItem(row, column, item)

    def _click(self, place: int) -> None:
        if (name := self._names[place]) is not None:
            self.column_clicked.emit(name)
