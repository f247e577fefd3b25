"""What a job is doing, how far it is, and a way to cancel it."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from explorer.core.messages import tr
from explorer.gui.jobs import Job, Jobs
from explorer.gui.widgets.basics import Line, row, tool
from explorer.gui.widgets.quantities import time_left

_PATIENCE_SECONDS = 0.35  # Quicker work would only flash.
_STEPS = 1000


class Activity(QFrame):
    refreshed = Signal()

    def __init__(self, jobs: Jobs, which: Callable[[], Job | None]) -> None:
        super().__init__()
        self._jobs, self._which = jobs, which
        self.job: Job | None = None
        self.text, self.bar = Line(look="small"), QProgressBar(textVisible=False)
        self.bar.setMinimumWidth(90)
        self.cancel = tool("close", tr("Cancel"), lambda: self.job.cancel() if self.job else None)
        self.parts = row(self.text, self.bar, self.cancel, spacing=10)
        self.setLayout(self.parts)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._refresh)
        jobs.changed.connect(self._refresh)
        self.hide()
        self._timer.start()

    def _refresh(self) -> None:
        if self._jobs.is_idle:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        self.job = job = self._which()
        progress = job.progress if job and time.monotonic() - job.began > _PATIENCE_SECONDS else None
        self.setVisible(progress is not None)
        if job and progress:
            left = job.seconds_left
            self.text.setText(f"{progress.stage} · {time_left(left)}" if left and left > 2 else str(progress.stage))
            self.bar.setMaximum(0 if progress.fraction is None else _STEPS)
            self.bar.setValue(round((progress.fraction or 0) * _STEPS))
            self.refreshed.emit()
