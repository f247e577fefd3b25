"""Drives the real window for everything.py, in a process of its own, and prints each step as a line of JSON."""

import json
import sys
import threading
import time
import traceback
from pathlib import Path

import explorer.cli  # noqa: F401  Workers import this file again, as they do the command, so Qt comes later.

_TICK_MILLISECONDS = 4
_TRACE_SECONDS = 0.09
_LAUNCH_SECONDS = 1.5
_GLANCE_SECONDS = 1.0  # on the first screen, before the click


class Walk:
    """A feature is a generator over this. It yields conditions, and goes on when each holds."""

    def __init__(self, window, home, paint):
        self.window, self.session, self.state, self.home = window, window.session, window.session.state, home
        self.feature, self._step = "launch", None
        self._clocks, self._paint = (time.monotonic(), time.thread_time()), paint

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
        if step := self._step:
            step.stall = max(step.stall, self._clocks[0] - before[0])
            step.busy = max(step.busy, self._clocks[1] - before[1])

    def trace(self):
        """For a thread of its own. A call that held the GIL is caught just as it returns."""
        while True:
            since = self._clocks[0]
            time.sleep(_TRACE_SECONDS / 8)
            if self._step and (waited := time.monotonic() - since) > _TRACE_SECONDS:
                for frame in sys._current_frames().values():
                    ours = [each for each in traceback.extract_stack(frame) if "/explorer/" in each.filename]
                    places = (f"{Path(each.filename).name}:{each.lineno}" for each in ours[-5:])
                    if ours:
                        print(self._step.name, f"{waited:.2f}", *places, frame.f_code.co_name, file=sys.stderr)


def _steps(walk, launched, name, features):
    yield walk.window.windowHandle().isExposed
    shown = time.time()
    from features import use
    from inputs import INPUTS

    if "launch" in features:
        walk.begin("to the first screen", _LAUNCH_SECONDS).seconds = shown - launched
    yield lambda: time.time() > shown + _GLANCE_SECONDS
    yield from use(walk, INPUTS[name], features)
    yield from walk.settle()
    walk.end_step()


def main():
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from explorer.gui.application import launch

    launched, home, traces, name, features = json.loads(sys.argv[1])
    window = launch([], Path(home))
    walk = Walk(window, Path(home), QApplication.sendPostedEvents)
    if traces:
        threading.Thread(target=walk.trace, daemon=True).start()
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
    window.session.end()
    return status


if __name__ == "__main__":
    sys.exit(main())
