"""Long work is a generator that yields `Progress` about every 50 ms and returns its result.

Whoever drives it pauses by not advancing it, cancels with `close()`, and stops it with `throw(StopEarly())`.
The result never depends on how fast it is driven.
"""

import os
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from explorer.core.messages import Message

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    stage: Message
    fraction: float | None = None


Work: TypeAlias = Generator[Progress, None, T]


class StopEarly(Exception):
    """Asks for the result so far. Work that has none lets it pass, which cancels it."""


def finish(work: Work[T], report: Callable[[Progress], object] = lambda _: None) -> T:
    """Drive the work to its end on this thread."""
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            return end.value
        report(progress)


def relay(work: Work[T], change: Callable[[Progress], Progress]) -> Work[T]:
    """The same work with its progress changed on the way. Stopping and cancelling pass through."""
    with closing(work):
        try:
            progress = next(work)
            while True:
                try:
                    yield change(progress)
                except StopEarly as stop:
                    progress = work.throw(stop)
                else:
                    progress = next(work)
        except StopIteration as end:
            return end.value


def to_the_end(work: Work[T]) -> Work[T]:
    """The same work, deaf to StopEarly: for the short steps that follow the part worth stopping."""
    with closing(work):
        try:
            while True:
                progress = next(work)
                with suppress(StopEarly):
                    yield Progress(progress.stage, progress.fraction)
        except StopIteration as end:
            return end.value


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
