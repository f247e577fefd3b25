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

_TINY_WORDS = 10_000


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


def resolve(kind: str, settings: Word2VecSettings, stream: WordStream) -> Word2VecSettings:
    words = len(stream.ids)
    return fill_automatic(
        settings,
        dim=16 if words < 1000 else 48 if words < 100_000 else 100,
        epochs=10 if words > 500_000 else 30 if words > _TINY_WORDS else 300,
        learning_rate=0.05,
        subsample=0.0 if words < _TINY_WORDS else 1e-3,
        threads=automatic_threads(words),
    )


def train(kind: str, stream: WordStream, settings: Word2VecSettings) -> Work[Result]:
    """In skip-gram a word predicts each word around it; in CBOW the mean of those words predicts it."""
    if np.diff(stream.line_bounds).max(initial=0) < 2:
        raise UserError(
            "No line has two words to learn from. Use a text with whole sentences on its lines, "
            "or lower the minimum count."
        )
    yield Progress(Message("Compiling the training code"))
    from explorer.kernels import negative, rows, sampling, softmax, windows, word2vec

    settings = resolve(kind, settings, stream)
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    dim, size, averaged = settings.dim, len(stream.vocabulary), kind == "cbow"
    rng = np.random.default_rng(settings.seed)
    with memory_for(6 * size * dim * 4):
        inputs, outputs = rows.padded_zeros(size, dim), rows.padded_zeros(size, dim)
    for part in np.array_split(inputs[:, :dim], 1 + inputs.size // 4_000_000):
        yield Progress(Message("Preparing to train"))
        part[:] = (2 * rng.random(part.shape, np.float32) - 1) / dim

    counts = np.maximum(stream.vocabulary.counts, 1).astype(np.float64)
    ratio = (settings.subsample or 1) * counts.sum() / counts
    kept = np.minimum(1, np.sqrt(ratio) + ratio)
    keep, noise = sampling.thresholds(kept), sampling.alias_table(counts**settings.negative_exponent)
    radii = settings.window if settings.fixed_window else 1, settings.window

    def step(batch: Batch) -> tuple[float, int]:
        found = windows.find_windows(
            stream.ids, stream.line_bounds, keep, batch.starts, batch.length, radii, batch.epoch_seed
        )
        if settings.output == "softmax":
            return softmax.train_softmax(inputs, outputs, found, averaged, batch.rates)
        negatives = negative.draw_negatives(noise, len(found.spans), settings.negative, batch.seed)
        return word2vec.train_negative(inputs, outputs, found, negatives, averaged, batch.rates)

    def snapshot(history: History) -> Result:
        return Result(kind, settings, stream.vocabulary, history, inputs[:, :dim].copy())

    targets = size if settings.output == "softmax" else settings.negative + 1
    products = targets * (1 if averaged or settings.output == "softmax" else sum(radii))
    trainer = Trainer(
        step=step,
        snapshot=snapshot,
        result=lambda history: replace(snapshot(history), context_vectors=outputs[:, :dim].copy()),
        weights=inputs,
        items=len(stream.ids),
        item_seconds=2e-8 + np.average(kept, weights=counts) * (dim + 20) * (products + 20) * 6e-11,
        untrained_loss=math.log(max(size, 2)) if settings.output == "softmax" else targets * math.log(2),
        safe_rate=0.025,
    )
    return (yield from run_epochs(trainer, settings.epochs, settings.learning_rate, settings.threads, rng))
