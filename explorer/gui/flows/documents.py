"""Finds the documents most like a text or another document, while their tab is open."""

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import DocumentReply, State
from explorer.space.documents import DocumentSpace, embed_documents
from explorer.space.model import Model

_RESULTS = 100


def _search(space: DocumentSpace, query: str | int, metric: str) -> Work[DocumentReply]:
    try:
        if isinstance(query, int):
            found = space.nearest(space.vector_of_document(query), _RESULTS, metric, leave_out=query)
        else:
            found = space.nearest((yield from space.vector_of_text(query)), _RESULTS, metric)
    except UserError as problem:
        return DocumentReply(space.view.corpus, problem=problem.with_traceback(None))
    return DocumentReply(space.view.corpus, found)


class DocumentSearch(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._model: Model | None = None
        self._space: DocumentSpace | None = None
        state.watch(self, self._refresh, "model", "document_query", "metric", "tab")

    def find_similar(self, query: str | int | None) -> None:
        self.state.document_query, self.state.tab, self.state.page = query, "documents", "explore"

    def _refresh(self) -> None:
        state, model = self.state, self.state.model
        self.jobs.drop("similar")
        if model is not self._model:
            corpora = {each and each.corpus for each in (model, self._model)}
            if len(corpora) > 1 and isinstance(state.document_query, int):
                state.document_query = None
            self.jobs.drop("document vectors")
            self._model, self._space, state.document_reply = model, None, None
        if state.document_query is None:
            state.document_reply = None
        elif state.tab == "documents" and model and model.view and not state.is_live:
            if self._space:
                self.jobs.start("similar", Job(_search(self._space, state.document_query, state.metric), self._show))
            elif not self.jobs["document vectors"]:
                job = Job(embed_documents(model), self._keep, cancelled=lambda: self.find_similar(None))
                self.jobs.start("document vectors", job)

    def _keep(self, space: DocumentSpace) -> None:
        self._space = space
        self._refresh()

    def _show(self, reply: DocumentReply) -> None:
        self.state.document_reply = reply
