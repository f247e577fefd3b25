"""What the person has done in each lesson, and the jobs that keep its numbers in step."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.lessons.lesson import Example, Lesson, Pick, Worked
from explorer.lessons.registry import LESSONS

_SHUFFLES = 20  # tries at an order that differs


@dataclass(frozen=True)
class Sheet:
    text: str
    settings: Settings
    picked: Pick = ()
    moment: int = 0
    outcome: Worked | Message | None = None  # the latest numbers, or why there are none
    answered: tuple[str, Settings] | None = None  # the text and settings of that outcome

    @staticmethod
    def of(example: Example) -> "Sheet":
        return Sheet(example.text, example.settings, example.picked, example.moment)

    @property
    def is_current(self) -> bool:
        return self.answered == (self.text, self.settings)

    @property
    def last_moment(self) -> int:
        return self.outcome.moments - 1 if isinstance(self.outcome, Worked) else 0

    @property
    def shown_moment(self) -> int:
        return min(self.moment, self.last_moment)


@dataclass(eq=False)
class LearnState(Observed):
    lesson: str = next(iter(LESSONS))
    sheets: Mapping[str, Sheet] = field(
        default_factory=lambda: {name: Sheet.of(lesson.examples[0]) for name, lesson in LESSONS.items()}
    )
    is_playing: bool = False


class Learning(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.own = LearnState()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_on)
        self.own.watch(self, self._work_out, "lesson", "sheets")
        self.own.watch(self, self._keep_time, "is_playing")
        self.state.watch(self, self.pause, "page")

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.own.lesson]

    @property
    def sheet(self) -> Sheet:
        return self.own.sheets[self.own.lesson]

    def open(self, name: str) -> None:
        self.pause()
        self.own.lesson = name

    def take(self, example: Example) -> None:
        self.pause()
        self._change(text=example.text, settings=example.settings, picked=example.picked, moment=example.moment)

    def write(self, text: str) -> None:
        if text != self.sheet.text:
            self.pause()
            self._change(text=text, settings=self.lesson.moved_to(text, self.sheet.settings))

    def set(self, name: str, value: object) -> None:
        self.pause()
        self._change(settings=replace(self.sheet.settings, **{name: value}))

    def pick(self, picked: Pick) -> None:
        self._change(picked=picked)

    def shuffle(self) -> None:
        self.write("\n".join(map(_shuffled, self.sheet.text.splitlines())))

    def go_to(self, moment: int) -> None:
        self.pause()
        self._change(moment=min(max(moment, 0), self.sheet.last_moment))

    def step(self, moments: int) -> None:
        self.go_to(self.sheet.shown_moment + moments)

    def pause(self) -> None:
        self.own.is_playing = False

    def play_or_pause(self) -> None:
        if not self.own.is_playing and self.sheet.moment >= self.sheet.last_moment:
            self._change(moment=0)
        self.own.is_playing = not self.own.is_playing and self.sheet.last_moment > 0

    def _keep_time(self) -> None:
        self._timer.start(self.lesson.milliseconds) if self.own.is_playing else self._timer.stop()

    def _play_on(self) -> None:
        if self.own.is_playing and isinstance(worked := self.sheet.outcome, Worked):
            self._change(moment=min(worked.played_after(self.sheet.moment), self.sheet.last_moment))
        self.own.is_playing &= self.sheet.moment < self.sheet.last_moment

    def _change(self, lesson: str = "", **changes: Any) -> None:
        name = lesson or self.own.lesson
        self.own.sheets = {**self.own.sheets, name: replace(self.own.sheets[name], **changes)}

    def _work_out(self) -> None:
        """A job is left to finish, since compiling cannot be cancelled. Its end starts the next, if one is due."""
        lesson, sheet, lane = self.lesson, self.sheet, f"lesson {self.own.lesson}"
        if sheet.is_current or self.jobs[lane]:
            return
        keep = partial(self._keep, lesson.name, (sheet.text, sheet.settings))

        def fail(error: Exception) -> None:
            if not isinstance(error, UserError):
                self.state.report(error)
            keep(error if isinstance(error, UserError) else _INTERRUPTED)

        work = lesson.work_out(sheet.text, sheet.settings)
        self.jobs.start(lane, Job(work, keep, failed=fail, cancelled=partial(keep, _INTERRUPTED)))

    def _keep(self, lesson: str, asked: tuple[str, Settings], outcome: Worked | Message) -> None:
        self._change(lesson, answered=asked, outcome=outcome)


_INTERRUPTED = Message("This was not worked out. Change the text or a setting to try again.")


def _shuffled(line: str) -> str:
    words = line.split()
    orders = (random.sample(words, len(words)) for _ in range(_SHUFFLES))
    return " ".join(next((order for order in orders if order != words), words))
