"""The document-term matrix, to scroll through."""

from functools import lru_cache

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from explorer.core.messages import tr
from explorer.corpus.view import View
from explorer.figures.document_scene import DocumentNames
from explorer.gui.actions.words import offer_table
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.gui.widgets.rows import Table
from explorer.gui.widgets.titled import Titled
from explorer.models.sparse import SparseRows

_MOST_CELLS_SAVED_WIDE = 1_000_000


class _TermGrid(Grid):
    long_table: Table | None = None

    @property
    def table(self) -> Table:
        return self.long_table or super().table


class TermMatrixDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, view: View, terms: SparseRows) -> None:
        super().__init__(parent, tr("Document-term matrix"))
        self._vocabulary, words = view.vocabulary, view.vocabulary.words[: terms.width]

        @lru_cache(200)
        def cells_of(row: int) -> dict[int, float]:
            cells = terms.between(row, row + 1)
            return dict(zip(cells.columns.tolist(), cells.values.tolist(), strict=True))

        def value(row: int, column: int) -> float:
            return cells_of(row).get(column, 0)

        def shade(row: int, column: int) -> float:
            return value(row, column) and 0.15 + 0.85 * value(row, column) / max(cells_of(row).values())

        def long_row(cell: int) -> tuple[int, str, float]:
            document = int(terms.bounds.searchsorted(cell, side="right"))
            return document, words[terms.columns[cell]], float(terms.values[cell])

        self.grid = _TermGrid(tr("Document-term matrix"), narrowest_cell=72)
        names = DocumentNames(view.corpus.documents, range(len(terms)))
        self.grid.show_matrix(Matrix(names, words, value, shade, _written, tr("Document")))
        if len(terms) * terms.width > _MOST_CELLS_SAVED_WIDE:  # It is saved as a row for each cell that is not zero.
            header = tr("Document"), tr("Word"), tr("Value")
            self.grid.long_table = Table(self.grid.accessibleName(), header, range(len(terms.values)), long_row)
        self.word = QLineEdit(placeholderText=tr("Find a word"))
        self.word.setFixedWidth(160)
        self.document = QSpinBox(minimum=1, maximum=len(terms))
        self.document.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.document.setAccessibleName(tr("Document"))
        self.word.textChanged.connect(self._go)
        self.document.valueChanged.connect(self._go)
        tools = Label(tr("Document") + " ", "muted"), self.document, self.word, offer_table(self.grid, session)
        titled = Titled(self.grid, *tools)
        share = len(terms.values) / max(1, len(terms) * terms.width)
        sizes = {"documents": len(terms), "words": terms.width, "share": share}
        titled.title.setText(tr("{documents:,} documents × {words:,} words, {share:.2%} of the cells filled", **sizes))
        self.lay_out((titled, 1), answers={tr("Close"): lambda: None}, can_cancel=False)
        self.answers[tr("Close")].setDefault(False)
        self.fill_window()

    def _go(self) -> None:
        self.grid.select(self.document.value() - 1, self._vocabulary.find(self.word.text().strip()) or 0)


def _written(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"{value:.5f}"
