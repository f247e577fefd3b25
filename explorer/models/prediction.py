"""What the models that predict words from a sliding window share: subsampling, negatives and their cost."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from explorer.core.messages import UserError
from explorer.core.settings import setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.result import COMPILING, Result
from explorer.models.settings import VectorSettings, automatic_dimensions, automatic_threads, fill_automatic

START_LENGTH = 3.0  # of a typical trained vector
_RATE = 0.05


def fixed_window_setting(default: bool, only_if: tuple[str, Any] | None = None) -> Any:
    return setting(
        default,
        label="Fixed window",
        help="Always use the whole window, instead of a random part of it that favours the nearest words.",
        only_if=only_if,
    )


@dataclass(frozen=True)
class PredictionSettings(VectorSettings):
    negative: int = setting(
        5,
        label="Negative samples",
        help="How many random words each true word is told apart from: 5–20 for a small text, 2–5 for a large one.",
        low=1,
        high=30,
        only_if=("output", "negative"),
    )
    negative_exponent: float = setting(
        0.75,
        label="Sampling exponent",
        help="Negative samples are drawn by their count to this power: 0 draws all words alike, 1 by frequency.",
        low=-1,
        high=2,
        only_if=("output", "negative"),
    )
    subsample: float | None = setting(
        None,
        label="Subsampling",
        help="Words that make up much more than this share of the text are often skipped; 0 keeps them all.",
        low=0,
        high=1,
    )
    fixed_window: bool = fixed_window_setting(False)

    @property
    def radii(self) -> tuple[int, int]:
        """The least and the greatest. Their sum is the mean number of words in a context."""
        return self.window if self.fixed_window else 1, self.window

    @property
    def safe_rate(self) -> float:
        """The steps of a window add up, so a context of more than six words takes smaller ones."""
        return float(f"{_RATE * min(1, 6 / sum(self.radii)):.2g}")

    @property
    def untrained_loss(self) -> float:
        return (self.negative + 1) * math.log(2)


P = TypeVar("P", bound=PredictionSettings)


def fill_prediction(settings: P, stream: WordStream, averaged: bool, epochs_share: float = 1.0) -> P:
    words = max(1, len(stream.ids))
    # A pass of CBOW makes fewer predictions, so it needs more passes, and has the time for them.
    epochs = epochs_share * (4000 if averaged else 2800) / words**0.4
    return fill_automatic(
        settings,
        dim=automatic_dimensions(words),
        epochs=min(max(round(epochs), 5), 500),
        learning_rate=settings.safe_rate,
        subsample=0.0 if words < 10_000 else 1e-3 if words < 100_000 else 2e-4,
        threads=automatic_threads(words),
    )


def step_cost(settings: PredictionSettings, stream: WordStream, averaged: bool) -> float:
    """Nanoseconds a dimension for one window: for each product of two rows, and for each row fetched."""
    context = min(sum(settings.radii), len(stream.ids) / np.count_nonzero(np.diff(stream.line_bounds)))
    targets = settings.negative + 1
    return 0.055 * targets * (1 if averaged else context) + 0.14 * (targets + context)


def word_seconds(settings: PredictionSettings, stream: WordStream, cost: float) -> float:
    """For each word of the text, kept or skipped, at this `step_cost`."""
    assert settings.dim
    counts = stream.vocabulary.counts.astype(np.float64)
    kept = np.average(keep_probabilities(counts, settings.subsample), weights=counts)
    return float(1e-9 * (20 + kept * (settings.dim + 24) * cost))


def run_windows(
    stream: WordStream,
    settings: PredictionSettings,
    rng: np.random.Generator,
    learn: Callable[[Any, np.ndarray, Batch], tuple[float, int]],
    trainer: Callable[..., Trainer],
    find: Callable[..., Any] | None = None,
) -> Work[Result]:
    """`learn` trains on a batch's windows, given its negatives. `trainer` lacks only what follows from that.

    `find` stands in for `find_windows`.
    """
    yield COMPILING
    from explorer.kernels import negative, windows

    assert settings.epochs and settings.learning_rate and settings.threads
    keep, noise = sampling_tables(stream.vocabulary, settings)

    def step(batch: Batch) -> tuple[float, int]:
        found = (find or windows.find_windows)(
            stream.ids, stream.line_bounds, keep, batch.starts, batch.length, settings.radii, batch.epoch_seed
        )
        negatives = negative.draw_negatives(noise, len(found.spans), settings.negative, batch.seed)
        return learn(found, negatives, batch)

    whole = trainer(step=step, items=len(stream.ids), safe_rate=settings.safe_rate)
    result = yield from run_epochs(whole, settings.epochs, settings.learning_rate, settings.threads, rng)
    if not result.history.epoch_losses and not result.history.stopped:
        raise UserError("Subsampling skipped so many words that no pair was left. Raise it, or set it to 0.")
    return result


def sampling_tables(vocabulary: Vocabulary, settings: PredictionSettings) -> tuple[np.ndarray, np.ndarray]:
    """The thresholds of subsampling, and the alias table of the negatives."""
    from explorer.kernels import sampling

    counts = vocabulary.counts.astype(np.float64)
    keep = sampling.thresholds(keep_probabilities(counts, settings.subsample))
    return keep, sampling.alias_table(noise_weights(counts, settings.negative_exponent))


def noise_weights(counts: np.ndarray, exponent: float) -> np.ndarray:
    return counts**exponent


def keep_probabilities(counts: np.ndarray, subsample: float | None) -> np.ndarray:
    if not subsample:
        return np.ones_like(counts)
    ratio = subsample * counts.sum() / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)
