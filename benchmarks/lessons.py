"""The Learn page in the real window: each lesson's first picture, its answer to an edit, and the longest stall.

python benchmarks/lessons.py [--cold]

With --cold the kernels are compiled afresh, as at the first launch (Linux).
"""

import os
import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

EDITS = 7


def main(home):
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    from explorer.gui.application import launch
    from explorer.lessons.registry import LESSONS

    window = launch([], home)

    def wait_for(condition):
        """The time that it took, and the longest between two turns of the event loop."""
        loop, timer, ticks = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer), [time.monotonic()]
        timer.timeout.connect(lambda: (ticks.append(time.monotonic()), condition() and loop.quit()))
        timer.start()
        loop.exec()
        timer.stop()
        return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))

    shown = time.monotonic()
    wait_for(lambda: time.monotonic() > shown + 1 and window.session.jobs.is_idle)
    window.session.state.page = "learn"
    page = window.page("learn")
    flow = page.flow
    print("| Lesson | First pictures, s | Longest stall, ms | Slowest example's edit, ms | Painting, ms |")
    print("|---|---|---|---|---|")
    for name, lesson in LESSONS.items():
        flow.open(name)
        firsts, edits, paints = [], [], []
        for example in lesson.examples:
            flow.take(example)
            firsts.append(wait_for(lambda: flow.sheet.is_current))
            times = []
            for spaces in range(1, EDITS + 1):
                flow.write(example.text + " " * spaces)
                times.append(wait_for(lambda: flow.sheet.is_current)[0])
            edits.append(statistics.median(times))
            began = time.thread_time()
            page.picture.repaint()
            paints.append(time.thread_time() - began)
        waits, stalls = zip(*firsts, strict=True)
        milliseconds = " | ".join(f"{1000 * max(each):.0f}" for each in (stalls, edits, paints))
        print(f"| {name} | {sum(waits):.2f} | {milliseconds} |")
    window.session.end()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if "--cold" in sys.argv:
            os.environ["XDG_CACHE_HOME"] = folder
        main(Path(folder))
