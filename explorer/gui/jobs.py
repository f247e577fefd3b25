"""Drives long work on threads, and reports back on the window's own."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot
from shiboken6 import isValid

from explorer.core.work import Progress, StopEarly, Work

T = TypeVar("T")
WRITING = "write "  # and then the path: the lane of a job that writes a file for the person
_REPORT_MILLISECONDS = 25  # at least, between reports: a small text trains in steps that would keep the window busy


def call(function: Callable[..., T], *arguments: Any) -> Work[T]:
    """A plain call as work, so that it can run off the window's thread."""
    yield from ()
    return function(*arguments)


def _nothing(*_: object) -> None:
    pass


class Job(QThread):
    """Exactly one of `done`, `failed` and `cancelled` is called, unless a newer job takes this one's place."""

    called_off = Signal(object)
    _moved_on = Signal()

    def __init__(
        self,
        work: Work[T],
        done: Callable[[T], object] = _nothing,
        *,
        failed: Callable[[Exception], object] | None = None,
        cancelled: Callable[[], object] = _nothing,
        progressed: Callable[[Progress], object] = _nothing,
        quiet: bool = False,
        owner: QObject | None = None,
    ) -> None:
        """A `quiet` job is left out of the window's progress bar. One whose `owner` has gone tells nobody."""
        super().__init__()
        self.done, self.failed, self.cancelled, self.progressed = done, failed, cancelled, progressed
        self.quiet, self.owner = quiet, owner
        self.began = time.monotonic()
        self.progress: Progress | None = None
        self.outcome: Any = None
        self.error: Exception | None = None
        self.is_cancelled = False
        self.rest: Callable[[Progress], float] = lambda _: 0.0  # the seconds to wait after a report
        self._work = work
        self._stopping = self._unreported = False
        self._unpaused = threading.Event()
        self._unpaused.set()
        self._hurried = threading.Event()
        self._stage = "", self.began, 0.0  # its template, and the time and fraction at which it was first seen
        self._moved_on.connect(self._report)

    @property
    def seconds_left(self) -> float | None:
        _, since, first = self._stage
        fraction, elapsed = self.progress and self.progress.fraction, time.monotonic() - since
        return elapsed * (1 - fraction) / (fraction - first) if fraction and fraction > first and elapsed > 1 else None

    def pause(self, paused: bool) -> None:
        self._unpaused.clear() if paused else self._unpaused.set()

    def stop(self) -> None:
        """Ask for the result so far."""
        self._stopping = True
        self._hurried.set()
        self._unpaused.set()

    def cancel(self) -> None:
        self.is_cancelled = True
        self._hurried.set()
        self._unpaused.set()
        self.called_off.emit(self)

    def run(self) -> None:
        try:
            with closing(self._work) as work:
                while not self.is_cancelled:
                    stop, self._stopping = self._stopping, False
                    self.progress = work.throw(StopEarly()) if stop else next(work)
                    if not self._unreported:  # A busy window gets the newest report only.
                        self._unreported = True
                        self._moved_on.emit()
                    self._hurried.wait(self.rest(self.progress))
                    self._unpaused.wait()
        except StopIteration as end:
            self.outcome = end.value
        except StopEarly:
            self.is_cancelled = True
        except Exception as error:
            self.error = error

    @Slot()
    def _report(self) -> None:
        progress = self.progress
        QTimer.singleShot(_REPORT_MILLISECONDS, self, lambda: self._listen_again(progress))
        if progress is not None and not self.is_cancelled:
            if progress.stage.template != self._stage[0] or not progress.fraction:
                self._stage = progress.stage.template, time.monotonic(), progress.fraction or 0.0
            self.progressed(progress)

    def _listen_again(self, reported: Progress | None) -> None:
        self._unreported = False
        if self.progress is not reported and self.isRunning():
            self._unreported = True
            self._report()


class Jobs(QObject):
    """Each lane runs one job. A newer job cancels the older, whose late result is dropped."""

    changed = Signal()

    def __init__(self, failed: Callable[[Exception], object]) -> None:
        super().__init__()
        self._failed = failed
        self._lanes: dict[str, Job] = {}
        self._alive: list[Job] = []
        self._has_ended = False
        self._after_writing: Callable[[], object] | None = None

    def __getitem__(self, lane: str) -> Job | None:
        return self._lanes.get(lane)

    @property
    def is_idle(self) -> bool:
        return not self._alive

    @property
    def shown(self) -> Job | None:
        """The job that the person is most likely waiting for."""
        return next((job for job in reversed(self._lanes.values()) if job.progress and not job.quiet), None)

    @property
    def is_writing(self) -> bool:
        return any(lane.startswith(WRITING) for lane in self._lanes)

    def after_writing(self, then: Callable[[], object]) -> None:
        """Once every file is written, unless that fails."""
        if self.is_writing:
            self._after_writing = then
        else:
            then()

    def start(self, lane: str, job: Job) -> None:
        if self._has_ended:
            return
        self.drop(lane)
        self._lanes[lane] = job
        self._alive.append(job)
        job.finished.connect(self._finish)
        if not lane.startswith(WRITING):  # Only its end tells whether the file was written.
            job.called_off.connect(self._release)
        job.start()
        self.changed.emit()

    def drop(self, *lanes: str) -> None:
        """Cancel, and hear no more of it."""
        for lane in lanes:
            if job := self._lanes.pop(lane, None):
                job.cancel()

    def end(self) -> None:
        """Cancel every job, and start no more."""
        self._has_ended = True
        self.drop(*self._lanes)

    def wait(self) -> None:
        """Block until every thread has ended, as Qt requires before they are deleted."""
        for job in self._alive:
            job.wait()

    @Slot()
    def _finish(self) -> None:
        job = self.sender()
        assert isinstance(job, Job)
        job.wait()
        self._alive.remove(job)
        job.deleteLater()
        self._release(job)

    @Slot(object)
    def _release(self, job: Job) -> None:
        """A cancelled job leaves its lane at once, though its thread has the step in hand to finish."""
        if lane := next((lane for lane, current in self._lanes.items() if current is job), None):
            del self._lanes[lane]
            if lane.startswith(WRITING) and (job.error or job.is_cancelled):
                self._after_writing = None
            if job.owner is not None and not isValid(job.owner):
                pass
            elif job.is_cancelled:
                job.cancelled()
            elif job.error is not None:
                (job.failed or self._failed)(job.error)
            else:
                job.done(job.outcome)
        if self._after_writing and not self.is_writing:
            then, self._after_writing = self._after_writing, None
            then()
        self.changed.emit()
