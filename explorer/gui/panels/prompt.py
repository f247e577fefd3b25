"""What an answer panel shows when it has no answer: the reason, and queries to try."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, button, clear, column, row, styled
from explorer.space.formula import as_term
from explorer.space.model import NO_VECTORS
from explorer.space.query import UnknownWord
from explorer.storage.samples import example_queries


class Prompt(QWidget):
    def __init__(self, session: Session, invitation: str, formulas_only: bool = False) -> None:
        super().__init__()
        self._session, self._invitation, self._formulas_only = session, invitation, formulas_only
        self.text, self._heading, self._chips = Paragraph(), Label(look="section"), column()
        self._offered: dict[str, str] = {}
        self.setLayout(column(self.text, 8, self._heading, row(self._chips, None), None, margins=8))
        session.state.watch(self, self._show, "reply", "model", "run")

    def _show(self) -> None:
        state = self._session.state
        problem = state.reply.problem if state.reply else None
        offered: dict[str, str] = {}
        if isinstance(problem, UnknownWord):
            is_alone = problem.word == state.query
            for word in problem.suggestions:
                offered[word] = word if is_alone else state.query.replace(problem.word, as_term(word), 1)
        elif state.model and state.model.has_words and not problem:
            offered = {text: text for text in example_queries(state.model) if " - " in text or not self._formulas_only}
        waiting = tr("The answers come once the model is ready.") if state.run else tr("Train a model first.")
        text = str(problem) if problem else self._invitation if state.model else waiting
        if state.model and not state.model.has_vectors:
            problem, text = None, tr(NO_VECTORS)
        elif state.model and not state.model.has_words:
            problem, text = None, tr("This model has vectors for documents alone. Train Skip-gram to explore words.")
        styled(self.text, "strong" if problem else "muted").setText(text[:400])
        self._heading.setText(tr("Did you mean") if problem else tr("Try"))
        self._heading.setVisible(bool(offered))
        if offered != self._offered:
            self._offered = offered
            clear(self._chips)
            for label, query in offered.items():
                self._chips.addWidget(button(label[:28], partial(self._session.asking.ask, query), "chip"))
