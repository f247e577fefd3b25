"""ELMo: two LSTM language models, one for each direction, over shared word vectors (Peters et al., 2018)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import Message, mark
from explorer.core.settings import Settings
from explorer.core.work import Progress, Work, core_count, relay
from explorer.corpus.stream import WordStream
from explorer.encoders.extra import require_extra
from explorer.encoders.process import in_torch
from explorer.models.elmo_network import Network, shapes
from explorer.models.epochs import Diverged
from explorer.models.kind import LANGUAGE, Estimate, ModelKind
from explorer.models.language import MARKS, automatic_hold_out, dropout_setting, hold_out_setting, lines_of
from explorer.models.result import Result, TrainingProgress
from explorer.models.settings import (
    dimensions_setting,
    epochs_setting,
    fill_automatic,
    learning_rate_setting,
    seed_setting,
    speed_up,
    threads_setting,
)
from explorer.models.start import carry_over

RATE = 0.012
SAMPLED = 512  # symbols that stand for all of them in the softmax
_START_LENGTH = 1.5


@dataclass(frozen=True)
class ElmoSettings(Settings):
    dim: int | None = dimensions_setting()
    epochs: int | None = epochs_setting()
    learning_rate: float | None = learning_rate_setting()
    dropout: float | None = dropout_setting()
    hold_out: float | None = hold_out_setting()
    threads: int | None = threads_setting()
    seed: int = seed_setting()


@dataclass(frozen=True, kw_only=True)
class Report(TrainingProgress):
    """From the process that trains. Only some carry the weights, which are slow to send."""

    result: Result | None


def _train(stream: WordStream, settings: ElmoSettings, start: Result | None = None) -> Work[Result]:
    require_extra()
    lines = yield from lines_of(stream, settings.hold_out or 0)
    carried = (yield from carry_over(start, ELMO.name, stream.vocabulary, _START_LENGTH)) if start else None
    earlier = start.parameters if start and start.kind == ELMO.name else {}
    latest: Result

    def here(result: Result) -> Result:
        return replace(result, vocabulary=stream.vocabulary)

    def with_snapshot(progress: Progress) -> Progress:
        nonlocal latest
        if not isinstance(progress, Report):
            return progress
        latest = sent = here(progress.result) if progress.result else latest
        return replace(progress, result=None, snapshot=lambda: sent)

    arguments = lines, settings, carried, earlier
    work = in_torch(
        Message("Loading {name}", name="PyTorch"), "explorer.models.elmo_training:train", *arguments, alone=True
    )
    try:
        return here((yield from relay(work, with_snapshot)))
    except Diverged as error:
        error.last_good = here(error.last_good) if error.last_good else None
        raise


def network_of(result: Result) -> Network:
    assert result.word_vectors is not None
    return Network(np.vstack([result.parameters["marks"], result.word_vectors]), result.parameters)


def _is_whole(result: Result) -> bool:
    return (
        result.word_vectors is not None
        and result.parameter_shapes == shapes(len(result.vocabulary) + MARKS, result.word_vectors.shape[1])
        and all(array.dtype == np.float32 for array in result.parameters.values())
        and result.parameters["unigram"].min() > 0
    )


def _automatic(settings: ElmoSettings, stream: WordStream) -> ElmoSettings:
    words = max(1, len(stream.ids))
    return fill_automatic(
        settings,
        dim=32 if words < 20_000 else 64 if words < 10_000_000 else 128,
        epochs=min(max(round(2200 / math.sqrt(words)), 1), 200),
        learning_rate=RATE,
        dropout=0.2 if words < 1_000_000 else 0.0,
        hold_out=automatic_hold_out(words),
        threads=1 if words < 20_000 else min(core_count(), 4),
    )


def word_seconds(dim: int, size: int) -> float:
    return 4e-6 + 1e-10 * dim * (32 * dim + 4 * min(size, SAMPLED) + size / 60)


def _cost(settings: ElmoSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    size, words = len(stream.vocabulary) + MARKS, len(stream.ids) + len(stream.line_bounds)
    seconds = settings.epochs * words * word_seconds(settings.dim, size) / speed_up(settings.threads)
    return Estimate(4 + seconds, 400_000_000 + 30 * words + 40 * settings.dim * (size + 32 * settings.dim))


ELMO = ModelKind(
    name="elmo",
    libraries=("torch",),
    label=mark("ELMo"),
    summary=mark("Reads a sentence both ways, and gives a word another vector in each. See them on the Context page."),
    family=LANGUAGE,
    settings_type=ElmoSettings,
    keeps_every_morpheme=True,
    needs_neighbours=False,
    automatic=_automatic,
    cost=_cost,
    learn=_train,
    language_model=network_of,
    is_whole=_is_whole,
)
