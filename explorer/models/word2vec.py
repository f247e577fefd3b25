"""Skip-gram and CBOW (Mikolov et al., 2013)."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models import prediction
from explorer.models.epochs import Batch, Trainer
from explorer.models.kind import PREDICTING, SIMILAR_WORDS, Estimate, ModelKind
from explorer.models.random_rows import randomise
from explorer.models.result import COMPILING, History, Result
from explorer.models.settings import VectorSettings, speed_up
from explorer.models.sharing import SharedRows
from explorer.models.start import carry_over

_MATRICES = 6  # the two being trained, their copies in the result, a snapshot and the last good vectors


@dataclass(frozen=True)
class _OutputSettings(VectorSettings):
    output: str = setting(
        "negative",
        label="Output layer",
        help="Negative sampling is fast; a full softmax scores every word each time and suits only small texts.",
        choices={"negative": "Negative sampling", "softmax": "Full softmax"},
    )


@dataclass(frozen=True)
class Word2VecSettings(prediction.PredictionSettings, _OutputSettings):
    """The output layer comes before the settings that depend on it."""


def _train(kind: str, stream: WordStream, settings: Word2VecSettings, start: Result | None = None) -> Work[Result]:
    """In skip-gram a word predicts each word around it; in CBOW the mean of those words predicts it."""
    assert settings.dim and settings.threads
    dim, size, averaged, full = settings.dim, len(stream.vocabulary), kind == "cbow", settings.output == "softmax"
    rng = np.random.default_rng(settings.seed)
    yield COMPILING
    from explorer.kernels import softmax, word2vec

    # A softmax writes to every output row, so copying a few would gain nothing.
    ins, outs = (SharedRows(size, dim, 1 if full else settings.threads) for _ in range(2))
    inputs, outputs = ins.rows, outs.rows
    yield from randomise(inputs[:, :dim], rng)
    if start:
        carried = yield from carry_over(start, kind, stream.vocabulary, prediction.START_LENGTH)
        inputs[carried.rows, :dim] = carried.inputs
        outputs[carried.rows, :dim] = 0 if carried.outputs is None else carried.outputs

    def learn(windows: Any, negatives: np.ndarray, batch: Batch) -> tuple[float, int]:
        if full:
            return softmax.train_softmax(inputs, outputs, windows, averaged, batch.rates)
        windows = windows._replace(words=outs.redirected(windows.words, batch.thread))
        negatives = outs.redirected(negatives, batch.thread)
        with ins.borrowed(batch.thread) as own_inputs, outs.borrowed(batch.thread) as own_outputs:
            return word2vec.train_negative(own_inputs, own_outputs, windows, negatives, averaged, batch.rates)

    def snapshot(history: History) -> Result:
        return Result(kind, settings, stream.vocabulary, history, inputs[:, :dim].copy())

    trainer = partial(
        Trainer,
        snapshot=snapshot,
        result=lambda history: replace(snapshot(history), context_vectors=outputs[:, :dim].copy()),
        weights=inputs,
        item_seconds=_word_seconds(kind, settings, stream),
        untrained_loss=math.log(max(size, 2)) if full else settings.untrained_loss,
    )
    return (yield from prediction.run_windows(stream, settings, rng, learn, trainer))


def _word_seconds(kind: str, settings: Word2VecSettings, stream: WordStream) -> float:
    assert settings.dim
    size = len(stream.vocabulary)
    if settings.output == "softmax":
        return prediction.word_seconds(settings, stream, size * (0.075 if size * settings.dim < 8e6 else 0.15))
    return prediction.word_seconds(settings, stream, prediction.step_cost(settings, stream, kind == "cbow"))


def _cost(kind: str, settings: Word2VecSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    seconds = settings.epochs * len(stream.ids) * _word_seconds(kind, settings, stream) / speed_up(settings.threads)
    return Estimate(seconds, _MATRICES * 4 * len(stream.vocabulary) * settings.dim)


def _kind(name: str, label: str, summary: str) -> ModelKind:
    return ModelKind(
        name=name,
        label=label,
        summary=summary,
        family=PREDICTING,
        goal=SIMILAR_WORDS if name == "skipgram" else "",
        settings_type=Word2VecSettings,
        automatic=partial(prediction.fill_prediction, averaged=name == "cbow"),
        cost=partial(_cost, name),
        learn=partial(_train, name),
    )


SKIPGRAM = _kind("skipgram", mark("Skip-gram"), mark("Each word predicts the words around it; best for rare words."))
CBOW = _kind("cbow", mark("CBOW"), mark("The words around a blank predict what fills it; the fastest to train."))
