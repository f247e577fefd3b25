"""A list under a small heading, with its tools beside that."""

from PySide6.QtWidgets import QTableView, QWidget

from explorer.gui.widgets.basics import Line, column, row, tip


class Titled(QWidget):
    def __init__(self, rows: QTableView, *tools: QWidget) -> None:
        super().__init__()
        self.rows, self.title = rows, Line(rows.accessibleName(), "section")
        self.heading = row((self.title, 1), *tools, margins=(8, 4, 0, 0), spacing=2)
        self.setLayout(column(self.heading, (rows, 1), spacing=1))

    def explain(self, text: str) -> None:
        self.title.help = tip(text)

    def rename(self, name: str, explanation: str = "") -> None:
        self.title.setText(name)
        self.rows.setAccessibleName(name)
        self.explain(explanation)
