"""A language model's loss on held-out text, measured while it trains and when it has ended."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.core.work import Progress, StopEarly, Work, relay
from explorer.models.language import Lines
from explorer.models.result import HeldOut, Result, TrainingProgress

_POINTS = 40
_RUN = 10  # symbols of the sample that follow each other


class Watch:
    def __init__(self, lines: Lines, chances: Callable[[np.ndarray], np.ndarray], sample: int = 5000) -> None:
        """`chances` takes places, and uses the model as it stands. The curve is measured on `sample` of them."""
        self.latest: HeldOut | None = None
        self._lines, self._chances, self._at_once = lines, chances, sample
        held_out = lines.held_out
        self._sample = held_out[np.arange(len(held_out)) // _RUN % max(1, round(len(held_out) / sample)) == 0]
        self._unigram_loss = lines.unigram_loss(held_out) if len(held_out) else 0.0
        self._points: list[tuple[float, float]] = []

    def over(self, training: Work[Result]) -> Work[Result]:
        """Once stopped, it makes do with the sample."""
        result = yield from relay(training, self._look)
        if len(self._sample) and len(result.history.curve):
            self._measure(float(result.history.curve[-1, 0]))
        if not result.history.stopped:
            with suppress(StopEarly):
                verdict = yield from self._lines.test(self._chances, self._at_once)
                self.latest = verdict and replace(verdict, curve=np.array(self._points))
        return replace(result, history=replace(result.history, held_out=self.latest))

    def _look(self, progress: Progress) -> Progress:
        if isinstance(progress, TrainingProgress) and len(self._sample):
            done = (progress.fraction or 0) * progress.epochs
            if not self._points or done >= self._points[-1][0] + progress.epochs / _POINTS:
                self._measure(done)
        return progress

    def _measure(self, epochs_done: float) -> None:
        with np.errstate(all="ignore"):
            verdict = self._lines.verdict(self._chances(self._sample), self._sample)
        # A small sample is easier or harder than the whole, by about as much as the unigram model finds it.
        self._points.append((epochs_done, loss := verdict.loss * self._unigram_loss / verdict.unigram_loss))
        self.latest = replace(verdict, loss=loss, unigram_loss=self._unigram_loss, curve=np.array(self._points))
