"""A score beside the loss, taken from the snapshots of the model in training."""

import time
import weakref
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.core.messages import UserError, tr
from explorer.core.work import Work
from explorer.gui.compare.examiner import Examiner
from explorer.gui.compare.sheet import answered_text, interval_text
from explorer.gui.compare.tab import measure_of, plotted_test
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, column, row, tip
from explorer.gui.widgets.plot import Plot
from explorer.models.choice import VectorChoice
from explorer.scoring.exams import Exam, Labels
from explorer.scoring.marking import mark_exam
from explorer.scoring.marks import Score
from explorer.space.model import Model

_LANE = "live score"
_SHARE = 0.05  # of one core, at most
Curves = dict[tuple[Exam, VectorChoice], dict[float, Score]]  # by epochs done


@dataclass(eq=False)
class _Plotted(Observed):
    exam: Exam | None = None
    points: object = None  # changes whenever one is added


def _score(model: Model, exam: Exam) -> Work[tuple[Score, float]]:
    """Also the processor time that it took."""
    began = time.thread_time()
    return (yield from mark_exam(model, exam)).score(), time.thread_time() - began


def _epochs(model: Model) -> float:
    curve = model.result.history.curve
    return float(curve[-1, 0]) if len(curve) else 0.0


class _Scorer(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own = _Plotted()
        self._curves: dict[int, Curves] = {}
        self._not_before = 0.0

    def curve(self, model: Model, exam: Exam) -> dict[float, Score]:
        """Scores the model as it stands, if that is due."""
        settings = model.result.settings  # A training's snapshots and its result share this one object.
        if id(settings) not in self._curves:
            self._curves[id(settings)], self._not_before = {}, 0.0
            weakref.finalize(settings, self._curves.pop, id(settings))
        curve, epochs = self._curves[id(settings)].setdefault((exam, model.choice), {}), _epochs(model)
        is_finished = model in self.state.models
        if epochs not in curve and not self.jobs[_LANE] and (is_finished or time.monotonic() >= self._not_before):
            add = partial(self._add, curve, epochs)
            self.jobs.start(_LANE, Job(_score(model, exam), add, failed=partial(self._fail, curve, epochs), quiet=True))
        return curve

    def _add(self, curve: dict[float, Score], epochs: float, outcome: tuple[Score, float]) -> None:
        curve[epochs], self._not_before = outcome[0], time.monotonic() + outcome[1] / _SHARE
        self.own.points = object()

    def _fail(self, curve: dict[float, Score], epochs: float, error: Exception) -> None:
        curve[epochs] = Score(np.nan, np.nan, np.nan, 0, 0)
        if not isinstance(error, UserError):
            self.state.report(error)


class LiveScore(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._scorer = session, session.part(_Scorer)
        self._examiner: Examiner | None = None
        self.test, self.figure = plotted_test(partial(setattr, self._scorer.own, "exam")), Label(look="strong")
        self.plot, self.facts = Plot(tr("Score while training")), Line(look="small")
        self.test.setStyleSheet("QComboBox { padding-top: 1px; padding-bottom: 1px; font-size: 12px; }")
        self.plot.getAxis("left").setWidth(34)
        self.setLayout(column(row((self.test, 1), self.figure), (self.plot, 1), self.facts, spacing=1))
        session.state.watch(self, self._show, "run", "model")
        self._scorer.own.watch(self, self._show, "exam", "points")

    def showEvent(self, event: QShowEvent) -> None:
        if self._examiner is None:  # The tests are not read until they are needed.
            self._examiner = self._session.part(Examiner)
            self._examiner.own.watch(self, self._show, "shipped", "opened")
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.jobs.drop(_LANE)

    def _show(self) -> None:
        if not (self.isVisible() and self._examiner):
            return
        state, chosen = self._session.state, self._scorer.own.exam
        model = state.run.snapshot if state.run else state.model
        # The classifier test, and inferring sentences, are too slow to repeat; word vectors are quick to pool.
        exams = self._examiner.exams_for([model]) if model and model.has_words else []
        infers = model is not None and model.result.has_documents
        exams = [each for each in exams if not (isinstance(each, Labels) or (infers and each.kind == "sentence-pairs"))]
        exam = chosen if chosen in exams else next(iter(exams), None)
        self.test.offer({each: str(each.name) for each in exams})
        self.test.show_value(exam)
        self.test.setEnabled(exam is not None)
        curve = self._scorer.curve(model, exam) if model and exam else {}
        points = np.array([(at, score.value) for at, score in sorted(curve.items()) if score.exists]).reshape(-1, 2)
        self.plot.show_curve(points, points[-1:])
        self.plot.getPlotItem().setVisible(len(points) > 0)
        is_flat = len(set(points[:, 1])) < 2  # Left to itself, the axis would run below 0 in crowded steps.
        self.plot.setYRange(min([0, *points[:, 1]]), 1) if is_flat else self.plot.enableAutoRange(y=True)
        progress = state.run.progress if state.run else None
        self.plot.setXRange(0, progress.epochs if progress else max([1, *curve]), padding=0.03)
        score = curve[max(curve)] if curve else None
        self.figure.setText(f"{score.value:z.3f}" if score and score.exists else "")
        if score and exam:
            self.facts.setText(" · ".join([interval_text(score)] * score.exists + [answered_text(score)]))
            self.plot.setToolTip(tip(tr("{measure}, epoch by epoch.", measure=measure_of(exam))))
        else:
            self.facts.setText(tr("Only word vectors are scored live.") if model and not model.has_words else "")
