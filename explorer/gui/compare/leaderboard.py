"""The project's models side by side: what differs, what it cost, and how they score."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QScrollArea

from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.compare.queues import Queues
from explorer.gui.compare.ranking import Entry, Ranking, rank
from explorer.gui.compare.sheet import Sheet
from explorer.gui.compare.tab import ScoringTab
from explorer.gui.compare.time_note import TimeNote
from explorer.gui.contrast.repeating import offer_repeating
from explorer.gui.jobs import Job, call
from explorer.gui.naming import corpus_titles
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Line, Paragraph, column, no_mnemonic, row, styled
from explorer.gui.widgets.explained import explained_button
from explorer.models.registry import MODELS
from explorer.space.model import Model

_WIDEST_NAME = 620  # Any wider, and the eye loses the row between a name and its scores.


class Leaderboard(ScoringTab):
    def __init__(self, session: Session, show_scores: Callable[[], object]) -> None:
        super().__init__(session)
        self._queues, self._show_scores = session.part(Queues), show_scores
        self._ranking = rank([], {}, {}, None)
        self.fill = explained_button(
            tr("Train a set of models"),
            tr("Train one model of each main family on this corpus, with its default settings."),
            self._queues.fill,
            "primary",
        )
        self.plan, self.message = Line(look="muted"), Paragraph(look="small")
        self.estimate = TimeNote(session.jobs, self.plan)
        self.caution, self.unanswered = Paragraph(look="accent"), Paragraph(look="small")
        self.sheet = Sheet(tr("Leaderboard"))
        self.sheet.header.setSectionsClickable(True)
        self.sheet.header.sectionClicked.connect(self._rank_by)
        self.sheet.rows.chosen.connect(self._open)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(self.sheet)
        menu = offer_table(self.sheet.rows, session, more=self._offer_more)
        top = row(self.fill, (self.plan, 1), self.progress, self.open_test, menu, margins=(8, 0, 0, 0), spacing=12)
        legend = column(self.caution, self.unanswered, self.message, margins=(8, 0, 8, 0))
        styled(self, "canvas").setLayout(column(top, (area, 1), legend, margins=12, spacing=10))
        self.state.watch(self, self.refresh, "models", "corpora", "view")
        self._queues.own.watch(self, self.refresh, "is_filling")

    def update_view(self) -> None:
        models, examiner = self.state.models, self.examiner
        compared = [model for model in models if model.result not in examiner.own.left_out]
        exams = [exam for exam in examiner.exams_for(models) if any(map(exam.suits, models))]
        examiner.want([(model, exam) for exam in exams for model in compared])
        outcomes = {exam: {model: examiner.outcome(model, exam) for model in compared} for exam in exams}
        work = call(rank, models, corpus_titles(self.state.corpora), outcomes, examiner.own.ranked_by)
        self.session.jobs.start("leaderboard", Job(work, self._show_ranking, quiet=True, owner=self))
        self._show_plan()
        self.message.setText(
            tr(
                "Each column uses only the questions that every model can answer; their number is under its name, and "
                "a 95% interval under each score. Bold scores are the best, or too close to it to tell apart. "
                "Click a score to see its wrong answers."
            )
            if models
            else tr("There is no model yet. Train a set of them here, or one in Explore.")
        )

    def _show_plan(self) -> None:
        view, orders, is_filling = self.state.view, self._queues.missing_models, self._queues.own.is_filling
        self.estimate.drop()
        self.fill.setEnabled(bool(orders) and not is_filling)
        if view and orders:
            names = ", ".join(tr(MODELS[order.kind].label) for order in orders)
            self.plan.setText(names) if is_filling else self.estimate.show(orders, view, names)
        elif view:
            self.plan.setText(tr("This corpus has them all."))
        else:
            self.plan.setText("" if self.state.corpus else tr("Open a corpus to train on."))

    def _show_ranking(self, ranking: Ranking) -> None:
        rows = self.sheet.rows
        selected, self._ranking = rows.current and rows.current.model.result, ranking
        saved = ranking.saved_header, lambda entry: entry.saved
        self.sheet.show_rows(ranking.columns, ranking.entries, lambda entry: entry.cells, saved, same_list=True)
        self.sheet.setMaximumWidth(sum(each.width or _WIDEST_NAME for each in ranking.columns))
        self.caution.setText("\n".join(ranking.cautions))
        note = tr("Tests that no model answers ({tests}) are explained in Scores.", tests=", ".join(ranking.unanswered))
        self.unanswered.setText(note if ranking.unanswered else "")
        self.sheet.select(next((entry for entry in ranking.entries if entry.model.result is selected), None))

    def _rank_by(self, place: int) -> None:
        self.examiner.own.ranked_by = self._ranking.keys[place]

    def _open(self, entry: Entry) -> None:
        if (place := self.sheet.rows.clicked_column) is not None:
            if (key := self._ranking.keys[place]) is None or isinstance(key, str):
                return  # A click beside the scores only selects the row.
            self.examiner.own.exam = key
        self._look_at(entry.model)

    def _look_at(self, model: Model) -> None:
        if model in self.state.models:
            self.session.training.show(model)
            self._show_scores()

    def _offer_more(self, menu: QMenu) -> None:
        own, ranks = self.examiner.own, menu.addMenu(tr("Rank by"))
        for place, each in enumerate(self._ranking.columns[1:], 1):
            ranks.addAction(no_mnemonic(each.title.split("\n")[0].removeprefix("↓ ")), partial(self._rank_by, place))
        if entry := self.sheet.rows.current:
            result = entry.model.result
            menu.addSeparator()
            menu.addAction(tr("Show its answers"), partial(self._look_at, entry.model))
            is_out, others = result in own.left_out, tuple(each for each in own.left_out if each is not result)
            menu.addAction(
                tr("Bring it back into the comparison") if is_out else tr("Leave it out of the comparison"),
                partial(setattr, own, "left_out", others if is_out else (*others, result)),
            )
            menu.addSeparator()
            offer_repeating(menu, self, self.session, entry.model)
