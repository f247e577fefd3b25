"""What the tabs that show scores share."""

import html
from collections.abc import Callable

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from explorer.core.messages import tr
from explorer.gui.appearance import theme
from explorer.gui.compare.examiner import LANE, Examiner
from explorer.gui.dialogs.files import ask_to_open
from explorer.gui.panels.activity import Activity
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, row
from explorer.gui.widgets.explained import explained_button, explained_choice
from explorer.gui.widgets.plot import Plot
from explorer.scoring.exams import Exam, Pairs

_PATTERNS = "*.txt *.tsv *.csv *.xlsx *.xls *.ods *.json *.jsonl"


def measure_of(exam: Exam) -> str:
    return tr("Spearman’s ρ") if isinstance(exam, Pairs) else tr("Accuracy")


def title_axes(plot: Plot, across: str, up: str) -> None:
    plot.getAxis("left").setWidth(60)
    for side, title in (("bottom", across), ("left", up)):
        plot.getAxis(side).setLabel(html.escape(title), color=theme().muted)
        plot.getAxis(side).setStyle(maxTextLevel=1, maxTickLevel=1)


def plotted_test(choose: Callable[[Exam], object]) -> Choice:
    return explained_choice(tr("Test"), tr("The test whose score is plotted."), choose)


class ScoringTab(QFrame):
    """A tab that is out of sight starts no scoring."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.state, self.examiner = session, session.state, session.part(Examiner)
        self.open_test = explained_button(
            tr("Open a test file…"),
            tr("Score on your own analogies (four words a row) or rated pairs (two words or sentences and a number)."),
            lambda: ask_to_open(self, session.preferences, _PATTERNS, self.examiner.open, tr("Tests")),
            "link",
        )
        self.activity = Activity(session.jobs, lambda: session.jobs[LANE])
        self.resume = explained_button(
            tr("Go on scoring"), tr("Work out the scores that were cancelled."), self.examiner.resume, "link"
        )
        self.progress = row(self.activity, self.resume)
        self.examiner.own.watch(self, self.refresh, "shipped", "opened", "exam", "outcomes", "left_out", "ranked_by")

    def refresh(self) -> None:
        if self.isVisible():
            self.update_view()
            self.resume.setVisible(self.examiner.is_halted)

    def update_view(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # Scoring goes on in a minimised window.
            self.examiner.want(())
