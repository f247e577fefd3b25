"""What the map of documents is coloured by: a column, the topics, clusters or predicted labels."""

from collections.abc import Callable
from functools import partial

from explorer.core.messages import tr
from explorer.core.work import Work
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.spaces import Spaces
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import State
from explorer.maps.colourings import Colouring, clusters, colouring, topic_colouring
from explorer.maps.word_colours import SIMILARITY, WORD_COLOURS, colours_of
from explorer.space.documents import DocumentSpace

COLUMN = "column:"  # and then its name


class Colours(Flow):
    def __init__(self, state: State, jobs: Jobs, spaces: Spaces) -> None:
        super().__init__(state, jobs)
        self._spaces = spaces
        self._asked: tuple[object, ...] = ()
        self._clusters: tuple[DocumentSpace, Colouring] | None = None
        state.watch(self, self._refresh, "model", "subject", "colour_by", "verdicts")

    @property
    def choices(self) -> dict[str, str]:
        """The first is the default."""
        state, model = self.state, self.state.model
        if model and not state.shows_documents:
            names = {name: tr(WORD_COLOURS[name]) for name in colours_of(model)}
            return names if state.query else names | {SIMILARITY: tr("Similarity (search first)")}
        if not (model and model.corpus):
            return {}
        documents = model.corpus.documents
        choices = {"topic": tr("Topic")} if model.result.topics is not None else {}
        if documents.label_column:
            choices[COLUMN + documents.label_column] = documents.label_column
        choices["cluster"] = tr("Cluster")
        if state.verdict:
            choices["predicted"] = tr("Predicted label")
        return choices | {COLUMN + name: name for name in documents.grouping_columns}

    @property
    def chosen(self) -> str:
        choices = self.choices
        return self.state.colour_by if self.state.colour_by in choices else next(iter(choices), "")

    def with_findings(self, then: Callable[[dict[str, Colouring]], object]) -> None:
        """Each document's topic, cluster and predicted label: from the model on show, or else the latest with one."""
        state = self.state
        models = [each for each in (state.model, *reversed(state.models)) if each and each.corpus is state.explored]
        topical = next((each for each in models if each.result.topics is not None), None)
        results = [each.result for each in models]
        verdict = state.verdict or next(
            (each.verdict for each in reversed(state.verdicts) if each.result in results), None
        )

        def gather(space: DocumentSpace) -> Work[dict[str, Colouring]]:
            found = {tr("Topic"): topic_colouring(topical)} if topical else {}
            found[tr("Cluster")] = yield from self._find_clusters(space)
            return found | ({tr("Predicted label"): verdict.colouring} if verdict else {})

        self._spaces.then(lambda space: self.jobs.start("findings", Job(gather(space), then)), "findings")

    def _refresh(self) -> None:
        state, model, chosen = self.state, self.state.model, self.chosen
        if not (model and state.shows_documents):
            self.jobs.drop("colours")
            self._asked, state.colouring = (), None
            return
        is_column = chosen.startswith(COLUMN)
        wanted = (model.view, chosen) if is_column else (model.view, chosen, model, state.verdict)
        if wanted == self._asked or (wanted[:2] == self._asked[:2] and state.is_live and self.jobs["colours"]):
            return
        if wanted[:2] != self._asked[:2] or chosen == "cluster":
            state.colouring = None
        self._asked = wanted
        self.jobs.drop("colours")
        if is_column:
            self._start(colouring(model, chosen.removeprefix(COLUMN)))
        elif chosen == "topic":
            self._start(call(topic_colouring, model))
        elif chosen == "predicted" and state.verdict:
            state.colouring = state.verdict.colouring
        else:
            self._spaces.then(partial(self._cluster, wanted), "colours")

    def _cluster(self, wanted: object, space: DocumentSpace) -> None:
        if wanted == self._asked:
            self._start(self._find_clusters(space))

    def _start(self, work: Work[Colouring]) -> None:
        self.jobs.start("colours", Job(work, lambda found: setattr(self.state, "colouring", found)))

    def _find_clusters(self, space: DocumentSpace) -> Work[Colouring]:
        known = self._clusters
        if known is None or known[0] is not space:
            self._clusters = known = space, (yield from clusters(space))
        return known[1]
