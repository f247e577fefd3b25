"""Retrains a model with other seeds, and keeps the query's standings in step with the runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from explorer.contrasting.stability import Rerun, Standing, rerun, standings
from explorer.core.messages import UserError
from explorer.gui.contrast.parts import heir_of, word_models
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.space.model import Model

LANE = "seeds"


@dataclass(eq=False)
class SeedsState(Observed):
    model: Model | None = None
    wanted: int = 5  # reruns
    reruns: tuple[Rerun, ...] = ()
    is_running: bool = False
    standings: Sequence[Standing] = ()
    problem: UserError | None = None  # with the query


class Seeds(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own = SeedsState()
        self.state.watch(self, self._follow_models, "models", "model")
        self.state.watch(self, self._refresh, "query", "analogy_method", "page")

    def choose(self, model: Model | None) -> None:
        own = self.own
        if model is not own.model:
            self.jobs.drop(LANE)
            own.model, own.reruns, own.is_running = model, (), False
            self._refresh()

    def start(self) -> None:
        """Goes on from the runs that are finished."""
        own = self.own
        own.is_running = own.model is not None and len(own.reruns) < own.wanted
        if own.model and own.is_running:
            work = rerun(own.model, len(own.reruns) + 1, own.wanted)
            self.jobs.start(LANE, Job(work, self._keep, failed=self._fail, cancelled=self._end, quiet=True))

    def _keep(self, run: Rerun) -> None:
        self.own.reruns = (*self.own.reruns, run)
        self._refresh()
        self.start()

    def _end(self) -> None:
        self.own.is_running = False

    def _fail(self, error: Exception) -> None:
        self._end()
        self.state.report(error)

    def _follow_models(self) -> None:
        """Until there are runs to lose, the model is the one being explored."""
        own, models = self.own, word_models(self.state)
        heir = heir_of(own.model, models)
        if heir and own.model and heir.choice == own.model.choice and (own.reruns or own.is_running):
            own.model = heir
        else:
            self.choose(self.state.model if self.state.model in models else heir or next(reversed(models), None))

    def _refresh(self) -> None:
        state, own = self.state, self.own
        self.jobs.drop("standings")
        if not (own.model and own.reruns and state.query):
            self._show((), None)
        elif state.page == "compare":
            work = standings(state.query, own.model, own.reruns, state.analogy_method)
            self.jobs.start("standings", Job(work, partial(self._show, problem=None), failed=self._refuse))

    def _show(self, found: Sequence[Standing], problem: UserError | None) -> None:
        self.own.standings, self.own.problem = found, problem

    def _refuse(self, error: Exception) -> None:
        self._show((), error) if isinstance(error, UserError) else self.state.report(error)
