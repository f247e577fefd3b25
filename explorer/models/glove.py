"""GloVe: fit w·c + b + b′ to the logs of co-occurrence counts (Pennington et al., 2014)."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import setting
from explorer.core.texts import bounds_of
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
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
from explorer.models.sparse import runs
from explorer.models.start import carry_over
from explorer.models.timing import timed

_NAME = "glove"
_RATE = 0.05
_SMALL_TEXT = 3_000_000  # words; below this most counts are faint, and so are their steps
_SMALL_TEXT_RATE = 0.15
_LOSS_OF_START = 20.0  # at most, for a cell whose vectors come from elsewhere
_BAND_BYTES = 500_000
_BLOCK = 20_000  # cells; each block fetches its band once
_CELLS_AT_ONCE = 1_000_000

Cells = tuple[np.ndarray, np.ndarray, np.ndarray]  # their rows, their columns and the logs of their counts


@dataclass(frozen=True)
class GloveSettings(VectorSettings):
    window: int = window_setting(WINDOW)
    x_max: float = setting(
        10.0,
        label="Count for full weight",
        help="Pairs seen this often get full weight, and rarer pairs less.",
        low=1,
        high=100_000,
    )


def _automatic(settings: GloveSettings, stream: WordStream) -> GloveSettings:
    words = max(1, len(stream.ids))
    return fill_automatic(
        settings,
        dim=automatic_dimensions(words),
        epochs=min(max(round(5600 / words**0.4), 10), 500),
        learning_rate=_SMALL_TEXT_RATE if words < _SMALL_TEXT else _RATE,
        threads=automatic_threads(words),
    )


def _train(stream: WordStream, settings: GloveSettings, start: Result | None = None) -> Work[Result]:
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    dim, rate, rng = settings.dim, settings.learning_rate, np.random.default_rng(settings.seed)
    cells, seconds = yield from timed(_list_cells(stream, settings.window, dim, rng))
    factors = yield from Factors.random(len(stream.vocabulary), dim, 1.0, rng)
    if start:
        carried = yield from carry_over(start, _NAME, stream.vocabulary, START_LENGTH)
        factors.start_from(carried, carried.rows)
    from explorer.kernels.glove import train_glove

    def step(batch: Batch) -> tuple[float, int]:
        """AdaGrad shrinks the steps by itself, so the falling rate of the batch goes unused."""
        return train_glove(factors.arrays, cells, batch.starts, batch.length, settings.x_max, float(rate))

    def snapshot(history: History) -> Result:
        vectors = factors.words[:, :dim].copy(), factors.contexts[:, :dim].copy()
        return Result(_NAME, settings, stream.vocabulary, history, *vectors)

    trainer = Trainer(
        step=step,
        snapshot=snapshot,
        result=lambda history: replace(snapshot(history), biases=factors.biases),
        weights=factors.words,
        items=len(cells[0]),
        item_seconds=_cell_seconds(dim),
        untrained_loss=_loss_of_zeros(cells[2][: len(cells[0])], settings.x_max) + (_LOSS_OF_START if start else 0.5),
        safe_rate=_RATE,
        words=len(stream.ids),
        seconds_spent=seconds,
        block=_BLOCK,
    )
    return (yield from run_epochs(trainer, settings.epochs, rate, settings.threads, rng))


def _list_cells(stream: WordStream, window: int, dim: int, rng: np.random.Generator) -> Work[Cells]:
    """Band by band, and within a band word by word, in a random order.

    Contexts are dealt out to bands whose rows fit in the processor's cache, so a cell seldom waits for memory.
    """
    counts = (yield from count_cooccurrences(stream, window)).cells
    yield COMPILING
    from explorer.kernels.emitting import LANES
    from explorer.kernels.glove import deal_cells

    size, total = len(counts), len(counts.values)
    bands = 1 + size * 8 * (dim + 2) // _BAND_BYTES
    band_of, order = (np.arange(size) % bands).astype(np.int32), rng.permutation(size)
    cells = np.empty(total, np.int32), np.empty(total, np.int32), np.empty(total + LANES, np.float32)
    deal_cells(*counts.arrays, order[:0], band_of, np.zeros(0, np.int64), cells)
    in_columns = np.zeros(size, np.int64)
    for first in range(0, total + LANES, _CELLS_AT_ONCE):
        yield PREPARING
        for array in cells:  # The first deal writes all over them, and would wait for all their memory at once.
            array[first : first + _CELLS_AT_ONCE] = 1
        in_columns += np.bincount(counts.columns[first : first + _CELLS_AT_ONCE], minlength=size)
    slots = bounds_of(np.bincount(band_of, in_columns).astype(np.int64))
    for first, end in runs(bounds_of(np.diff(counts.bounds)[order]), _CELLS_AT_ONCE):
        yield PREPARING
        deal_cells(*counts.arrays, order[first:end], band_of, slots, cells)
    for part in np.array_split(cells[2], 1 + total // _CELLS_AT_ONCE):
        yield PREPARING
        np.log(part, out=part)
    return cells


def count_weights(counts: np.ndarray, x_max: float) -> np.ndarray:
    return np.minimum(1, counts / x_max) ** 0.75


def _loss_of_zeros(logs: np.ndarray, x_max: float) -> float:
    """The most that a batch may show. In a small text, one batch can hold all the large counts."""
    sample = logs[:: 1 + len(logs) // 1_000_000]
    losses = count_weights(np.exp(sample), x_max) * sample**2 / 2
    return float(losses.mean() + losses.max() * min(1, 200 / len(sample)))


def _cell_seconds(dim: int) -> float:
    return 1e-9 * (20 + 0.45 * dim)


def _cost(settings: GloveSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    counting, cells = counting_cost(stream, settings.window), expected_cells(stream, settings.window)
    seconds = settings.epochs * cells * _cell_seconds(settings.dim) / speed_up(settings.threads)
    matrices = 10 * 4 * len(stream.vocabulary) * settings.dim  # four in training, and three copies of two
    return Estimate(counting.seconds + seconds, int(counting.bytes + 12 * cells + matrices))


GLOVE = ModelKind(
    name=_NAME,
    label=mark("GloVe"),
    summary=mark("Counts how often words occur together, then fits vectors that reproduce those counts."),
    family=COUNTING,
    settings_type=GloveSettings,
    choice=VectorChoice("sum", False),
    automatic=_automatic,
    cost=_cost,
    learn=_train,
)
