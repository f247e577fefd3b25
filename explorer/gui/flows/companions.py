"""The words that appear with the one asked about. They come from the text, so they need not wait for vectors."""

from dataclasses import replace

from explorer.corpus.companions import Companion, appears_with, shared_sentences
from explorer.corpus.concordance import Occurrences
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import Company, State

_COMPANIONS = 100


class Companions(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._of: Occurrences | None = None
        self._row = 0
        state.watch(self, self._refresh, "reply")

    def show_sentences(self, companion: Companion | None) -> None:
        self.jobs.drop("shared sentences")
        if companion and self._of:
            work = call(shared_sentences, self._of.view, self._row, companion.row)
            self.jobs.start("shared sentences", Job(work, self._show_shared))
        else:
            self._show_shared(None)

    def _refresh(self) -> None:
        reply = self.state.reply
        occurrences = reply.occurrences if reply else None
        if occurrences is self._of:
            return
        self._of, self.state.company = occurrences, Company()
        self.jobs.drop("companions", "shared sentences")
        if reply and reply.answer and occurrences:
            (self._row,) = reply.answer.query.rows
            self.jobs.start("companions", Job(call(appears_with, occurrences.view, self._row, _COMPANIONS), self._show))

    def _show(self, words: list[Companion]) -> None:
        self.state.company = Company(sorted(words, key=lambda each: each.sentences == 1))  # One sentence proves little.

    def _show_shared(self, sentences: Occurrences | None) -> None:
        self.state.company = replace(self.state.company, shared=sentences)
