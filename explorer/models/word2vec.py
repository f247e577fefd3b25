"""Skip-gram and CBOW (Mikolov et al., 2013)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.settings import setting
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.memory import memory_for
from explorer.models.result import History, Result
from explorer.models.settings import VectorSettings, automatic_threads, fill_automatic

_RATE = 0.05
_MATRICES = 6  # the two being trained, their copies in the result, a snapshot and the last good vectors


@dataclass(frozen=True)
class Word2VecSettings(VectorSettings):
    output: str = setting(
        "negative",
        label="Output layer",
        help="Negative sampling is fast; a full softmax scores every word each time and suits only small texts.",
        choices={"negative": "Negative sampling", "softmax": "Full softmax"},
    )
    negative: int = setting(
        5,
        label="Negative samples",
        help="How many random words each true word is told apart from: 5–20 for a small text, 2–5 for a large one.",
        low=1,
        high=30,
    )
    negative_exponent: float = setting(
        0.75,
        label="Sampling exponent",
        help="Negative samples are drawn by their count to this power: 0 draws all words alike, 1 by frequency.",
        low=-1,
        high=2,
    )
    subsample: float | None = setting(
        None,
        label="Subsampling",
        help="Words that make up much more than this share of the text are often skipped; 0 keeps them all.",
        low=0,
        high=1,
    )
    fixed_window: bool = setting(
        False,
        label="Fixed window",
        help="Always use the whole window, instead of a random part of it that favours the nearest words.",
    )

    @property
    def radii(self) -> tuple[int, int]:
        """The least and the greatest. Their sum is the mean number of words in a context."""
        return self.window if self.fixed_window else 1, self.window


def resolve(kind: str, settings: Word2VecSettings, stream: WordStream) -> Word2VecSettings:
    words = max(1, len(stream.ids))
    # A pass of CBOW makes fewer predictions, so it needs more passes, and has the time for them.
    epochs = (4000 if kind == "cbow" else 2800) / words**0.4
    return fill_automatic(
        settings,
        dim=16 if words < 1000 else 32 if words < 50_000 else 64 if words < 1_000_000 else 100,
        epochs=min(max(round(epochs), 5), 500),
        learning_rate=_safe_rate(settings),
        subsample=0.0 if words < 10_000 else 1e-3 if words < 100_000 else 2e-4,
        threads=automatic_threads(words),
    )


def train(kind: str, stream: WordStream, settings: Word2VecSettings) -> Work[Result]:
    """In skip-gram a word predicts each word around it; in CBOW the mean of those words predicts it."""
    if np.diff(stream.line_bounds).max(initial=0) < 2:
        raise UserError(
            "No line has two words to learn from. Use a text with whole sentences on its lines, "
            "or lower the minimum count."
        )
    yield Progress(Message("Preparing to train"))
    from explorer.kernels import negative, rows, sampling, softmax, windows, word2vec

    settings = resolve(kind, settings, stream)
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    dim, size, averaged, full = settings.dim, len(stream.vocabulary), kind == "cbow", settings.output == "softmax"
    rng = np.random.default_rng(settings.seed)
    with memory_for(_MATRICES * size * dim * np.float32().itemsize):
        inputs, outputs = rows.padded_zeros(size, dim), rows.padded_zeros(size, dim)
    for part in np.array_split(inputs[:, :dim], 1 + inputs.size // 4_000_000):
        part[:] = (2 * rng.random(part.shape, np.float32) - 1) / dim
        yield Progress(Message("Preparing to train"))

    yield Progress(Message("Compiling the training code"))
    counts = stream.vocabulary.counts.astype(np.float64)
    kept = _keep_probabilities(counts, settings.subsample)
    keep, noise = sampling.thresholds(kept), sampling.alias_table(counts**settings.negative_exponent)

    def step(batch: Batch) -> tuple[float, int]:
        found = windows.find_windows(
            stream.ids, stream.line_bounds, keep, batch.starts, batch.length, settings.radii, batch.epoch_seed
        )
        if full:
            return softmax.train_softmax(inputs, outputs, found, averaged, batch.rates)
        negatives = negative.draw_negatives(noise, len(found.spans), settings.negative, batch.seed)
        return word2vec.train_negative(inputs, outputs, found, negatives, averaged, batch.rates)

    def snapshot(history: History) -> Result:
        return Result(kind, settings, stream.vocabulary, history, inputs[:, :dim].copy())

    # Nanoseconds a dimension: for each product of two rows, and for each row fetched.
    context = min(sum(settings.radii), len(stream.ids) / np.count_nonzero(np.diff(stream.line_bounds)))
    targets = settings.negative + 1
    if full:
        cost = size * (0.075 if outputs.nbytes < 32e6 else 0.15)
    else:
        cost = 0.055 * targets * (1 if averaged else context) + 0.14 * (targets + context)
    trainer = Trainer(
        step=step,
        snapshot=snapshot,
        result=lambda history: replace(snapshot(history), context_vectors=outputs[:, :dim].copy()),
        weights=inputs,
        items=len(stream.ids),
        item_seconds=1e-9 * (20 + np.average(kept, weights=counts) * (dim + 24) * cost),
        untrained_loss=math.log(max(size, 2)) if full else targets * math.log(2),
        safe_rate=_safe_rate(settings),
    )
    result = yield from run_epochs(trainer, settings.epochs, settings.learning_rate, settings.threads, rng)
    if not result.history.epoch_losses and not result.history.stopped:
        raise UserError("Subsampling skipped so many words that no pair was left. Raise it, or set it to 0.")
    return result


def _safe_rate(settings: Word2VecSettings) -> float:
    """The steps of a window add up, so a context of more than six words takes smaller ones."""
    return float(f"{_RATE * min(1, 6 / sum(settings.radii)):.2g}")


def _keep_probabilities(counts: np.ndarray, subsample: float | None) -> np.ndarray:
    if not subsample:
        return np.ones_like(counts)
    ratio = subsample * counts.sum() / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)
