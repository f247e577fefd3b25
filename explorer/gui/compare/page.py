"""The Compare page: scores, sweeps, and one space against another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from explorer.core.messages import tr
from explorer.gui.compare.examiner import Examiner
from explorer.gui.compare.leaderboard import Leaderboard
from explorer.gui.compare.scores_tab import ScoresTab
from explorer.gui.compare.sweep_tab import SweepTab
from explorer.gui.contrast.across_tab import AcrossTab
from explorer.gui.contrast.pair_tab import PairTab
from explorer.gui.contrast.seeds_tab import SeedsTab
from explorer.gui.session import Session
from explorer.gui.widgets.basics import clear, column, frame, tabs

_SCORES = 1


class ComparePage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._own = session.part(Examiner).own
        self._makers: dict[str, Callable[[], QWidget]] = {
            tr("Leaderboard"): partial(Leaderboard, session, partial(setattr, self._own, "tab", _SCORES)),
            tr("Scores"): partial(ScoresTab, session),
            tr("Sweeps"): partial(SweepTab, session),
            tr("Neighbours by model"): partial(AcrossTab, session),
            tr("Side by side"): partial(PairTab, session),
            tr("Real or noise"): partial(SeedsTab, session),
        }
        self._holders = {title: column() for title in self._makers}
        self._built: dict[str, QWidget] = {}
        self.tabs = tabs({title: frame(holder) for title, holder in self._holders.items()})
        self.setLayout(column(self.tabs))
        self._own.watch(self, self._show_tab, "tab")
        self._state, self._held = session.state, set[object]()
        self._state.watch(self, self._forget_removed, "models", "corpora")
        self.tabs.currentChanged.connect(partial(setattr, self._own, "tab"))

    def tab(self, title: str) -> QWidget:
        """Built when it is first needed."""
        if title not in self._built:
            self._built[title] = self._makers[title]()
            self._holders[title].addWidget(self._built[title])
        return self._built[title]

    def showEvent(self, event: QShowEvent) -> None:
        self._show_tab()

    def _show_tab(self) -> None:
        self.tab(list(self._makers)[self._own.tab])
        self.tabs.setCurrentIndex(self._own.tab)

    def _forget_removed(self) -> None:
        """A hidden tab's rows would keep a removed model or corpus in memory, so it is dropped until it is needed."""
        earlier, self._held = self._held, {*self._state.corpora, *(model.result for model in self._state.models)}
        if earlier - self._held:
            for title in [title for title, tab in self._built.items() if not tab.isVisible()]:
                del self._built[title]
                clear(self._holders[title])
