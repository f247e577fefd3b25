"""Swivel: fit w·c to PMI, and keep it low for pairs that never occur, a shard at a time (Shazeer et al., 2016)."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.core.messages import UserError, mark
from explorer.core.settings import setting
from explorer.core.texts import bounds_of
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import VectorChoice
from explorer.models.cooccurrence import WINDOW, count_cooccurrences, counting_cost, expected_cells
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.factors import START_LENGTH, Factors
from explorer.models.kind import COUNTING, Estimate, ModelKind
from explorer.models.result import COMPILING, PREPARING, History, Result
from explorer.models.settings import (
    VectorSettings,
    automatic_dimensions,
    automatic_threads,
    fill_automatic,
    speed_up,
    window_setting,
)
from explorer.models.start import carry_over
from explorer.models.timing import timed

_NAME = "swivel"
_RATE = 0.1
_FIRST_SUM = 0.1
_SIDE = 256  # of a shard at most, so that it stays in the processor's cache
_ABSENT = -100.0  # the bias of a row that only fills up its band, which leaves it no loss


@dataclass(frozen=True)
class SwivelSettings(VectorSettings):
    window: int = window_setting(WINDOW)
    top_words: int | None = setting(
        None,
        label="Top words",
        help="Only this many of the most frequent words get vectors; twice as many take four times as long.",
        low=2,
        high=200_000,
        main=True,
    )


class _Shard(NamedTuple):
    """Its observed cells."""

    places: np.ndarray
    logs: np.ndarray
    confidences: np.ndarray


def _automatic(settings: SwivelSettings, stream: WordStream) -> SwivelSettings:
    words = max(1, len(stream.ids))
    settings = fill_automatic(settings, top_words=max(2, min(len(stream.vocabulary), 10_000)))
    bands, _ = _layout(_size(settings, stream))
    return fill_automatic(
        settings,
        dim=automatic_dimensions(words),
        epochs=max(5, 400 // bands),  # a vector takes one step for each band
        learning_rate=_RATE,
        threads=automatic_threads(words),
    )


def _train(stream: WordStream, settings: SwivelSettings, start: Result | None = None) -> Work[Result]:
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    dim, rate, rng = settings.dim, settings.learning_rate, np.random.default_rng(settings.seed)
    size, vocabulary = _size(settings, stream), stream.vocabulary
    if size < len(vocabulary):
        vocabulary = Vocabulary(vocabulary.words[:size], vocabulary.counts[:size])
    bands, side = _layout(size)
    # Words are dealt out to the bands in turn, so that every shard has frequent and rare ones.
    rows = np.arange(size) % bands * side + np.arange(size) // bands
    (shards, totals), seconds = yield from timed(_cut_shards(stream, settings.window, size))
    if not any(len(shard.places) for shard in shards):
        raise UserError("The top {count:,} words never occur near each other. Take more words.", count=size)
    factors = yield from Factors.random(bands * side, dim, _FIRST_SUM, rng)
    if start:
        carried = yield from carry_over(start, _NAME, vocabulary, START_LENGTH)
        factors.start_from(carried, rows[carried.rows])
    # With these biases, a product of two rows is w·c minus the PMI of a count of 1.
    factors.set_biases(slice(None), np.full((1, 2), _ABSENT))
    factors.set_biases(rows, np.tile(np.log(np.maximum(totals[:size], 1e-3) / math.sqrt(totals.sum())), (2, 1)).T)
    factors.freeze_biases()
    yield COMPILING
    from threadpoolctl import threadpool_limits

    from explorer.kernels.swivel import train_shard

    def train_on(number: int, rate: float) -> float:
        across, down = (slice(band * side, (band + 1) * side) for band in divmod(number, bands))
        arrays = factors.words[across], factors.contexts[down], factors.word_sums[across], factors.context_sums[down]
        return train_shard(arrays, *shards[number], rate)

    def step(batch: Batch) -> tuple[float, int]:
        """AdaGrad shrinks the steps by itself, so the falling rate of the batch goes unused."""
        loss = sum(train_on(number, float(rate)) for number in batch.starts.tolist())
        return loss, int(filled[batch.starts // bands] @ filled[batch.starts % bands])

    def snapshot(history: History) -> Result:
        return Result(_NAME, settings, vocabulary, history, factors.words[rows, :dim], factors.contexts[rows, :dim])

    blank = tuple(np.ones((8, 8), np.float32) for _ in range(4))
    train_shard(blank, np.zeros(0, np.uint16), np.zeros(0, np.float32), np.zeros(0, np.float32), 0.0)
    filled = np.bincount(rows // side)
    trainer = Trainer(
        step=step,
        snapshot=snapshot,
        result=snapshot,
        weights=factors.words,
        items=len(shards),
        item_seconds=_shard_seconds(side, dim),
        untrained_loss=10 + math.sqrt(totals.sum()) / size,  # at most
        safe_rate=_RATE,
        words=len(stream.ids),
        seconds_spent=seconds,
        block=1,
    )
    with threadpool_limits(1, "blas"):  # a shard is too small to share
        return (yield from run_epochs(trainer, settings.epochs, rate, settings.threads, rng))


def _size(settings: SwivelSettings, stream: WordStream) -> int:
    assert settings.top_words
    return max(1, min(settings.top_words, len(stream.vocabulary)))


def _layout(size: int) -> tuple[int, int]:
    """The number of bands, and the rows in each: a multiple of 8, for the kernel. A shard is where two bands cross."""
    bands = math.ceil(size / _SIDE)
    return bands, 8 * math.ceil(size / bands / 8)


def confidence(counts: np.ndarray) -> np.ndarray:
    return 0.1 + 0.25 * np.sqrt(counts)


def _cut_shards(stream: WordStream, window: int, size: int) -> Work[tuple[list[_Shard], np.ndarray]]:
    counts = yield from count_cooccurrences(stream, window)
    bands, side = _layout(size)
    shards, matrix = [], counts.cells.as_scipy()
    for band in range(bands):
        yield PREPARING
        cells = matrix[np.arange(band, size, bands)][:, :size].tocoo()
        within, crossed = np.divmod(cells.col, bands)
        order = np.argsort(crossed.astype(np.uint16), kind="stable")
        values = cells.data[order]
        whole = (cells.row * side + within).astype(np.uint16)[order], np.log(values), confidence(values)
        edges = pairwise(bounds_of(np.bincount(crossed, minlength=bands)).tolist())
        shards += [_Shard(*(array[first:end] for array in whole)) for first, end in edges]
    return shards, counts.totals


def _shard_seconds(side: int, dim: int) -> float:
    return 2e-5 + 1e-9 * side**2 * (1.5 + 0.06 * dim)


def _cost(settings: SwivelSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    size = _size(settings, stream)
    counting, cells = counting_cost(stream, settings.window), expected_cells(stream, settings.window, size)
    bands, side = _layout(size)
    seconds = settings.epochs * bands**2 * _shard_seconds(side, settings.dim) / speed_up(settings.threads)
    held = 10 * cells + 450 * bands**2 + 10 * 4 * size * settings.dim
    return Estimate(counting.seconds + 2e-8 * cells + seconds, int(counting.bytes + held))


SWIVEL = ModelKind(
    name=_NAME,
    label=mark("Swivel"),
    summary=mark("Like GloVe, but also learns from the pairs that never occur; for the most frequent words."),
    family=COUNTING,
    settings_type=SwivelSettings,
    choice=VectorChoice("sum", False),
    automatic=_automatic,
    cost=_cost,
    learn=_train,
)
