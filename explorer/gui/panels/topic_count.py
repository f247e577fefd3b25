"""Trains with several numbers of topics, and plots their coherence."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.core.messages import UserError, tr
from explorer.core.work import Progress
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, button, clear, column, frame, row
from explorer.gui.widgets.plot import Plot
from explorer.space.topics import CoherenceProgress, coherence_by_count

_USUAL_COUNTS = "5, 10, 15, 20, 30, 40"
_MOST_COUNTS = 30


class TopicCount(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.counts = QLineEdit(_USUAL_COUNTS)
        self.counts.setAccessibleName(tr("Numbers to try"))
        self.counts.returnPressed.connect(self._start)
        self.start = button(tr("Try them"), self._start, "primary")
        self.plot, self._choices = Plot(tr("Coherence")), row()
        explanation = tr(
            "Each number gets a model of its own. Higher coherence means topics whose words belong together. "
            "Take a peak, or the point where the curve levels off, and then judge by reading the topics."
        )
        form = row(Label(tr("Numbers to try")), (self.counts, 1), self.start, spacing=10)
        parts = Paragraph(explanation, "muted"), form
        self._curve = frame(column(Label(tr("Coherence by number of topics"), "section"), (self.plot, 1), spacing=10))
        self.setLayout(column(*parts, (self._curve, 100), self._choices, None, margins=(16, 14, 16, 12), spacing=10))
        self._state.watch(self, self._reset, "view")

    def _reset(self) -> None:
        self._session.jobs.drop("topic count")
        self.start.setEnabled(self._state.view is not None)
        self._show([])

    def _start(self) -> None:
        typed = self.counts.text().replace(",", " ").replace(";", " ").split()
        if not (0 < len(typed) <= _MOST_COUNTS and all(map(str.isdecimal, typed))):
            self._state.report(UserError("List up to {limit} whole numbers, such as 5, 10, 20.", limit=_MOST_COUNTS))
        elif view := self._state.view:
            self._state.notice = None
            work = coherence_by_count(view, self._session.training.topic_settings, sorted(set(map(int, typed))))
            self._session.jobs.start("topic count", Job(work, self._show, progressed=self._advance, owner=self))

    def _advance(self, progress: Progress) -> None:
        if isinstance(progress, CoherenceProgress) and len(progress.points) != len(self._points):
            self._show(list(progress.points))

    def _show(self, found: list[tuple[int, float]]) -> None:
        self._points = points = np.array(found, float).reshape(-1, 2)
        self._curve.setVisible(bool(found))
        self.plot.show_curve(points, points)
        self.plot.getAxis("bottom").setTicks([[(count, str(count)) for count, _ in found]])
        clear(self._choices)
        if found:
            self._choices.addWidget(Label(tr("Train with"), "muted"))
        best = max(found, key=lambda point: point[1], default=None)
        for count, coherence in found[:12]:
            look = "chip" if (count, coherence) == best else ""
            self._choices.addWidget(button(str(count), partial(self._session.training.find_topics, count), look))
        self._choices.addStretch(1)
