"""The main page: what to train on the left, the map in the middle, the answers on the right."""

from PySide6.QtWidgets import QSplitter

from explorer.core.messages import tr
from explorer.gui.panels.analogy import AnalogyPanel
from explorer.gui.panels.board import Board, StageFoot
from explorer.gui.panels.corpus_picker import CorpusPicker
from explorer.gui.panels.documents import DocumentsPanel
from explorer.gui.panels.map import MapPanel
from explorer.gui.panels.model_form import ModelForm
from explorer.gui.panels.model_list import ModelList
from explorer.gui.panels.neighbours import NeighboursPanel
from explorer.gui.panels.training_strip import TrainingStrip
from explorer.gui.session import Session
from explorer.gui.widgets.basics import column, frame, row, tabs


class ExplorePage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._state = state = session.state
        self.corpus, self.form, self.models = CorpusPicker(session), ModelForm(session), ModelList(session)
        self.map, self.strip = MapPanel(session), TrainingStrip(session)
        self.neighbours, self.analogy = NeighboursPanel(session), AnalogyPanel(session)
        self.documents = DocumentsPanel(session)
        self._names = ["neighbours", "analogy", "documents"]
        self.tabs = tabs(
            {tr("Neighbours"): self.neighbours, tr("Analogy"): self.analogy, tr("Documents"): self.documents}
        )
        state.watch(self, self._show_tab, "tab")
        self.tabs.currentChanged.connect(self._choose_tab)

        self.board, self.foot = Board(session), StageFoot(session)
        self._sidebar = sidebar = frame(
            column(self.corpus, self.form, (self.models, 1), margins=(0, 10, 0, 8), spacing=12)
        )
        sidebar.setMinimumWidth(250)
        self.tabs.setMinimumWidth(320)
        self._below = frame(column(self.strip))
        middle = frame(row((column((self.map, 1), self._below, self.foot, spacing=0), 1), self.board, spacing=0))
        for part, stretch in ((sidebar, 0), (middle, 5), (self.tabs, 1)):
            self.addWidget(part)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setSizes([260, 670, 348])
        self.setFocusProxy(self.map.search)
        state.watch(self, self._show_parts, "is_presenting", "subject", "model")

    def _show_parts(self) -> None:
        state = self._state
        for part in (self._sidebar, self._below, self.tabs):
            part.setVisible(not state.is_presenting)
        self.foot.setVisible(state.is_presenting)
        self.board.setVisible(state.is_presenting and not state.shows_relations)

    def _show_tab(self) -> None:
        self.tabs.setCurrentIndex(self._names.index(self._state.tab))

    def _choose_tab(self, number: int) -> None:
        self._state.tab = self._names[number]
