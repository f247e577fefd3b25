"""A sweep's scores against its setting, growing as the runs end."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QSplitter

from explorer.core.messages import UserError, tr
from explorer.core.setting_texts import setting_texts, value_text
from explorer.gui.actions.words import offer_table
from explorer.gui.compare.queues import Queues
from explorer.gui.compare.sheet import Cell, Column, Sheet, answered_text, saved_headings, score_cell
from explorer.gui.compare.sweep_form import SweepForm
from explorer.gui.compare.sweep_plot import SweepPlot
from explorer.gui.compare.tab import ScoringTab, measure_of, plotted_test
from explorer.gui.contrast.parts import Hint
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, column, frame, row, scrolling
from explorer.gui.widgets.explained import explained_button
from explorer.gui.widgets.quantities import duration
from explorer.models.registry import MODELS
from explorer.scoring.exams import Exam
from explorer.scoring.marks import Score, Standing, standings
from explorer.scoring.reports import Report
from explorer.scoring.sweeps import Sweep
from explorer.space.model import Model

_LANE = "sweep scores"


class _Findings(NamedTuple):
    by_value: dict[int, Standing]  # by the value's place
    by_run: dict[int, Score]


def _compare(sweep: Sweep, reports: Mapping[int, Report]) -> _Findings:
    places = sorted({run % len(sweep.values) for run in reports})
    groups = [[each.marks for run, each in reports.items() if run % len(sweep.values) == place] for place in places]
    alone = standings([[each.marks] for each in reports.values()])
    by_value = {place: each for place, each in zip(places, standings(groups), strict=True) if each.score.exists}
    return _Findings(by_value, {run: each.score for run, each in zip(reports, alone, strict=True)})


class SweepTab(ScoringTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._queues = session.part(Queues)
        self.form, self.plot = SweepForm(session), SweepPlot()
        self.test = plotted_test(partial(setattr, self.examiner.own, "exam"))
        self.test.setMinimumWidth(190)
        self.verdict, self.note = Paragraph(look="strong"), Paragraph(look="small")
        top = row(self.test, self.open_test, None, self.progress, spacing=12)
        self.hint = Hint()
        self.hint.say(
            tr(
                "Which window suits this text? "
                "A sweep trains a model for each value of a setting, and plots their scores."
            )
        )
        results = self.verdict, self.note, (self.plot, 1), (self.hint, 1)
        middle = column(top, *results, margins=(16, 12, 14, 12), spacing=10)

        self.runs = Sheet(tr("Runs of the sweep"))
        self.runs.rows.selectionModel().currentChanged.connect(self._point)
        self.plot.clicked.connect(self.runs.select)
        self.keep = explained_button(
            tr("Keep as a model"), tr("Add the selected run to the project’s models."), self._keep
        )
        title = row(
            Label(tr("Runs of the sweep"), "section"), None, offer_table(self.runs.rows, session), margins=(8, 0, 0, 0)
        )
        self._side = frame(column(title, (self.runs, 1), row(self.keep, margins=(8, 0, 8, 0)), margins=(6, 10, 6, 12)))
        parts = QSplitter(handleWidth=1, childrenCollapsible=False)
        for part in (scrolling(self.form), frame(middle, "canvas"), self._side):
            parts.addWidget(part)
        parts.setStretchFactor(1, 1)
        parts.setSizes([260, 690, 330])
        self.setLayout(row(parts))
        self._queues.own.watch(self, self.refresh, "sweep", "outcomes", "is_sweeping")
        self.state.watch(self, self.refresh, "models", "view")

    @property
    def _models(self) -> dict[int, Model]:
        return {run: each for run, each in sorted(self._queues.own.outcomes.items()) if isinstance(each, Model)}

    def update_view(self) -> None:
        sweep, models, examiner = self._queues.own.sweep, self._models, self.examiner
        if first := next(iter(models.values()), None):
            exams = [exam for exam in examiner.exams_for([first]) if exam.suits(first)]
        else:
            exams = examiner.exams_for([self.state.view]) if self.state.view else []
        exam = examiner.chosen_among(exams)
        self.test.offer({each: str(each.name) for each in exams})
        self.test.show_value(exam)
        self.test.setVisible(exam is not None)
        for part in (self.plot, self._side, self.verdict):
            part.setVisible(sweep is not None)
        self.hint.setVisible(sweep is None)
        examiner.want([(model, exam) for model in models.values()] if exam else ())
        if sweep is None:
            self.session.jobs.drop(_LANE)
            self.note.setText("")
            return
        outcomes = {run: examiner.outcome(model, exam) for run, model in models.items()} if exam else {}
        reports = {run: each for run, each in outcomes.items() if isinstance(each, Report)}
        reasons = (each.whole.reason if isinstance(each, Report) else each for each in outcomes.values())
        show = partial(self._show, sweep, exam, next(filter(None, reasons), None))
        self.session.jobs.start(_LANE, Job(call(_compare, sweep, reports), show, quiet=True, owner=self))

    def _show(self, sweep: Sweep, exam: Exam | None, reason: object, found: _Findings) -> None:
        if sweep is not self._queues.own.sweep:
            return
        self.plot.show_sweep(sweep, f"{exam.name} · {measure_of(exam)}" if exam else tr("Score"), found.by_value)
        self._show_runs(sweep, exam, found.by_run)
        if found.by_value:
            self.verdict.setText(_conclusion(sweep, found.by_value))
            self.note.setText(" ".join(self._notes(sweep, next(iter(found.by_value.values())).score)))
            return
        outcomes = self._queues.own.outcomes.values()
        reason = reason or next((each for each in outcomes if isinstance(each, UserError)), None)
        if self._models and exam is None:
            reason = tr("No test suits this model. Open a test file, or a corpus with labels.")
        if self._queues.own.is_sweeping:
            waiting = tr("The plot grows as the runs end.")
        else:
            waiting = tr("Scoring") if outcomes else tr("No run has ended.")
        self.verdict.setText(tr("No score on this test.") if reason else waiting)
        self.note.setText(str(reason or ""))

    def _notes(self, sweep: Sweep, score: Score) -> list[str]:
        notes = [tr("All runs are scored on the same questions: {answered}.", answered=answered_text(score))]
        notes.append(
            tr("The band is the 95% interval. Gaps are judged question by question, and can be clear inside it.")
        )
        if sweep.seeds > 1:
            notes.append(tr("Small dots are single seeds."))
        elif sweep.runs[0][1] is not None:
            notes.append(tr("With one seed, part of any difference is chance."))
        settings = [setting_texts(model.result.settings) for model in self._models.values()]
        moved = [
            label for label, value in settings[0].items() if any(each.get(label, value) != value for each in settings)
        ]
        if moved := [label for label in moved if label not in (tr(sweep.varied.label), tr("Seed"))]:
            notes.append(tr("Left automatic, these changed with it: {names}.", names=", ".join(moved)))
        return notes

    def _show_runs(self, sweep: Sweep, exam: Exam | None, scores: Mapping[int, Score]) -> None:
        outcomes, runs, models, is_running = (
            self._queues.own.outcomes,
            sweep.runs,
            self._models,
            self._queues.own.is_sweeping,
        )
        seconds = {run: model.result.history.seconds for run, model in models.items()}

        def cells(run: int) -> list[Cell]:
            value, seed = runs[run]
            notes = [f"{tr('Seed')} {seed}"] * (sweep.seeds > 1)
            if run not in models:
                notes.append(str(outcomes.get(run) or (tr("to come") if is_running else tr("cancelled"))))
                colour = "danger" if run in outcomes else "faint"
                return [Cell(value_text(sweep.varied, value), " · ".join(notes), colour), Cell(), Cell()]
            notes += [tr("kept")] * self._queues.is_kept(models[run])
            score = score_cell(scores[run]) if run in scores else Cell("…" if exam else "", colour="faint")
            return [Cell(value_text(sweep.varied, value), " · ".join(notes)), Cell(duration(seconds[run])), score]

        def saved(run: int) -> list[object]:
            return [*runs[run], seconds.get(run), *scores.get(run, ())]

        name = tr(sweep.varied.label)
        columns = [Column(name), Column(tr("Time"), 66, True), Column(tr("Score"), 100, True)]
        header = [name, tr("Seed"), tr("Seconds"), *saved_headings(str(exam.name) if exam else tr("Score"))]
        by_value = np.arange(len(runs)).reshape(-1, len(sweep.values)).T.ravel().tolist()
        self.runs.show_rows(columns, by_value, cells, (header, saved), same_list=True)
        self._point()

    def _point(self) -> None:
        sweep, run = self._queues.own.sweep, self.runs.rows.current
        model = self._models.get(run)
        self.keep.setEnabled(model is not None and not self._queues.is_kept(model))
        self.plot.point_at(run % len(sweep.values) if sweep and run is not None else None)

    def _keep(self) -> None:
        sweep, run = self._queues.own.sweep, self.runs.rows.current
        if sweep and (model := self._models.get(run)):
            value, seed = sweep.runs[run]
            parts = [tr(MODELS[sweep.kind].label), f"{tr(sweep.varied.label)} {value_text(sweep.varied, value)}"]
            self._queues.keep(model, " · ".join(parts + [f"{tr('Seed')} {seed}"] * (sweep.seeds > 1)))


def _conclusion(sweep: Sweep, found: Mapping[int, Standing]) -> str:
    best = max(found, key=lambda place: found[place].score.value)
    names = {place: value_text(sweep.varied, sweep.values[place]) for place in found}
    text = tr(
        "Highest: {name} {value}, at {score:z.3f}.",
        name=tr(sweep.varied.label),
        value=names[best],
        score=found[best].score.value,
    )
    close = [names[place] for place in found if found[place].is_leading and place != best]
    if len(found) == 1:
        return text
    if len(close) == len(found) - 1:
        return f"{text} {tr('It is not clearly above any other value.')}"
    if close:
        return f"{text} {tr('Too close to tell apart from it: {values}.', values=', '.join(close))}"
    return f"{text} {tr('Every other value is clearly lower.')}"
