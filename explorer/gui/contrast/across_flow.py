"""Keeps every model's answer in step with the query."""

from dataclasses import dataclass, field
from functools import partial

from explorer.contrasting.across import Lineup, line_up
from explorer.gui.contrast.parts import word_models
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session


@dataclass(eq=False)
class AcrossState(Observed):
    lineup: Lineup = field(default_factory=Lineup)


class Across(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own = AcrossState()
        self.state.watch(self, self._refresh, "query", "models", "analogy_method", "page")

    def _refresh(self) -> None:
        state, models = self.state, word_models(self.state)
        if state.page == "compare" and state.query and models:
            work = line_up(state.query, models, state.analogy_method)
            self.jobs.start("across", Job(work, partial(setattr, self.own, "lineup")))
        else:
            self.jobs.drop("across")
            self.own.lineup = Lineup()
