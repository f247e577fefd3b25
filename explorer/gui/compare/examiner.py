"""Keeps the tests, and scores whatever the tab on show asks for, one model and one test at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.view import View
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.models.result import Result
from explorer.scoring.exams import Analogies, Exam, Labels, Pairs
from explorer.scoring.marking import mark_exam, unsuited
from explorer.scoring.reading import read_exam
from explorer.scoring.reports import Report, report_on
from explorer.scoring.shipped import SHIPPED, keys_for, labels_of, language_of, shipped
from explorer.space.model import Model

LANE = "scoring"
CANCELLED = UserError("Scoring was cancelled.")
Sitting = tuple[Model, Exam]


@dataclass(eq=False)
class Examining(Observed):
    shipped: Mapping[str, Analogies | Pairs] = field(default_factory=dict)  # empty until they are read
    opened: Mapping[Path, Analogies | Pairs] = field(default_factory=dict)
    exam: Exam | None = None  # the one that the person chose last
    left_out: tuple[Result, ...] = ()  # of the leaderboard's comparison
    ranked_by: Exam | str | None = None
    tab: int = 0
    outcomes: object = None  # changes whenever one is added or forgotten


def _read_shipped() -> Work[dict[str, Analogies | Pairs]]:
    exams = {}
    for key in SHIPPED:
        yield Progress(Message("Scoring"))
        exams[key] = shipped(key)
    return exams


def _sit(model: Model, exam: Exam) -> Work[Report]:
    return (yield from report_on(model, (yield from mark_exam(model, exam))))


class Examiner(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own, self._preferences = Examining(), session.preferences
        self._outcomes: WeakKeyDictionary[Result, dict[object, Report | UserError]] = WeakKeyDictionary()
        self._wanted: Sequence[Sitting] = ()
        self._sitting: Sitting | None = None
        self.jobs.start("shipped tests", Job(_read_shipped(), partial(setattr, self.own, "shipped"), quiet=True))
        for path in map(Path, filter(None, self._preferences["tests"].split("\n"))):
            # A file that has gone since the last launch is simply not listed.
            job = Job(read_exam(path), partial(self._list, path), failed=lambda _: None, quiet=True)
            self.jobs.start(f"test {path}", job)
        self.state.watch(self, self._forget_removed, "models", "corpora")

    def exams_for(self, models: Sequence[Model | View]) -> list[Exam]:
        """The person's own first, unless they are in another language, and the slow classifier test last."""
        if not self.own.shipped:  # Or else the classifier test would begin, and keep the quick ones waiting.
            return []
        languages = {language_of(model.vocabulary.words) for model in models}
        keys = keys_for(model.vocabulary for model in models)
        written = [*self.own.opened.values(), *(self.own.shipped[key] for key in keys)]
        return [*sorted(written, key=lambda exam: language_of(exam.texts) not in languages), *labels_of(models)]

    def chosen_among(self, exams: Sequence[Exam]) -> Exam | None:
        return self.own.exam if self.own.exam in exams else next(iter(exams), None)

    def open(self, paths: Sequence[Path]) -> None:
        def show(path: Path, exam: Analogies | Pairs) -> None:
            self._list(path, exam)
            self.own.exam = exam
            self._remember()

        self.state.notice = None
        for path in paths:
            self.jobs.start(f"test {path.resolve()}", Job(read_exam(path), partial(show, path.resolve())))

    def close(self, exam: Exam) -> None:
        self.own.opened = {path: each for path, each in self.own.opened.items() if each is not exam}
        self._remember()

    def outcome(self, model: Model, exam: Exam) -> Report | UserError | None:
        """None until it is scored."""
        if not exam.suits(model):
            return unsuited(model, exam)
        return self._outcomes.get(model.result, {}).get((model.chosen, exam))

    def want(self, sittings: Sequence[Sitting]) -> None:
        """In place of those wanted before. One that has begun goes on, unless it would keep these waiting."""
        self._wanted = sittings
        is_in_the_way = self._sitting not in sittings and any(self.outcome(*each) is None for each in sittings)
        if is_in_the_way or not self.jobs[LANE]:
            self._go_on()

    @property
    def is_halted(self) -> bool:
        return any(self.outcome(*sitting) is CANCELLED for sitting in self._wanted)

    def resume(self) -> None:
        for result, outcomes in self._outcomes.items():
            self._outcomes[result] = {key: each for key, each in outcomes.items() if each is not CANCELLED}
        self.own.outcomes = object()

    def _list(self, path: Path, exam: Analogies | Pairs) -> None:
        self.own.opened = dict(sorted({**self.own.opened, path: exam}.items()))  # Files finish reading in any order.

    def _remember(self) -> None:
        self._preferences["tests"] = "\n".join(map(str, self.own.opened))

    def _go_on(self) -> None:
        self._sitting = sitting = next((each for each in self._wanted if self.outcome(*each) is None), None)
        if sitting is None:
            self.jobs.drop(LANE)
        else:
            end = partial(self._end, sitting)
            self.jobs.start(LANE, Job(_sit(*sitting), end, failed=end, cancelled=self._halt, quiet=True))

    def _end(self, sitting: Sitting, outcome: Report | Exception) -> None:
        if isinstance(outcome, UserError):  # Its traceback would keep the model alive.
            outcome = UserError(outcome.template, **outcome.arguments)
        elif isinstance(outcome, Exception):
            self.state.report(outcome)
            outcome = CANCELLED
        self._keep(sitting, outcome)
        self._go_on()

    def _halt(self) -> None:
        self._sitting = None
        for sitting in self._wanted:
            if self.outcome(*sitting) is None:
                self._keep(sitting, CANCELLED)

    def _keep(self, sitting: Sitting, outcome: Report | UserError) -> None:
        model, exam = sitting
        self._outcomes.setdefault(model.result, {})[model.chosen, exam] = outcome
        self.own.outcomes = object()

    def _forget_removed(self) -> None:
        own, results = self.own, [model.result for model in self.state.models]
        own.left_out = tuple(result for result in own.left_out if result in results)
        if self._sitting and self._sitting not in self._wanted and self._sitting[0] not in self.state.models:
            self._go_on()
        for name in ("exam", "ranked_by"):
            if isinstance(exam := getattr(own, name), Labels) and exam.corpus not in self.state.corpora:
                setattr(own, name, None)
