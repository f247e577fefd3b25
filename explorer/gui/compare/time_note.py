"""How long a queue of models will take. On a large corpus even the estimate is too slow for the window's thread."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel

from explorer.core.messages import tr
from explorer.corpus.view import View
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.widgets.quantities import duration
from explorer.models.kind import Estimate
from explorer.scoring.queueing import Order, estimate_all


class TimeNote:
    def __init__(self, jobs: Jobs, label: QLabel) -> None:
        self._jobs, self._label, self._lane = jobs, label, f"estimate {id(label)}"

    def show(self, orders: Sequence[Order], view: View, text: str) -> None:
        def add_time(estimate: Estimate) -> None:
            self._label.setText(f"{text} · {tr('about {time}', time=duration(estimate.seconds, roughly=True))}")

        if not self._label.text().startswith(text):
            self._label.setText(text)
        self._jobs.start(self._lane, Job(call(estimate_all, orders, view), add_time, quiet=True, owner=self._label))

    def drop(self) -> None:
        self._jobs.drop(self._lane)
