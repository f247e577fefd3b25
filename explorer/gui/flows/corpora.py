"""Brings text in, and keeps the view in step with the corpus and its cleaning."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from explorer.core.messages import Message
from explorer.core.work import Work
from explorer.core.worker import in_own_process
from explorer.corpus import kiwi_tokenizer
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.reading import ReadOptions, pasted_documents, read_documents
from explorer.corpus.view import View, make_view
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.training import Training
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import Notice, State
from explorer.storage import samples
from explorer.storage.analysis_cache import corpus_of
from explorer.storage.vectors import open_vectors


def _read(paths: Sequence[Path], options: ReadOptions, settings: AnalysisSettings) -> Work[Corpus]:
    # Parsing a workbook or a large JSON value holds the GIL, and cannot be interrupted.
    documents = yield from in_own_process(Message("Reading the files"), read_documents, paths, options)
    return (yield from corpus_of(documents, settings))


def _paste(text: str, name: str) -> Work[Corpus]:
    return (yield from corpus_of(pasted_documents(text, name)))


class Corpora(Flow):
    def __init__(self, state: State, jobs: Jobs, training: Training) -> None:
        super().__init__(state, jobs)
        self._training = training
        self._wanted: tuple[Corpus, Cleaning] | None = None
        state.watch(self, self._refresh, "corpus", "corpora")
        state.watch(self, self._warm_up_queries, "model")

    def open_sample(self, key: str) -> None:
        if corpus := next((corpus for corpus in self.state.corpora if corpus.sample == key), None):
            self.jobs.drop("open")
            self._take(corpus)
        else:
            self._open(partial(samples.open_sample, key))

    def read(self, paths: Sequence[Path], options: ReadOptions, settings: AnalysisSettings) -> None:
        self._open(partial(_read, paths, options, settings))

    def paste(self, text: str, name: str) -> None:
        self._open(partial(_paste, text, name))

    def open_vectors(self, paths: Sequence[Path]) -> None:
        self.state.notice = None
        self.jobs.start("open", Job(open_vectors(paths), self._training.add, quiet=True))

    def select(self, corpus: Corpus | None) -> None:
        state = self.state
        if corpus is not state.corpus:
            state.turn_to(corpus)
            state.query, state.document_query, state.pinned = "", None, ()
            if state.run and state.run.view.corpus is corpus:
                self._training.show_run()
            else:
                self._training.show_newest()

    def remove(self, corpus: Corpus) -> None:
        """With its models."""
        state = self.state
        if state.run and state.run.view.corpus is corpus:
            self._training.abandon()
        for model in reversed(state.models):  # Removing one replaces none before it.
            if model.corpus is corpus:
                self._training.remove(model)
        state.corpora = {each: cleaning for each, cleaning in state.corpora.items() if each is not corpus}
        self.select(next(reversed(list(state.corpora)), None))
        if not state.corpora:
            state.page = "explore" if state.models else "welcome"

    def _open(self, opener: Callable[[], Work[Corpus]], part: Corpus | None = None) -> None:
        """`part` is what an earlier, stopped analysis gave; its cleaning carries over."""

        def take(corpus: Corpus) -> None:
            self._take(corpus, self.state.corpora.get(part) if part else None)
            if corpus.is_partial:
                text = Message("This corpus is partial: only the part analysed so far is in it.")
                self.state.notice = Notice(
                    text, action=(Message("Analyse the rest"), partial(self._open, opener, corpus))
                )

        self.state.notice = None
        self.jobs.start("open", Job(opener(), take, quiet=True))

    def _take(self, corpus: Corpus, cleaning: Cleaning | None = None) -> None:
        state = self.state
        state.corpora = {**state.corpora, corpus: state.corpora.get(corpus, cleaning or Cleaning())}
        state.page, state.subject = "explore", "words"
        self.select(corpus)
        if not (state.start or cleaning):  # Nobody has pressed Train, so nobody has checked the settings.
            self._training.use_defaults()
        self._training.start()

    def _refresh(self) -> None:
        state = self.state
        wanted = (state.corpus, state.corpora[state.corpus]) if state.corpus else None
        if wanted == self._wanted:
            return
        self._wanted = wanted
        self.jobs.drop("view")
        # Models that share a view share its memory, and their maps can turn into one another.
        known = [state.run and state.run.view, *(model.view for model in state.models)]
        state.view = next((view for view in known if view and (view.corpus, view.cleaning) == wanted), None)
        if wanted and not state.view:
            self.jobs.start("view", Job(make_view(*wanted), self._show, quiet=True))

    def _show(self, view: View) -> None:
        self.state.view = view

    def _warm_up_queries(self) -> None:
        """Kiwi loads once training has given the cores back."""
        model = self.state.model
        if model and model.corpus and model.corpus.analysis.is_korean and not self.state.is_live:
            self.jobs.start("kiwi", Job(call(kiwi_tokenizer.warm_up)))  # Starting a process takes a while.
