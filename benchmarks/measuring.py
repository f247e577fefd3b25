"""One timed step, its budgets, and the memory of a process with its workers."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

STALL_SECONDS = 0.1
STOP_SECONDS = 0.2
MOST_BYTES = 4e9
_SAMPLE_SECONDS = 0.025
_SAMPLES_PER_SEARCH = 10  # for workers, which reads the list of all processes


@dataclass
class Step:
    feature: str
    name: str
    began: float
    seconds: float | None = None
    budget: float | None = None  # seconds
    ended: float = 0  # with what it left running
    stall: float | None = None
    busy: float | None = None  # the most processor time that the window's thread took between two events
    memory: int = 0
    note: str = ""
    has_failed: bool = False

    @property
    def misses(self) -> list[str]:
        limits = {"time": (self.seconds, self.budget), "stall": (self.stall, STALL_SECONDS)}
        limits["memory"] = self.memory, MOST_BYTES
        return [name for name, (value, limit) in limits.items() if value and limit and value > limit]


class Memory(threading.Thread):
    """Resident bytes over time. Libraries that the processes share count once for each."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._process = psutil.Process(pid)
        self._samples: list[tuple[float, int]] = []
        self.start()

    def run(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                workers = self._process.children(recursive=True)
                for _ in range(_SAMPLES_PER_SEARCH):
                    self._samples.append((time.time(), self._process.memory_info().rss + sum(map(_held, workers))))
                    time.sleep(_SAMPLE_SECONDS)

    def peak(self, step: Step) -> int:
        since = step.began - 2 * _SAMPLE_SECONDS
        return max((held for when, held in self._samples if since <= when <= step.ended), default=0)


def _held(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss
    return 0
