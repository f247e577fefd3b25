"""Documents by their titles and first words."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from explorer.core.messages import tr
from explorer.corpus.documents import Documents
from explorer.gui.appearance import theme
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.reader import document_title
from explorer.gui.widgets.rows import BOLD, NORMAL, RIGHT, Rows, write
from explorer.space.documents import Similar

_OPENING = 300  # characters


def number_of(row: int | Similar) -> int:
    return row.document if isinstance(row, Similar) else int(row)


class DocumentList(Rows):
    row_height = 46
    documents: Documents

    def show_documents(self, documents: Documents, rows: Sequence[int] | Sequence[Similar], measure: str = "") -> None:
        """With the name of a `measure`, the rows are scored."""
        self.documents = documents
        header = [tr("Document"), *documents.columns, tr("Text")]

        def cells(row: int | Similar) -> list[object]:
            number = number_of(row)
            own = [number + 1, *(values[number] for values in documents.columns.values()), documents.texts[number]]
            return [row.score, row.copies, *own] if isinstance(row, Similar) else own

        self.show_table([measure, tr("Copies"), *header] if measure else header, rows, cells)

    def tooltip(self, row: int | Similar) -> str:
        text = self.documents.texts[number_of(row)][:_OPENING]
        return tip(f"{self.table.header[0]} {row.score:.5f}\n{text}" if isinstance(row, Similar) else text)

    def paint_row(self, painter: QPainter, box: QRect, row: int | Similar) -> None:
        number, colours = number_of(row), theme()
        text = " ".join(self.documents.texts[number][:_OPENING].split())
        title, label = self.documents.title(number), self.documents.label(number)
        upper = QRect(box.left(), box.top() + 4, box.width(), 19)
        lower = upper.translated(0, 18)
        if isinstance(row, Similar):
            upper.adjust(0, 0, -6 - write(painter, upper, f"{row.score:.3f}", colours.muted, 12, align=RIGHT), 0)
            if row.copies > 1:
                lower.adjust(0, 0, -6 - write(painter, lower, f"×{row.copies:,}", colours.accent, 12, BOLD, RIGHT), 0)
        write(painter, upper, title or text, colours.text, 13, BOLD if title else NORMAL)
        below = text if title else document_title(self.documents, number)
        write(painter, lower, f"{label} · {below}" if label else below, colours.muted, 12)
