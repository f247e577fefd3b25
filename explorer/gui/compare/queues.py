"""Training in bulk, beside the main training: the sensible set of models, and sweeps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.core.work import Progress
from explorer.corpus.view import View
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.gui.state import Notice
from explorer.models.registry import MODELS
from explorer.scoring.queueing import Order, QueueProgress, sensible_orders, train_all
from explorer.scoring.sweeps import Sweep
from explorer.space.model import Model

SET_LANE, SWEEP_LANE = "model set", "sweep"
Outcomes = Mapping[int, Model | UserError]


@dataclass
class Draft:
    """The sweep's form, as it is typed."""

    kind: str
    settings: dict[str, Settings]  # by kind
    varied: str = "window"
    values: dict[str, str] = field(default_factory=dict)  # by setting
    seeds: int = 1


@dataclass(eq=False)
class Queued(Observed):
    is_filling: bool = False
    is_sweeping: bool = False
    sweep: Sweep | None = None
    outcomes: Outcomes = field(default_factory=dict)  # of its runs


class Queues(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own, self.draft = Queued(), Draft(self.state.kind, dict(self.state.settings))
        self._training = session.training
        self._views: dict[str, View] = {}  # by lane
        self.state.watch(self, self._forget_removed, "corpora")

    @property
    def missing_models(self) -> list[Order]:
        return sensible_orders(self.state.view, self.state.models) if self.state.view else []

    def fill(self) -> None:
        orders, added = self.missing_models, set[int]()

        def add(outcomes: Outcomes) -> None:
            for place in sorted(outcomes.keys() - added):
                added.add(place)
                if isinstance(outcome := outcomes[place], Model):
                    self._add(outcome)
                else:
                    kind = Message(MODELS[orders[place].kind].label)
                    self.state.report(UserError("{name}: {problem}", name=kind, problem=outcome))

        self._start(SET_LANE, orders, add, "is_filling")

    def start_sweep(self, sweep: Sweep) -> None:
        def show(outcomes: Outcomes) -> None:
            self.own.outcomes = outcomes

        orders = sweep.orders
        self.own.sweep, self.own.outcomes = sweep, {}
        self._start(SWEEP_LANE, orders, show, "is_sweeping")

    def is_kept(self, model: Model) -> bool:
        return any(each.result is model.result for each in self.state.models)

    def keep(self, model: Model, name: str) -> None:
        if not self.is_kept(model):
            self._add(replace(model, name=name))
            self.state.notice = Notice(Message("{name} is now one of the project’s models.", name=name))

    def cancel(self, lane: str) -> None:
        if job := self.jobs[lane]:
            job.cancel()

    def _add(self, model: Model) -> None:
        self.state.models = (*self.state.models, model)
        if self.state.model is None and model.corpus is self.state.corpus:
            self._training.show(model)

    def _start(self, lane: str, orders: Sequence[Order], take: Callable[[Outcomes], object], flag: str) -> None:
        """`take` gets all the outcomes so far, also when the rest are cancelled."""
        if not (orders and (view := self.state.view)):
            return

        def advance(progress: Progress | None) -> None:
            if isinstance(progress, QueueProgress):
                take(progress.outcomes)

        def end(outcomes: Outcomes | None = None) -> None:
            take(outcomes) if outcomes else advance(job.progress)
            setattr(self.own, flag, False)

        def fail(error: Exception) -> None:
            end()
            self.state.report(error)

        self.state.notice, self._views[lane] = None, view
        setattr(self.own, flag, True)
        job = Job(train_all(orders, view), end, failed=fail, cancelled=end, progressed=advance)
        self.jobs.start(lane, job)

    def _forget_removed(self) -> None:
        for lane in [lane for lane, view in self._views.items() if view.corpus not in self.state.corpora]:
            self.jobs.drop(lane)
            del self._views[lane]
            if lane == SET_LANE:
                self.own.is_filling = False
            else:
                self.own.is_sweeping, self.own.sweep, self.own.outcomes = False, None, {}
