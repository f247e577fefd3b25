"""People's ratings of pairs against a model's cosines."""

from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Signal

from explorer.core.messages import tr
from explorer.figures.theme import translucent
from explorer.gui.appearance import theme
from explorer.gui.compare.tab import title_axes
from explorer.gui.widgets.basics import tip
from explorer.gui.widgets.plot import Plot
from explorer.scoring.exams import Pairs
from explorer.scoring.marks import Marks

_MOST_POINTS = 4000


class Scatter(Plot):
    clicked = Signal(int)  # a question

    def __init__(self) -> None:
        super().__init__(tr("Ratings against cosines"))
        self._marks: Marks | None = None
        self.points = pyqtgraph.ScatterPlotItem(
            size=7, pen=None, brush=translucent(theme().accent, 0.4), hoverable=True, hoverSize=11, tip=self._describe
        )
        self.points.sigClicked.connect(self._tell)
        self.addItem(self.points)
        self.tip.setSize(13)
        self.tip.setBrush(theme().danger)
        title_axes(self, tr("Rating"), tr("Cosine"))

    def show_marks(self, marks: Marks) -> None:
        if marks is not self._marks and isinstance(marks.exam, Pairs):
            self._marks, numbers = marks, np.flatnonzero(marks.is_answered)
            numbers = numbers[:: len(numbers) // _MOST_POINTS + 1]
            self.points.setData(marks.exam.ratings[numbers], marks.values[numbers], data=numbers)
            self.tip.clear()

    def point_at(self, question: int) -> None:
        if (marks := self._marks) and isinstance(marks.exam, Pairs) and self.isVisible():
            shown = np.array([question] if marks.is_answered[question] else [], int)
            self.tip.setData(marks.exam.ratings[shown], marks.values[shown])

    def _describe(self, x: float, y: float, data: int) -> str:
        exam = self._marks.exam if self._marks else None
        return tip("\n".join(text[:200] for text in exam.question(data))) if isinstance(exam, Pairs) else ""

    def _tell(self, _: object, points: Any) -> None:
        self.clicked.emit(int(points[0].data()))
