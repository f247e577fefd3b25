"""What a person feels: launch, first curve, training, stalls and stopping, in the real window.

    python benchmarks/window.py [--cold] [--runs N] [FILE]

With FILE, that is opened through the import dialog instead of the Korean sample. Needs a display.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GLANCE_SECONDS = 1.0  # on the first screen, before the click


def walk(window, source, home, figures):
    """Yields conditions to wait for."""
    from PySide6.QtWidgets import QDialog

    from explorer.gui.actions.opening import open_paths

    session, state, page = window.session, window.session.state, window.page("explore")

    def timed(name, condition, since=None):
        since = since or time.time()
        figures["stage"] = name
        yield condition
        figures[name] = time.time() - since

    def is_settled():
        return session.jobs.is_idle and state.word_map and not state.word_map.is_moving

    yield from timed("launch", window.windowHandle().isExposed, float(os.environ["LAUNCHED"]))
    shown, figures["stage"] = time.time(), "first screen"
    yield lambda: time.time() > shown + GLANCE_SECONDS
    if source:
        open_paths(window, session, [Path(source)])
        dialog = window.findChild(QDialog)
        yield from timed("preview", dialog.ok.isEnabled)
        dialog.ok.click()
    else:
        window.page("welcome").cards["ko-wiki"].click()
    clicked = time.time()
    yield from timed("click to curve and map", lambda: state.word_map and len(page.strip.plot.curve.xData) > 1)
    session.asking.ask("영화" if source else "한국 - 서울 + 도쿄")
    yield from timed("click to trained", lambda: state.models, clicked)
    figures["training alone"] = state.model.result.history.seconds
    yield from timed("trained to t-SNE", lambda: state.word_map and not state.word_map.is_moving)
    yield is_settled
    session.asking.ask("배우")
    yield from timed("neighbours", lambda: page.neighbours.heading.text() == "배우")
    session.documents.find_similar(0)
    yield from timed("first similar documents", lambda: state.document_reply)
    earlier = state.document_reply
    session.documents.find_similar(1)
    yield from timed("next similar documents", lambda: state.document_reply is not earlier)
    session.projects.save(home / "saved.embx")
    yield from timed("save", lambda: state.path)
    model = state.model
    session.projects.open(home / "saved.embx")
    yield from timed("reopen to map", lambda: state.word_map and state.word_map.model is not model)
    yield lambda: is_settled() and state.view
    figures["stage"] = "second training"
    page.form.train.click()
    yield lambda: state.run and state.run.progress and state.run.progress.fraction > 0.2
    page.strip.stop.click()
    yield from timed("stop", lambda: not state.run)


def measure(source):
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    import explorer.cli  # noqa: F401  The command imports this first.
    from explorer.gui.application import launch

    with tempfile.TemporaryDirectory() as home:
        window = launch([], Path(home))
        figures, stalls = {}, {}
        steps = walk(window, source, Path(home), figures)
        condition, last = next(steps), None

        def tick():
            nonlocal condition, last
            now = time.monotonic()
            if last and "launch" in figures:
                stalls[figures["stage"]] = max(stalls.get(figures["stage"], 0), now - last)
            last = now if "launch" in figures else None
            if (notice := window.session.state.notice) and notice.is_error:
                print(notice.text, file=sys.stderr)
                QApplication.exit(1)
            elif condition() and (condition := next(steps, None)) is None:
                timer.stop()
                QApplication.exit(0)

        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        status = QApplication.exec()
        window.session.end()
    del figures["stage"]
    print(json.dumps({"seconds": figures, "stalls": stalls}))
    return status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cold", action="store_true", help="with empty caches, as at the first launch (Linux)")
    arguments = parser.parse_args()
    if "LAUNCHED" in os.environ:
        return measure(arguments.file)
    runs = []
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as cache:
            extra = {"LAUNCHED": str(time.time())} | ({"XDG_CACHE_HOME": cache} if arguments.cold else {})
            runs.append(json.loads(subprocess.check_output([sys.executable, *sys.argv], env=os.environ | extra)))
    print("| Moment | Median, s | Longest stall, ms |\n|---|---|---|")
    for name in runs[0]["seconds"] | runs[0]["stalls"]:
        seconds = [run["seconds"][name] for run in runs if name in run["seconds"]]
        stall = max(run["stalls"].get(name, 0) for run in runs)
        cells = f"{statistics.median(seconds):.2f}" if seconds else "", f"{stall * 1000:.0f}" if stall else ""
        print(f"| {' | '.join((name, *cells))} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
