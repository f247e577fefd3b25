"""Finds the documents most like a text or another document, and says what sets a selection apart."""

from dataclasses import replace

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Work
from explorer.corpus.corpus import Corpus
from explorer.corpus.filters import RowFilter, included_rows
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.spaces import Spaces
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import DocumentReply, Selection, State
from explorer.space.comparing import telling_words
from explorer.space.documents import DocumentSpace

_RESULTS = 100
_TELLING_WORDS = 15


def _search(space: DocumentSpace, query: str | int, metric: str, among: np.ndarray | None) -> Work[DocumentReply]:
    try:
        document = query if isinstance(query, int) else None
        vector = space.vector_of_document(query) if isinstance(query, int) else (yield from space.vector_of_text(query))
        # With counts, a cosine of zero means that not one word is shared.
        found = [
            each
            for each in space.nearest(vector, _RESULTS, metric, document, among)
            if each.score or metric != "cosine"
        ]
        return DocumentReply(space, vector if document is None else document, found)
    except UserError as problem:
        return DocumentReply(space, problem=problem.with_traceback(None))


class DocumentSearch(Flow):
    def __init__(self, state: State, jobs: Jobs, spaces: Spaces) -> None:
        super().__init__(state, jobs)
        self._spaces = spaces
        self._corpus: Corpus | None = None
        state.watch(self, self.refresh, "model", "corpus", "document_query", "metric", "tab", "among", "subject")

    def find_similar(self, query: str | int | None) -> None:
        state = self.state
        state.document_query, state.selection, state.tab, state.page = query, None, "documents", "explore"

    def filter(self, wanted: RowFilter | None) -> None:
        """Search and list only these rows."""
        self.jobs.drop("document filter")
        if wanted is None or wanted == RowFilter(wanted.column):
            self.state.among = None
        elif self._corpus:
            work = included_rows(self._corpus.documents, (wanted,))
            self.jobs.start("document filter", Job(work, lambda kept: setattr(self.state, "among", (wanted, kept))))

    def select(self, documents: np.ndarray, name: Message) -> None:
        state = self.state
        self.find_similar(None)
        if state.model and state.model.view and len(documents):
            state.selection = selection = Selection(documents, name)

            def describe(words: list) -> None:
                if state.selection is selection:
                    state.selection = replace(selection, words=[each.word for each in words])

            self.jobs.start("telling", Job(call(telling_words, state.model.view, documents, _TELLING_WORDS), describe))

    def refresh(self) -> None:
        state = self.state
        self.jobs.drop("similar")
        if state.explored is not self._corpus:
            self.jobs.drop("document filter")
            self._corpus, state.among, state.selection = state.explored, None, None
            state.document_query = None if isinstance(state.document_query, int) else state.document_query
        if isinstance(state.document_query, int) and not 0 <= state.document_query < len(
            self._corpus.documents if self._corpus else ()
        ):
            state.document_query = None
        if state.document_query is None or (state.document_reply and state.document_reply.space is not state.space):
            state.document_reply = None
        if state.document_query is not None and (state.tab == "documents" or state.shows_documents):
            self._spaces.then(self._start, "search")

    def _start(self, space: DocumentSpace) -> None:
        state = self.state
        if state.document_query is not None:
            work = _search(space, state.document_query, state.metric, state.among[1] if state.among else None)
            self.jobs.start("similar", Job(work, lambda reply: setattr(state, "document_reply", reply)))
