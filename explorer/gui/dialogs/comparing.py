"""A few documents against one another: a heat map, and any two side by side with the words that they share."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.figures.document_scene import DocumentNames
from explorer.gui.actions.words import offer_table
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import column, frame, row
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.gui.widgets.reader import Reader
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList
from explorer.space.comparing import Weighted, pairwise, shared_words
from explorer.space.documents import METRICS, DocumentSpace

MOST_COMPARED = 30
_SHARED_WORDS = 20


class ComparisonDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, space: DocumentSpace, numbers: Sequence[int]) -> None:
        super().__init__(parent, tr("Compare documents"))
        self._jobs, self._space, self._metric = session.jobs, space, session.state.metric
        self.numbers = [number for number in numbers if not space.is_blank[number]][:MOST_COMPARED]
        self.grid = Grid(tr(METRICS[self._metric]))
        self.grid.chosen.connect(self._compare)
        self.words = WordList(tr("Words that make them alike"))
        self.readers = Reader(), Reader()
        words = Titled(self.words, offer_table(self.words, session))
        words.setFixedWidth(240)
        upper = row((Titled(self.grid, offer_table(self.grid, session)), 1), words, spacing=14)
        lower = row(*((frame(column(reader, margins=10), "picture"), 1) for reader in self.readers), spacing=12)
        self.lay_out((upper, 1), (lower, 1), answers={tr("Close"): lambda: None}, can_cancel=False)
        self.fill_window()
        work = call(pairwise, space, self.numbers, self._metric)
        self._jobs.start("compare", Job(work, self._show_values, owner=self))

    def _show_values(self, values: np.ndarray) -> None:
        closeness = values if self._metric == "cosine" else 1 - values / (values.max(initial=0) or 1)
        names = DocumentNames(self._space.view.corpus.documents, self.numbers)
        self.grid.show_matrix(
            Matrix(
                [f"{place}  {name}" for place, name in enumerate(names, 1)],
                [str(place) for place in range(1, len(names) + 1)],
                lambda row, column: float(values[row, column]),
                lambda row, column: float(closeness[row, column]),
                "{:.3f}".format,
                tr("Document"),
            )
        )
        self.grid.select(0, min(1, len(names) - 1))

    def _compare(self, row: int, column: int) -> None:
        pair = self.numbers[row], self.numbers[column]
        work = call(shared_words, self._space, *pair, _SHARED_WORDS)
        self._jobs.start("compare", Job(work, lambda words: self._show_pair(pair, words), owner=self))

    def _show_pair(self, pair: tuple[int, int], words: list[Weighted]) -> None:
        strongest = max((each.weight for each in words), default=1) or 1
        scored = [Scored(each.word, f"{each.weight:.3f}", each.weight / strongest, (each.weight,)) for each in words]
        self.words.show_words((tr("Word"), tr("Weight")), scored)
        view = self._space.view
        for reader, number in zip(self.readers, pair, strict=True):
            reader.show_document(view.corpus.documents, number)
            reader.light_words(view, number, [each.word for each in words])
