"""Keeps the axes, the pairs, the heat map or the graph in step with what is typed and the model on show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.gui.flows.asking import same_words
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State
from explorer.maps.relations import Finding, Relations, find_relations
from explorer.space.finder import Finder, as_list
from explorer.space.model import Model
from explorer.storage.samples import example_queries, example_relations


class Relating(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._finder = Finder()
        self._asked: tuple[Model | None, Relations | None, str] = None, None, ""
        state.watch(self, self._refresh, "model", "moment", "subject", "relations", "query")

    @property
    def relations(self) -> Relations:
        """With examples for what has not been typed."""
        typed = {name: value for name, value in vars(self.state.relations).items() if value is not None}
        return replace(example_relations(self.state.model) if self.state.model else Relations(), **typed)

    def change(self, **changes: Any) -> None:
        self.state.relations = replace(self.state.relations, **changes)
        self.state.subject, self.state.page = "relations", "explore"

    def compare(self, words: Sequence[str]) -> None:
        self.change(lens="heat", words=as_list(words))

    def toggle_opened(self, word: str) -> None:
        opened = self.state.relations.opened_from(self._query)
        others = tuple(each for each in opened if each != word)
        self.change(root=self._query, opened=others if word in opened else (*opened, word))

    @property
    def _query(self) -> str:
        state = self.state
        if state.query or state.relations.lens != "graph" or state.model is None:
            return state.query
        return example_queries(state.model)[-1]

    def _refresh(self) -> None:
        state, model = self.state, self.state.asked
        if model is None or not state.shows_relations:
            self.jobs.drop("relations")
            self._asked, state.finding = (None, None, ""), None
            return
        wanted = model, self.relations, self._query
        if wanted == self._asked or (state.is_changing and self.jobs["relations"]):
            return
        if not same_words(model, self._asked[0]) or (not state.is_changing and model is not self._asked[0]):
            self._finder = Finder()  # A finished model may have subwords that its snapshots lacked.
        self._asked = wanted
        work = find_relations(self.relations, self._query, model, self._finder)
        self.jobs.start("relations", Job(work, self._show, quiet=state.is_changing))

    def _show(self, finding: Finding) -> None:
        self.state.finding = finding
        self._refresh()
