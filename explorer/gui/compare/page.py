"""The Compare page: scores, sweeps, and one space against another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from explorer.core.messages import tr
from explorer.gui.compare.examiner import Examiner
from explorer.gui.compare.leaderboard import Leaderboard
from explorer.gui.compare.scores_tab import ScoresTab
from explorer.gui.compare.sweep_tab import SweepTab
from explorer.gui.contrast.tabs import contrast_tabs
from explorer.gui.session import Session
from explorer.gui.widgets.basics import column, frame, tabs

_SCORES = 1


class ComparePage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._own = session.part(Examiner).own
        self._makers: dict[str, Callable[[], QWidget]] = {
            tr("Leaderboard"): partial(Leaderboard, session, partial(setattr, self._own, "tab", _SCORES)),
            tr("Scores"): partial(ScoresTab, session),
            tr("Sweeps"): partial(SweepTab, session),
            **contrast_tabs(session),
        }
        self._holders = {title: frame(column()) for title in self._makers}
        self._built: dict[str, QWidget] = {}
        self.tabs = tabs(self._holders)
        self.setLayout(column(self.tabs))
        self._own.watch(self, self._show_tab, "tab")
        self.tabs.currentChanged.connect(partial(setattr, self._own, "tab"))

    def tab(self, title: str) -> QWidget:
        """Built when it is first needed."""
        if title not in self._built:
            self._built[title] = self._makers[title]()
            layout = self._holders[title].layout()
            assert layout is not None
            layout.addWidget(self._built[title])
        return self._built[title]

    def _show_tab(self) -> None:
        self.tab(list(self._makers)[self._own.tab])
        self.tabs.setCurrentIndex(self._own.tab)
