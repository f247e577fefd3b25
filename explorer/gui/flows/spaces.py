"""Makes the document vectors of the model on show, once, when something first needs them."""

from collections.abc import Callable

from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State
from explorer.space.documents import DocumentSpace, embed_documents
from explorer.space.model import Model


class Spaces(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._model: Model | None = None
        self._waiting: dict[str, Callable[[DocumentSpace], object]] = {}
        state.watch(self, self._follow_model, "model")

    def then(self, use: Callable[[DocumentSpace], object], purpose: str) -> None:
        """Never called if another model comes on show first, or a newer request for the same purpose."""
        self._follow_model()
        state, model = self.state, self.state.model
        if state.space:
            use(state.space)
        elif model and model.view and model.has_vectors and not state.is_live:
            self._waiting[purpose] = use
            if not self.jobs["document vectors"]:
                self.jobs.start("document vectors", Job(embed_documents(model), self._keep, cancelled=self._give_up))

    def _follow_model(self) -> None:
        old, new = self._model, self.state.model
        self._model = new
        if old is new or (old and new and (old.result, old.choice) == (new.result, new.choice) and self.state.space):
            return  # A new name changes no vector.
        self.jobs.drop("document vectors")
        self.state.space, self._waiting = None, {}

    def _keep(self, space: DocumentSpace) -> None:
        self.state.space, waiting, self._waiting = space, self._waiting, {}
        for use in waiting.values():
            use(space)

    def _give_up(self) -> None:
        self._waiting, self.state.document_query, self.state.subject = {}, None, "words"
