"""The page for a corpus: its cleaning, its frequency table and Zipf plot, and a concordance."""

import numpy as np
from PySide6.QtWidgets import QSplitter

from explorer.core.messages import tr
from explorer.corpus.concordance import Occurrences, Sentence
from explorer.corpus.view import View
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.jobs import Job, call
from explorer.gui.naming import occurrence_count, row_account
from explorer.gui.panels.cleaning_form import CleaningForm
from explorer.gui.panels.corpus_picker import CorpusPicker
from explorer.gui.panels.frequencies import Frequencies
from explorer.gui.panels.sentence_encoder import train_when_ready
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, button, column, frame, row, scrolling, tip
from explorer.gui.widgets.plot import Plot
from explorer.gui.widgets.sentence_list import Concordance
from explorer.gui.widgets.titled import Titled

_ZIPF_POINTS = 400


class CorpusPage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._session, self._state = session, session.state
        self._view: View | None = None
        self.picker, self.form = CorpusPicker(session), CleaningForm(session)
        self.train = button(tr("Train with this cleaning"), lambda: train_when_ready(self, session), "primary")
        self.account, self.frequencies = Paragraph(look="muted"), Frequencies(session)
        self.frequencies.selected.connect(self._select)
        self.zipf = Plot(tr("Count by rank (Zipf’s law)"))
        self.zipf.setFixedHeight(190)
        self.zipf.setToolTip(
            tip(tr("On log scales natural text falls along a line. The faint one has count ∝ 1 / rank."))
        )
        self.concordance = Concordance(tr("In the text"))
        self.concordance.chosen.connect(self._open)
        self._concordance = Titled(self.concordance, offer_table(self.concordance, session))

        bottom = row(self.train, margins=(14, 0, 14, 0))
        sidebar = frame(column(self.picker, (scrolling(self.form), 1), bottom, margins=(0, 10, 0, 10), spacing=12))
        plot = column(self.account, 4, Label(self.zipf.accessibleName(), "section"), self.zipf, margins=(8, 0, 8, 0))
        self.addWidget(sidebar)
        self.addWidget(frame(column(self.frequencies, margins=(6, 12, 6, 4)), "canvas"))
        self.addWidget(frame(column(plot, (self._concordance, 1), margins=(8, 14, 6, 4)), "canvas"))
        self.setStretchFactor(1, 1)
        self.setStretchFactor(2, 3)
        self.setSizes([304, 390, 584])
        self.setFocusProxy(self.frequencies.list)
        self._state.watch(self, self._show, "view", "page")

    def _show(self) -> None:
        view = self._state.view
        if self._state.corpus is None or (self._view and self._view.corpus not in self._state.corpora):
            self._view = None
        if view is None or view is self._view or self._state.page != "corpus":
            return
        self._view = view
        self.account.setText(row_account(view))
        self.frequencies.show_view(view)

    def _select(self, row: int | None) -> None:
        if not (view := self._view):
            return
        self._show_zipf(view, row)
        self._session.jobs.drop("concordance")
        if row is None:
            self.concordance.show_sentences(None)
            self._concordance.title.setText(tr("Choose a kept word to see it in the text."))
        else:
            self._session.jobs.start("concordance", Job(call(Occurrences, view, row), self._show_sentences, owner=self))

    def _show_zipf(self, view: View, row: int | None) -> None:
        counts = np.concatenate([view.vocabulary.counts, view.rare.counts])
        ranks = np.unique(np.geomspace(1, len(counts), _ZIPF_POINTS).round().astype(int)) if len(counts) else counts
        points = np.log10(np.column_stack([ranks, counts[ranks - 1]]))
        marked = points[:0] if row is None else np.log10([[row + 1, counts[row]]])
        self.zipf.show_curve(points, marked)
        level = points.sum(axis=1).mean() if len(points) else 0
        self.zipf.show_faint([np.array([[x, level - x] for x in (0, min(level, points[:, 0].max(initial=0)))])])
        self.zipf.label_powers_of_ten()

    def _show_sentences(self, found: Occurrences) -> None:
        self.concordance.show_sentences(found)
        self._concordance.title.setText(f"{found.word} · {occurrence_count(found)}")

    def _open(self, sentence: Sentence) -> None:
        if isinstance(found := self.concordance.rows, Occurrences):
            open_document(self, self._session, found.view.corpus, sentence.document, sentence[1:4])
