"""The loop that every iterative model shares: epochs, batches, threads, loss, divergence and progress.

How the work is divided follows from a model's estimate of its cost, never from the clock, so results repeat.
"""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import StopEarly, Work, core_count
from explorer.models.result import COMPILING, History, Result, TrainingProgress

_REPORT_SECONDS = 0.05
_BATCH_SECONDS = 1e-4  # spent in Python, however small the batch
_LEAST_REPORTS = 150  # so that a short training can be slowed down and replayed
_CURVE_POINTS = 200
_EPOCH_POINTS = 4
_MOST_POINTS = 2000
_POINT_ITEMS = 5000  # a point of fewer items is mostly noise
_LAST_RATE = 1e-4  # as a share of the first
_SLOW_TO_COPY = 40_000_000  # bytes
_EXPLODED = 5  # times the untrained loss


@dataclass(frozen=True)
class Batch:
    """One thread's share of the work between two reports: the items from each start to `length` past it."""

    starts: np.ndarray  # int64; the block at the end of the items may be cut short
    length: int
    rates: tuple[float, float]  # at its first item and after its last
    epoch_seed: int  # the same for a whole epoch
    seed: int  # its own
    thread: int = 0  # no two batches that run side by side have the same


@dataclass(frozen=True, kw_only=True)
class Trainer:
    """A model, as the loop sees it."""

    step: Callable[[Batch], tuple[float, int]]  # trains, without the GIL; gives the summed loss and the predictions
    snapshot: Callable[[History], Result]  # copies the word vectors
    result: Callable[[History], Result]  # copies everything
    weights: np.ndarray  # the first rows are the most used, so they are the first to show divergence
    items: int  # in an epoch
    item_seconds: float  # a rough estimate, on one thread
    untrained_loss: float
    safe_rate: float
    words: int | None = None  # that an epoch stands for, if its items are something else
    seconds_spent: float = 0.0  # on preparing
    block: int = 64  # items that stay together when an epoch is shuffled


class Diverged(UserError):
    """The loss exploded. `last_good` holds word vectors from before, if they had learned anything."""

    last_good: Result | None = None


class _Losses:
    """Sums the loss for the curve and for each epoch."""

    def __init__(self) -> None:
        self.points: list[tuple[float, float]] = []
        self.epochs: list[float] = []
        self._point, self._epoch = np.zeros(2), np.zeros(2)

    def add(self, loss: float, predictions: int) -> None:
        self._point += loss, predictions
        self._epoch += loss, predictions

    def end_point(self, epochs_done: float) -> None:
        if self._point[1]:
            self.points.append((epochs_done, self._point[0] / self._point[1]))
            self._point[:] = 0

    def end_epoch(self) -> None:
        if self._epoch[1]:
            self.epochs.append(float(self._epoch[0] / self._epoch[1]))
            self._epoch[:] = 0

    def history(self, seconds: float, stopped: bool) -> History:
        unfinished = [float(self._epoch[0] / self._epoch[1])] if self._epoch[1] else []
        return History(np.array(self.points).reshape(-1, 2), (*self.epochs, *unfinished), seconds, stopped)


@dataclass(frozen=True)
class _Round:
    batches: list[Batch]  # run side by side
    epochs_done: float
    ends_point: bool
    reports: bool


def _rounds(trainer: Trainer, epochs: int, rate: float, threads: int, rng: np.random.Generator) -> Iterator[_Round]:
    share = max(1, int(_REPORT_SECONDS / trainer.item_seconds))
    length = max(1, min(trainer.block, share // 4, trainer.items // 1000))
    blocks = -(-trainer.items // length)
    # Threads beyond the cores take turns, and get no more done between two reports.
    report_blocks = share // length * min(threads, core_count())
    wanted = min(max(_EPOCH_POINTS, -(-_CURVE_POINTS // epochs)), max(trainer.items // _POINT_ITEMS, 20 // epochs, 1))
    rounds = min(blocks, max(-(-blocks // report_blocks), wanted))
    total = epochs * rounds
    points = min(total, _MOST_POINTS if trainer.items >= _POINT_ITEMS else _CURVE_POINTS // 2)
    round_cost = blocks / rounds / report_blocks + min(threads, blocks) * _BATCH_SECONDS / _REPORT_SECONDS
    report_rounds = max(1, min(round(1 / round_cost), total // _LEAST_REPORTS))

    def rate_at(epochs_done: float) -> float:
        return rate * (1 - (1 - _LAST_RATE) * epochs_done / epochs)

    for epoch in range(epochs):
        starts, epoch_seed = rng.permutation(blocks) * length, int(rng.integers(2**63))
        for index in range(rounds):
            edges = sorted({blocks * (index * threads + thread) // (rounds * threads) for thread in range(threads + 1)})
            batches = [
                Batch(
                    starts[first:end],
                    length,
                    (rate_at(epoch + first / blocks), rate_at(epoch + end / blocks)),
                    epoch_seed,
                    int(rng.integers(2**63)),
                    thread,
                )
                for thread, (first, end) in enumerate(pairwise(edges))
            ]
            done = epoch * rounds + index + 1
            ends_point = done * points // total > (done - 1) * points // total
            yield _Round(batches, epoch + edges[-1] / blocks, ends_point, done % report_rounds == 0 and done < total)


def run_epochs(trainer: Trainer, epochs: int, rate: float, threads: int, rng: np.random.Generator) -> Work[Result]:
    """Train on shuffled blocks of the items, at a rate that falls linearly. Threads share the weights unlocked."""
    yield COMPILING
    trainer.step(Batch(np.zeros(0, np.int64), 1, (0.0, 0.0), 0, 0))

    losses, seconds, epochs_done = _Losses(), 0.0, 0.0
    last_good, next_checkpoint = None, 0.0

    def history() -> History:
        return losses.history(trainer.seconds_spent + seconds, stopped=epochs_done < epochs)

    def progress() -> TrainingProgress:
        so_far, speed = history(), epochs_done / seconds if seconds else 0.0
        return TrainingProgress(
            Message("Training"),
            epochs_done / epochs,
            epochs=epochs,
            curve=so_far.curve,
            words_per_second=speed * (trainer.words or trainer.items),
            seconds_left=(epochs - epochs_done) / (speed or threads / (trainer.items * trainer.item_seconds)),
            snapshot=partial(trainer.snapshot, so_far),
        )

    def diverged() -> Diverged:
        error = Diverged(
            "Training diverged: the learning rate {rate:g} is too high for this text. Try {safe:g}.",
            rate=rate,
            safe=min(trainer.safe_rate, rate / 2),
        )
        error.last_good = last_good
        return error

    with ThreadPoolExecutor(threads, "training") as pool:
        try:
            yield progress()
            resumed = time.perf_counter()
            for work in _rounds(trainer, epochs, rate, threads, rng):
                others = pool.map(trainer.step, work.batches[1:])
                loss, predictions = map(sum, zip(trainer.step(work.batches[0]), *others, strict=True))
                ceiling = trainer.untrained_loss * predictions
                if not (math.isfinite(loss) and loss <= _EXPLODED * ceiling and np.isfinite(trainer.weights[:8]).all()):
                    raise diverged()
                epochs_done = work.epochs_done
                losses.add(loss, predictions)
                if work.ends_point:
                    losses.end_point(epochs_done)
                if epochs_done.is_integer():
                    losses.end_epoch()
                now = time.perf_counter()
                seconds, resumed = seconds + now - resumed, now
                # Ever rarer copies cost next to nothing, and a falling rate diverges early if at all.
                if epochs_done >= next_checkpoint and loss < 0.9 * ceiling:
                    if trainer.weights.nbytes > _SLOW_TO_COPY:  # Stop must not wait for both a round and a copy.
                        yield progress()
                        resumed = time.perf_counter()
                    last_good, next_checkpoint = trainer.snapshot(history()), 4 * epochs_done
                if work.reports:
                    yield progress()
                    resumed = time.perf_counter()
        except StopEarly:
            losses.end_point(epochs_done)
    if not np.isfinite(trainer.weights).all():
        raise diverged()
    return trainer.result(history())
