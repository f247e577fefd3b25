"""Each topic's share within each label, rating or period."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.jobs import Job
from explorer.gui.naming import topic_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, column, row
from explorer.gui.widgets.column_choice import ColumnChoice
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.space.model import Model
from explorer.space.topics import Shares, topic_shares, topic_words


class TopicShares(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._jobs, self._state = session.jobs, session.state
        self.column, self.note = ColumnChoice(tr("Column")), Paragraph(look="muted")
        self.column.setFixedWidth(180)
        self.column.chosen.connect(self._refresh)
        self.grid = Grid(tr("Shares by column"), narrowest_cell=56)
        top = row(self.column, (self.note, 1), offer_table(self.grid, session), spacing=12)
        self.setLayout(column(top, (self.grid, 1), margins=(16, 12, 10, 8), spacing=8))
        self._state.watch(self, self._refresh, "model")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        model = self._state.model
        if not self.isVisible():
            return
        self._jobs.drop("topic shares")
        self.grid.show_matrix(Matrix())
        documents = model.corpus.documents if model and model.corpus and model.result.topics is not None else None
        self.column.offer_columns(documents)
        chosen = self.column.value
        self.column.setEnabled(chosen is not None)
        if not (model and documents) or self._state.is_live:
            self.note.setText(
                tr("The answers come once the model is ready.") if self._state.run else tr("Find topics first.")
            )
        elif chosen is None:
            self.note.setText(tr("This corpus has no label, rating or date column to compare the topics by."))
        else:
            self.note.setText(
                tr("Each column adds up to 100%, over the documents in brackets. Empty cells are left out.")
            )
            job = Job(topic_shares(model, str(chosen)), lambda shares: self._show(model, shares), owner=self)
            self._jobs.start("topic shares", job)

    def _show(self, model: Model, found: Shares) -> None:
        shares, names = found.shares, []
        for number in range(shares.shape[1]):
            words = ", ".join(each.word for each in topic_words(model, number, 1.0, 3))
            names.append(topic_title(model, number, words))
        greatest = float(shares.max(initial=0)) or 1
        self.grid.show_matrix(
            Matrix(
                names,
                [f"{name}\n({size:,})" for name, size in zip(found.groups, found.sizes.tolist(), strict=True)],
                lambda topic, group: float(shares[group, topic]),
                lambda topic, group: float(shares[group, topic]) / greatest,
                "{:.0%}".format,
                tr("Topic"),
            )
        )
