"""How long work takes, without its pauses."""

import time
from contextlib import closing
from typing import TypeVar

from explorer.core.work import Work
from explorer.models.result import COMPILING

T = TypeVar("T")


def timed(work: Work[T]) -> Work[tuple[T, float]]:
    """The result and the seconds, compiling left out. Stopping cancels the work."""
    seconds, progress = 0.0, None
    with closing(work):
        while True:
            began, counts = time.perf_counter(), progress is not COMPILING
            try:
                progress = next(work)
            except StopIteration as end:
                return end.value, seconds + counts * (time.perf_counter() - began)
            seconds += counts * (time.perf_counter() - began)
            yield progress
