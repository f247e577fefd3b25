"""One model on each test: the score, its sections or its scatter plot, and the answers."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSplitter

from explorer.core.messages import UserError, tr
from explorer.gui.actions.words import offer_table
from explorer.gui.compare.answers import Answers
from explorer.gui.compare.scatter import Scatter
from explorer.gui.compare.sheet import Cell, Column, Sheet, answered_text, interval_text, saved_headings, score_cell
from explorer.gui.compare.tab import ScoringTab, measure_of
from explorer.gui.naming import model_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, Paragraph, column, frame, row
from explorer.gui.widgets.explained import explained_choice
from explorer.scoring.exams import Analogies, Exam, Labels, Pairs
from explorer.scoring.reports import Report, Section


def _about(exam: Exam) -> str:
    if isinstance(exam, Analogies):
        return tr(
            "How often the word nearest to b − a + c is the expected one. Questions with an unknown word are skipped."
        )
    if isinstance(exam, Labels):
        return tr("How often logistic regression on the document vectors predicts a label that was kept from it.")
    return tr("How well cosines put the pairs in the order of their ratings: 1 is the same order, and 0 no relation.")


class ScoresTab(ScoringTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._report: Report | None = None
        self._showing: Exam | None = None
        self.models = explained_choice(tr("Model"), tr("The model to score."), session.training.show)
        self.tests = Sheet(tr("Tests"))
        self.tests.rows.selectionModel().currentChanged.connect(self._choose_test)
        picker = row((self.models, 1), offer_table(self.tests.rows, session, more=self._offer_closing), spacing=2)
        side = column(
            column(Label(tr("Model"), "section"), picker, margins=(8, 0, 0, 0)),
            (self.tests, 1),
            column(self.progress, self.open_test, margins=(8, 0, 8, 0)),
            margins=(6, 14, 6, 12),
        )

        self.title, self.figure, self.facts = Line(look="strong"), Label(look="title"), Label(look="muted")
        self.about, self.reason = Paragraph(look="small"), Paragraph()
        self.sections, self.scatter, self.answers = Sheet(tr("Sections")), Scatter(), Answers(session)
        self.sections.rows.selectionModel().currentChanged.connect(self._show_section)
        self.scatter.clicked.connect(self.answers.select_pair)
        self.answers.pointed.connect(self.scatter.point_at)
        self._section_menu = offer_table(self.sections.rows, session)
        heading = row((self.title, 1), self._section_menu), row(self.figure, (self.facts, 1), spacing=14)
        middle = column(
            column(*heading, self.about, self.reason, margins=(8, 0, 8, 6), spacing=4),
            (self.sections, 1000),
            (self.scatter, 1000),
            None,
            margins=(10, 12, 6, 8),
        )
        parts = QSplitter(handleWidth=1, childrenCollapsible=False)
        for number, part in enumerate((frame(side), frame(middle, "canvas"), self.answers)):
            parts.addWidget(part)
            parts.setStretchFactor(number, min(number, 1))
        parts.setSizes([290, 510, 480])
        self.setLayout(row(parts))
        self.state.watch(self, self.refresh, "models", "model")

    def update_view(self) -> None:
        state, examiner = self.state, self.examiner
        model = state.model if state.model in state.models else next(reversed(state.models), None)
        self.models.offer({each: model_title(each, state.models) for each in reversed(state.models)})
        self.models.show_value(model)
        self.models.setEnabled(model is not None)
        outcomes = {exam: examiner.outcome(model, exam) for exam in examiner.exams_for([model])} if model else {}
        exams = list(outcomes)
        chosen = examiner.chosen_among(sorted(exams, key=lambda exam: not (model and exam.suits(model))))
        examiner.want([(model, exam) for exam in sorted(exams, key=lambda exam: exam != chosen)] if model else ())
        self._show_tests(outcomes, chosen)
        self._show_outcome(chosen, outcomes[chosen] if chosen else None)

    def _show_tests(self, outcomes: dict[Exam, Report | UserError | None], chosen: Exam | None) -> None:
        def cells(exam: Exam) -> list[Cell]:
            if isinstance(report := outcomes[exam], Report):
                return [Cell(str(exam.name), answered_text(report.whole.score)), score_cell(report.whole.score)]
            return [Cell(str(exam.name), colour="muted"), Cell("–" if report else "…", colour="faint")]

        def saved(exam: Exam) -> list[object]:
            report = outcomes[exam]
            return [str(exam.name), measure_of(exam), *(report.whole.score if isinstance(report, Report) else ())]

        columns = [Column(tr("Test")), Column(tr("Score"), 100, True, tr("With its 95% interval."))]
        header = [tr("Test"), tr("Measure"), *saved_headings(tr("Score"))]
        self._showing = chosen
        self.tests.show_rows(columns, list(outcomes), cells, (header, saved), same_list=True)
        self.tests.select(chosen)

    def _choose_test(self) -> None:
        if (exam := self.tests.rows.current) not in (None, self._showing):
            self.examiner.own.exam = exam

    def _offer_closing(self, menu: QMenu) -> None:
        closing = menu.addAction(tr("Close this test file"), partial(self.examiner.close, self.tests.rows.current))
        closing.setEnabled(self.tests.rows.current in self.examiner.own.opened.values())

    def _show_outcome(self, exam: Exam | None, outcome: Report | UserError | None) -> None:
        report = outcome if isinstance(outcome, Report) else None
        self.title.setText(str(exam.name) if exam else "")
        self.about.setText(_about(exam) if exam else "")
        has_sections = bool(report and not isinstance(exam, Pairs))
        self.sections.setVisible(has_sections)
        self._section_menu.setVisible(has_sections)
        self.scatter.setVisible(bool(report and isinstance(exam, Pairs) and report.whole.score.answered))
        for part in (self.figure, self.facts, self.answers):
            part.setVisible(report is not None)
        is_new, self._report = report is not self._report, report
        if report is None:
            self.reason.setText(str(outcome or tr("Scoring")) if self.state.models else tr("Train a model first."))
        elif is_new:
            self._show_report(report)

    def _show_report(self, report: Report) -> None:
        def cells(section: Section) -> list[Cell]:
            reason = str(section.reason or "")
            name = tr("All") if section is report.whole else section.name or "–"
            note = " · ".join(filter(None, [answered_text(section.score), reason]))
            return [
                Cell(name, note, is_bold=section is report.whole, help=reason),
                Cell(interval=section.score),
                score_cell(section.score, help_text=reason),
            ]

        def saved(section: Section) -> list[object]:
            return [cells(section)[0].text, *section.score, str(section.reason or "")]

        score, measure = report.whole.score, measure_of(report.marks.exam)
        self.figure.setText(f"{score.value:z.3f}" if score.exists else "–")
        interval = [tr("95% interval {interval}", interval=interval_text(score))] * score.exists
        self.facts.setText(f"{' · '.join([measure, *interval])}\n{answered_text(score)}")
        self.scatter.show_marks(report.marks)
        columns = [Column(tr("Section")), Column("", 130), Column(measure, 100, True)]
        header = [tr("Section"), *saved_headings(measure), tr("Why there is no score")]
        self.sections.show_rows(columns, [report.whole, *report.sections], cells, (header, saved))
        self.sections.select(report.whole)

    def _show_section(self) -> None:
        if self._report and (section := self.sections.rows.current):
            self.reason.setText(str(section.reason or ""))
            self.answers.show_section(self._report, section)
