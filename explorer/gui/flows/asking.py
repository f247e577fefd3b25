"""Keeps the answer to the search box in step with the query and the model."""

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.concordance import Occurrences
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import Reply, State
from explorer.maps.analogy import draw_formula
from explorer.space.model import Model
from explorer.space.neighbours import answer
from explorer.space.query import look_up

NEIGHBOURS = 100
_REMEMBERED = 200


def _reply(model: Model, text: str, method: str, earlier: Reply | None) -> Work[Reply]:
    """`earlier` is a reply to the same text among the same words; what depends on no vector is taken from it."""
    if earlier and earlier.problem:
        return Reply(model, text, problem=earlier.problem)
    try:
        known = earlier.answer.query if earlier and earlier.answer else None
        query = known if known and all(term.rows for term in known.terms) else (yield from look_up(text, model))
        found = answer(query, model, NEIGHBOURS, method)
    except UserError as problem:
        return Reply(model, text, problem=problem.with_traceback(None))
    if query.is_formula:
        return Reply(model, text, found, diagram=draw_formula(found, model))
    if earlier:
        return Reply(model, text, found, occurrences=earlier.occurrences)
    if model.view and len(query.rows) == 1:
        return Reply(model, text, found, occurrences=Occurrences(model.view, query.rows[0]))
    return Reply(model, text, found)


def _stacked(queries: tuple[str, ...], query: str) -> tuple[str, ...]:
    return (*queries, query)[-_REMEMBERED:] if query else queries


class Asking(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._asked: tuple[Model | None, str, str] = None, "", ""
        self._is_new = False
        state.watch(self, self._refresh, "model", "moment", "query", "analogy_method")

    def ask(self, text: str) -> None:
        state = self.state
        if text.strip() != state.query:
            state.earlier_queries, state.later_queries = _stacked(state.earlier_queries, state.query), ()
        self._ask(text.strip())

    def go_back(self) -> None:
        state = self.state
        if earlier := state.earlier_queries:
            state.earlier_queries, state.later_queries = earlier[:-1], _stacked(state.later_queries, state.query)
            self._ask(earlier[-1])

    def go_forward(self) -> None:
        state = self.state
        if later := state.later_queries:
            state.earlier_queries, state.later_queries = _stacked(state.earlier_queries, state.query), later[:-1]
            self._ask(later[-1])

    def _ask(self, text: str) -> None:
        state = self.state
        state.query, state.page, self._is_new = text, "explore", True
        state.reply = state.reply if state.query else None
        if text and state.is_presenting and state.shows_relations and not state.relations.shows_query:
            state.subject = "words"  # Nothing else on the screen would answer.
        self._asked = None, "", ""
        if state.shows_documents:  # The box searches whatever the map shows.
            state.document_query, state.selection, state.tab = state.query or None, None, "documents"
            self._is_new = False
        self._refresh()

    def _refresh(self) -> None:
        state, model, text = self.state, self.state.asked, self.state.query
        asked_model, *question = self._asked
        is_same = question == [text, state.analogy_method] and same_words(model, asked_model)
        if is_same and (model is asked_model or (state.is_changing and self.jobs["query"])):
            return
        self._asked = model, text, state.analogy_method
        if state.reply and not (text and same_words(model, state.reply.model)):
            state.reply = None
        if model is None or not text:
            self.jobs.drop("query")
            return
        earlier = state.reply if state.reply and state.reply.text == text and not self._is_new else None
        if earlier and earlier.problem and not state.is_live:
            earlier = None  # A finished model may have subwords that its snapshots lacked.
        self.jobs.start("query", Job(_reply(model, text, state.analogy_method, earlier), self._show))

    def _show(self, reply: Reply) -> None:
        state = self.state
        state.reply = reply
        if self._is_new:
            self._is_new = False
            if reply.answer and reply.answer.query.is_formula:
                state.tab = "analogy"
            elif reply.answer:
                state.document_query = reply.text
                state.tab = "documents" if state.tab == "documents" else "neighbours"
            elif state.tab == "documents":
                state.tab = "neighbours"
        self._refresh()


def same_words(one: Model | None, other: Model | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.vocabulary is other.vocabulary and one.result.kind == other.result.kind
