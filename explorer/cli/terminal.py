"""What a command prints: its result for stdout, its progress on stderr."""

import sys
import time
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from explorer.core.work import Progress, Work, finish
from explorer.models.result import TrainingProgress

T = TypeVar("T")


class Output(NamedTuple):
    value: Any  # for --json
    lines: list[str]


def drive(work: Work[T]) -> T:
    """Work that takes more than a second reports its progress."""
    interval = 0.2 if sys.stderr.isatty() else 2.0
    next_report = time.monotonic() + 1

    def report(progress: Progress) -> None:
        nonlocal next_report
        if time.monotonic() >= next_report:
            next_report = time.monotonic() + interval
            text = f"{progress.stage} {progress.fraction:.0%}" if progress.fraction else str(progress.stage)
            if isinstance(progress, TrainingProgress) and len(progress.curve):
                text += f", {progress.curve_label.lower()} {progress.curve[-1, 1]:.4f}"
                text += f", {progress.seconds_left:,.0f} s left"
            note(text.ljust(72), end="\r") if sys.stderr.isatty() else note(text)

    with closing(work):
        result = finish(work, report)
    if sys.stderr.isatty():
        note(" " * 72, end="\r")
    return result


def note(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def one_line(text: str) -> str:
    line = " ".join(text[:400].split())
    return line if len(line) <= 100 else line[:99] + "…"
