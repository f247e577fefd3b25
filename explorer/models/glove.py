"""GloVe: fit w·c + b + b′ to the logs of co-occurrence counts (Pennington et al., 2014)."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models.choice import VectorChoice
from explorer.models.cooccurrence import WINDOW, count_cooccurrences, counting_cost, expected_cells
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.factors import START_LENGTH, Factors
from explorer.models.kind import COUNTING, Estimate, ModelKind
from explorer.models.result import PREPARING, History, Result
from explorer.models.settings import (
    VectorSettings,
    automatic_dimensions,
    automatic_threads,
    fill_automatic,
    speed_up,
    window_setting,
)
from explorer.models.sparse import SparseRows
from explorer.models.start import carry_over
from explorer.models.timing import timed

_NAME = "glove"
_RATE = 0.05
_BLOCK = 48  # cells, a whole number of the kernel's tiles
_CELLS_AT_ONCE = 5_000_000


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
        epochs=min(max(round(9000 / words**0.4), 10), 500),
        learning_rate=_RATE,
        threads=automatic_threads(words),
    )


def _train(stream: WordStream, settings: GloveSettings, start: Result | None = None) -> Work[Result]:
    assert settings.dim and settings.epochs and settings.learning_rate and settings.threads
    dim, rate, rng = settings.dim, settings.learning_rate, np.random.default_rng(settings.seed)
    (cells, logs), seconds = yield from timed(_log_counts(stream, settings.window))
    factors = yield from Factors.random(len(cells), dim, 1.0, rng)
    if start:
        carried = yield from carry_over(start, _NAME, stream.vocabulary, START_LENGTH)
        factors.start_from(carried, carried.rows)
    from explorer.kernels.glove import train_glove

    def step(batch: Batch) -> tuple[float, int]:
        """AdaGrad shrinks the steps by itself, so the falling rate of the batch goes unused."""
        blocks = batch.starts, batch.length
        return train_glove(factors.arrays, cells.bounds, cells.columns, logs, *blocks, settings.x_max, float(rate))

    def snapshot(history: History) -> Result:
        vectors = factors.words[:, :dim].copy(), factors.contexts[:, :dim].copy()
        return Result(_NAME, settings, stream.vocabulary, history, *vectors)

    trainer = Trainer(
        step=step,
        snapshot=snapshot,
        result=lambda history: replace(snapshot(history), biases=factors.biases),
        weights=factors.words,
        items=len(cells.columns),
        item_seconds=_cell_seconds(dim),
        untrained_loss=5 + np.log(len(stream.ids)) ** 2 / 2,  # at most
        safe_rate=_RATE,
        words=len(stream.ids),
        seconds_spent=seconds,
        block=_BLOCK,
    )
    return (yield from run_epochs(trainer, settings.epochs, rate, settings.threads, rng))


def _log_counts(stream: WordStream, window: int) -> Work[tuple[SparseRows, np.ndarray]]:
    cells = (yield from count_cooccurrences(stream, window)).cells
    from explorer.kernels.emitting import LANES

    logs = np.zeros(len(cells.values) + LANES, np.float32)
    for first in range(0, len(cells.values), _CELLS_AT_ONCE):
        yield PREPARING
        counts = cells.values[first : first + _CELLS_AT_ONCE]
        np.log(counts, out=logs[first : first + len(counts)])
    return cells, logs


def _cell_seconds(dim: int) -> float:
    return 1e-9 * (6 + 0.2 * dim)


def _cost(settings: GloveSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    counting, cells = counting_cost(stream, settings.window), expected_cells(stream, settings.window)
    seconds = settings.epochs * cells * _cell_seconds(settings.dim) / speed_up(settings.threads)
    matrices = 10 * 4 * len(stream.vocabulary) * settings.dim  # four in training, and three copies of two
    return Estimate(counting.seconds + seconds, int(counting.bytes + 4 * cells + matrices))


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
