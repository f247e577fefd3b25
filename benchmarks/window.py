"""Drives the real window for everything.py, in a process of its own, and prints each step as a line of JSON."""

import faulthandler
import json
import sys
import time
from pathlib import Path

import explorer.cli  # noqa: F401  Workers import this file again, as they do the command, so Qt comes later.

_TICK_MILLISECONDS = 4
_LAUNCH_SECONDS = 1.5
_GLANCE_SECONDS = 1.0  # on the first screen, before the click


class Walk:
    """A feature is a generator over this. It yields conditions, and goes on when each holds."""

    def __init__(self, window, home, traces, paint):
        self.window, self.session, self.state, self.home = window, window.session, window.session.state, home
        self.feature, self._step, self._traces = "launch", None, traces
        self._clocks, self._paint = None, paint

    @property
    def page(self):
        return self.window.page("explore")

    def begin(self, name, budget=None):
        from measuring import Step  # Like all that the product does not need, only once the launch is timed.

        self.end_step()
        self._step = Step(self.feature, name, time.time(), budget=budget, stall=0, busy=0)
        return self._step

    def timed(self, name, act=None, until=None, budget=None, since=None):
        """From the act until the condition holds and is painted, or else until no work is left."""
        step = self.begin(name, budget)
        if act:
            act()
        if until:
            yield until
            self._paint()
        ended = time.time() if until else (yield from self.settle())
        step.seconds = ended - (since or step.began)

    def settle(self):
        """One job's end starts the next through the event loop. Gives the time at which the last ended."""
        while True:
            yield lambda: self.session.jobs.is_idle
            ended = time.time()
            yield lambda: True
            if self.session.jobs.is_idle:
                return ended

    def wait(self, seconds, unless=lambda: False):
        end = time.time() + seconds
        yield lambda: time.time() > end or unless()

    def note(self, text, has_failed=False):
        self._step.note, self._step.has_failed = text, has_failed

    def end_step(self):
        if self._step:
            self._step.ended = time.time()
            print(json.dumps(vars(self._step)), flush=True)
        self._step = None

    def clock(self):
        """Called at every turn of the event loop."""
        before, self._clocks = self._clocks, (time.monotonic(), time.thread_time())
        if before and (step := self._step):
            step.stall = max(step.stall, self._clocks[0] - before[0])
            step.busy = max(step.busy, self._clocks[1] - before[1])
        if self._traces:
            faulthandler.dump_traceback_later(0.08)


def _steps(walk, launched, name, features):
    yield walk.window.windowHandle().isExposed
    shown = time.time()
    from features import use
    from inputs import INPUTS

    if "launch" in features:
        walk.begin("to the first screen", _LAUNCH_SECONDS).seconds = shown - launched
    yield lambda: time.time() > shown + _GLANCE_SECONDS
    yield from use(walk, INPUTS[name], features)
    walk.end_step()


def main():
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from explorer.gui.application import launch

    launched, home, traces, name, features = json.loads(sys.argv[1])
    window = launch([], Path(home))
    walk = Walk(window, Path(home), traces, QApplication.sendPostedEvents)
    steps = _steps(walk, launched, name, features)
    condition = next(steps)

    def tick():
        nonlocal condition
        walk.clock()
        try:
            if (notice := walk.state.notice) and notice.is_error:
                walk.state.notice = None
                condition = steps.throw(RuntimeError(str(notice.text)))
            elif condition():
                condition = next(steps)
        except StopIteration:
            QApplication.exit(0)
        except Exception:
            sys.__excepthook__(*sys.exc_info())
            QApplication.exit(1)

    timer = QTimer(interval=_TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    status = QApplication.exec()
    faulthandler.cancel_dump_traceback_later()
    window.session.end()
    return status


if __name__ == "__main__":
    sys.exit(main())
