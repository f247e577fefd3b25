"""Doc2Vec (Le and Mikolov, 2014): a vector for each document, trained to help predict its words."""

from collections.abc import Callable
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
from explorer.models.kind import LEARNING_DOCUMENTS, Estimate, ModelKind
from explorer.models.random_rows import random_rows, randomise
from explorer.models.result import COMPILING, History, Result, inferring
from explorer.models.settings import (
    MOST_DIMENSIONS,
    fill_automatic,
    speed_up,
    window_setting,
)
from explorer.models.sharing import COPIED_ROWS, SharedRows
from explorer.models.sparse import runs

_COPIES = 4  # of each matrix: the one being trained, the result, a snapshot and the last good one
_REPORT_SECONDS = 0.04
_DBOW_RATE = 0.075
_LEAST_EPOCHS = 20  # however many documents there are, each needs its own steps
_INFERRING_EPOCHS = 100  # many small steps average out the chance of sampling
# Of the steps that training gave a document. Those began on an untrained layer, so as many again would overfit.
_DBOW_SHARE, _DM_SHARE = 0.3, 0.6
_WITH_WORDS = ("train_words", True)


@dataclass(frozen=True)
class DocumentSettings(prediction.PredictionSettings):
    dim: int | None = setting(
        None,
        label="Dimensions",
        help="How many numbers describe each document; more hold finer distinctions but need more text.",
        low=1,
        high=MOST_DIMENSIONS,
        main=True,
    )

    @property
    def reach(self) -> tuple[int, int]:
        """How many words before and after the predicted one join the document."""
        return 0, 0

    @property
    def is_padded(self) -> bool:
        return False

    @property
    def parts(self) -> int:
        """The vectors that lie side by side in the hidden layer."""
        return 1


@dataclass(frozen=True)
class DmSettings(DocumentSettings):
    window: int = setting(
        1,
        label="Window",
        help="How many words before the predicted one, or on each side of it, join the document's vector.",
        low=1,
        high=100,
        main=True,
    )
    fixed_window: bool = prediction.fixed_window_setting(True, ("combine", "mean"))
    context: str = setting(
        "previous",
        label="Context",
        help="A word is predicted from those before it, as in the paper, or from those on both sides.",
        choices={"previous": "Previous words", "symmetric": "Both sides"},
    )
    combine: str = setting(
        "mean",
        label="Combine by",
        help="The mean is quick; concatenation keeps the order of the words, and needs much more text.",
        choices={"mean": "Mean", "concatenation": "Concatenation"},
    )

    @property
    def reach(self) -> tuple[int, int]:
        return self.window, self.window if self.context == "symmetric" else 0

    @property
    def is_padded(self) -> bool:
        return self.fixed_window or self.combine == "concatenation"

    @property
    def parts(self) -> int:
        return 1 + sum(self.reach) if self.combine == "concatenation" else 1

    @property
    def radii(self) -> tuple[int, int]:
        return self.window if self.is_padded else 1, self.window


@dataclass(frozen=True)
class DbowSettings(DocumentSettings):
    window: int = window_setting(5, _WITH_WORDS)
    fixed_window: bool = prediction.fixed_window_setting(False, _WITH_WORDS)
    train_words: bool = setting(
        False,
        label="Train word vectors too",
        help="Adds skip-gram, which puts words in the same space as the documents and takes longer.",
        main=True,
    )

    @property
    def radii(self) -> tuple[int, int]:
        return super().radii if self.train_words else (1, 1)


def _context(settings: DocumentSettings, null: int) -> Any:
    from explorer.kernels.doc2vec import Context

    return Context(*settings.reach, settings.is_padded, null)


def _train_dm(stream: WordStream, settings: DmSettings) -> Work[Result]:
    """The document's vector and the words of a window predict one more word."""
    assert settings.dim and settings.threads
    dim, size, rng = settings.dim, len(stream.vocabulary), np.random.default_rng(settings.seed)
    yield COMPILING
    from explorer.kernels import doc2vec

    # The null word, the words, the documents: in falling order of use.
    ins = SharedRows(size + len(stream.document_bounds), dim, settings.threads, min(1 + size, COPIED_ROWS))
    outs = SharedRows(size, settings.parts * ins.rows.shape[1], settings.threads)
    yield from randomise(ins.rows[:, :dim], rng)

    def learn(windows: Any, negatives: np.ndarray, batch: Batch) -> tuple[float, int]:
        thread = batch.thread
        context = _context(settings, int(ins.redirected(np.zeros(1, np.int32), thread)[0]))
        rows = windows.documents + (1 + size), ins.redirected(windows.words + 1, thread)
        targets = outs.redirected(windows.words, thread), windows.spans, outs.redirected(negatives, thread)
        with ins.borrowed(thread) as inputs, outs.borrowed(thread) as outputs:
            return doc2vec.train(inputs, outputs, *rows, *targets, context, batch.rates)

    def words() -> dict[str, np.ndarray]:
        return {"word_vectors": ins.rows[1 : 1 + size, :dim].copy(), "null_vector": ins.rows[0, :dim].copy()}

    return (yield from _run("pv-dm", stream, settings, rng, learn, ins.rows[1 + size :], outs.rows, words))


def _train_dbow(stream: WordStream, settings: DbowSettings) -> Work[Result]:
    """The document's vector alone predicts each of its words."""
    assert settings.dim and settings.threads
    dim, size, rng = settings.dim, len(stream.vocabulary), np.random.default_rng(settings.seed)
    yield COMPILING
    from explorer.kernels import doc2vec, word2vec
    from explorer.kernels.windows import Windows

    ins, outs = (SharedRows(rows, dim, settings.threads) for rows in (size * settings.train_words, size))
    documents = yield from random_rows(len(stream.document_bounds) - 1, dim, rng)
    yield from randomise(ins.rows[:, :dim], rng)

    def learn(windows: Any, negatives: np.ndarray, batch: Batch) -> tuple[float, int]:
        words, negatives = (outs.redirected(rows, batch.thread) for rows in (windows.words, negatives))
        with outs.borrowed(batch.thread) as outputs:
            if settings.train_words:
                with ins.borrowed(batch.thread) as inputs:
                    word2vec.train_negative(
                        inputs, outputs, Windows(words, windows.spans), negatives, False, batch.rates
                    )
            batch_of = windows.documents, words, words, windows.spans, negatives
            return doc2vec.train(documents, outputs, *batch_of, _context(settings, 0), batch.rates)

    def words() -> dict[str, np.ndarray]:
        return {"word_vectors": ins.rows[:, :dim].copy()} if settings.train_words else {}

    return (yield from _run("pv-dbow", stream, settings, rng, learn, documents, outs.rows, words))


def _run(
    kind: str,
    stream: WordStream,
    settings: DocumentSettings,
    rng: np.random.Generator,
    learn: Callable[[Any, np.ndarray, Batch], tuple[float, int]],
    documents: np.ndarray,
    outputs: np.ndarray,
    words: Callable[[], dict[str, Any]],
) -> Work[Result]:
    from explorer.kernels.doc2vec import find_document_windows

    documents[np.diff(stream.document_bounds) == 0] = 0
    owners = (stream.document_bounds.searchsorted(stream.line_bounds[:-1], "right") - 1).astype(np.int32)

    def result(history: History) -> Result:
        layer = _by_part(outputs, settings)[:, :, : settings.dim].copy().reshape(len(outputs), -1)
        vectors = documents[:, : settings.dim].copy()
        return Result(
            kind, settings, stream.vocabulary, history, document_vectors=vectors, output_layer=layer, **words()
        )

    trainer = partial(
        Trainer,
        snapshot=result,
        result=result,
        weights=outputs,
        item_seconds=_word_seconds(settings, stream),
        untrained_loss=settings.untrained_loss,
    )
    find = partial(find_document_windows, owners)
    return (yield from prediction.run_windows(stream, settings, rng, learn, trainer, find))


def _by_part(outputs: np.ndarray, settings: DocumentSettings) -> np.ndarray:
    return outputs.reshape(len(outputs), settings.parts, -1)


def _infer(result: Result, stream: WordStream) -> Work[np.ndarray]:
    """Training again, with everything frozen but the new vectors, which start from zero."""
    settings, size, bounds = result.settings, len(result.vocabulary), stream.document_bounds
    assert isinstance(settings, DocumentSettings) and result.output_layer is not None
    assert settings.dim and settings.epochs and settings.learning_rate
    yield COMPILING
    from explorer.kernels import doc2vec, negative, rows

    dim, context, first_row = settings.dim, _context(settings, size), (size + 1) * any(settings.reach)
    inputs = rows.padded_zeros(first_row + len(bounds) - 1, dim)
    if first_row:
        inputs[:size, :dim], inputs[size, :dim] = result.word_vectors, result.null_vector
    outputs = rows.padded_zeros(size, settings.parts * inputs.shape[1])
    _by_part(outputs, settings)[:, :, :dim] = _by_part(result.output_layer, settings)
    keep, noise = prediction.sampling_tables(result.vocabulary, settings)
    epochs, share = _INFERRING_EPOCHS, _DM_SHARE if first_row else _DBOW_SHARE
    rates = np.linspace(settings.learning_rate * min(1, share * settings.epochs / epochs), 0, epochs + 1)
    seeds = np.random.default_rng(settings.seed).integers(2**63, size=(epochs, 2)).tolist()

    def refine(first: int, end: int, epoch: int, kept: np.ndarray) -> None:
        own, (window_seed, noise_seed) = bounds[first : end + 1], seeds[epoch]
        low, high = stream.line_bounds.searchsorted(own[[0, -1]])
        text = stream.ids[own[0] : own[-1]].copy(), own - own[0], stream.line_bounds[low : high + 1] - own[0]
        negatives = negative.draw_negatives(noise, np.diff(own).max(), settings.negative, noise_seed)
        sampling = kept, settings.radii, window_seed, negatives
        scratch = doc2vec.scratch_for(inputs, outputs, negatives, context)
        doc2vec.refine_documents(
            inputs, outputs, first_row + first, *text, *sampling, context, *rates[epoch : epoch + 2], scratch
        )

    vectors, keep_all = inputs[first_row:, :dim], np.full_like(keep, np.iinfo(keep.dtype).max)
    at_once, done = int(_REPORT_SECONDS / (1e-9 * (dim + 24) * _step_cost(settings))) + 1, 0
    for first, end in runs(bounds, at_once):
        for epoch in range(epochs):
            if done >= at_once:
                yield inferring((first + (end - first) * epoch / epochs) / len(vectors))
                done = 0
            refine(first, end, epoch, keep)
            done += bounds[end] - bounds[first]
        # Subsampling can skip all of a few common words in every epoch.
        is_skipped = ~vectors[first:end].any(axis=1) & (np.diff(bounds[first : end + 1]) > 0)
        for skipped in (first + np.flatnonzero(is_skipped)).tolist():
            refine(skipped, skipped + 1, 0, keep_all)
    return vectors.copy()


def _is_whole(result: Result) -> bool:
    settings = result.settings
    assert isinstance(settings, DocumentSettings)
    if result.document_vectors is None or result.output_layer is None:
        return False
    dim = result.document_vectors.shape[1]
    has_inputs = result.word_vectors is not None and result.null_vector is not None
    return (
        settings.dim == dim
        and None not in (settings.epochs, settings.learning_rate, settings.subsample)
        and result.output_layer.shape[1] == settings.parts * dim
        and (result.word_vectors is None or result.word_vectors.shape[1] == dim)
        and (has_inputs or not any(settings.reach))
    )


def _automatic(settings: DocumentSettings, stream: WordStream) -> DocumentSettings:
    """A long document is best told by its rarer words, while a short one can spare none."""
    words = max(1, len(stream.ids))
    length = words / max(1, stream.document_count)
    subsample = float(f"{min(max(0.005 / length, 10 / words, 1e-5), 1e-3):.1g}") if words >= 10_000 else 0.0
    has_words = not isinstance(settings, DbowSettings) or settings.train_words
    filled = fill_automatic(
        settings, subsample=subsample, learning_rate=settings.safe_rate if has_words else _DBOW_RATE
    )
    usual = prediction.fill_prediction(filled, stream, averaged=True)
    assert usual.epochs
    return replace(usual, epochs=settings.epochs or max(usual.epochs, _LEAST_EPOCHS))


def _step_cost(settings: DocumentSettings) -> float:
    """As `prediction.step_cost`."""
    return 0.2 * (settings.negative + 1) * settings.parts + 0.14 * sum(settings.reach)


def _word_seconds(settings: DocumentSettings, stream: WordStream) -> float:
    with_words = isinstance(settings, DbowSettings) and settings.train_words
    cost = _step_cost(settings) + with_words * prediction.step_cost(settings, stream, averaged=False)
    return prediction.word_seconds(settings, stream, cost)


def _cost(settings: DocumentSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    seconds = settings.epochs * len(stream.ids) * _word_seconds(settings, stream) / speed_up(settings.threads)
    rows = len(stream.document_bounds) + (1 + settings.parts) * len(stream.vocabulary)
    return Estimate(seconds, _COPIES * 4 * rows * settings.dim)


_kind = partial(
    ModelKind,
    family=LEARNING_DOCUMENTS,
    needs_neighbours=False,
    automatic=_automatic,
    cost=_cost,
    infer=_infer,
    is_whole=_is_whole,
)
PV_DM = _kind(
    name="pv-dm",
    label=mark("Doc2Vec PV-DM"),
    summary=mark("A document's vector and a few of its words predict the next; learns word vectors too."),
    settings_type=DmSettings,
    learn=_train_dm,
)
PV_DBOW = _kind(
    name="pv-dbow",
    label=mark("Doc2Vec PV-DBOW"),
    summary=mark("A document's vector predicts its words; finds documents on one subject even if their words differ."),
    settings_type=DbowSettings,
    learn=_train_dbow,
)
