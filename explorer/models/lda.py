"""LDA: each word comes from one of its document's topics (Blei et al., 2003). Fitted by collapsed Gibbs sampling."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import StopEarly, Work
from explorer.corpus.stream import WordStream
from explorer.models.gibbs import Chain, token_seconds
from explorer.models.kind import LEARNING_DOCUMENTS, TOPICS, Estimate, ModelKind
from explorer.models.result import COMPILING, History, Result, TrainingProgress, inferring
from explorer.models.settings import automatic_threads, epochs_setting, fill_automatic, seed_setting, speed_up
from explorer.models.term_counts import count_terms, terms_cost
from explorer.models.timing import timed

MOST_TOPICS = 500
_MOST_THREADS = 8  # when automatic: n threads meet n times a sweep
_REPORT_SECONDS = 0.04
_SWEEP_SECONDS = 3e-4  # spent in Python, however small the text
_ALPHA_EVERY = 10  # sweeps
_INFERRING_SWEEPS = 8  # cost as much as inferring every document


@dataclass(frozen=True)
class LdaSettings(Settings):
    topics: int | None = setting(
        None,
        label="Number of topics",
        help="Few topics are broad and mixed; many are specific, and start to repeat each other.",
        low=2,
        high=MOST_TOPICS,
        main=True,
    )
    epochs: int | None = epochs_setting()
    alpha: float = setting(
        0.1,
        label="Document prior (α)",
        help="The smaller it is, the fewer topics each document has.",
        low=0.0001,
        high=100,
    )
    learn_alpha: bool = setting(
        True,
        label="Learn α",
        help="Fits α to the text for each topic, so that some topics can be common and others rare.",
    )
    beta: float = setting(
        0.05,
        label="Topic prior (β)",
        help="The smaller it is, the fewer words each topic has.",
        low=0.0001,
        high=100,
    )
    threads: int | None = setting(
        None,
        label="Threads",
        help="More threads train faster; the same number gives the same topics every time.",
        low=1,
        high=64,
    )
    seed: int = seed_setting()


def _train(stream: WordStream, settings: LdaSettings) -> Work[Result]:
    """The documents' shares are inferred at the end, which takes out the chance of the last draw."""
    if np.count_nonzero(np.diff(stream.document_bounds)) < 2:
        raise UserError("Topics are found by comparing documents, and only one has words. Split the text into several.")
    result = yield from _sample(stream, settings)
    if not result.history.stopped:
        with suppress(StopEarly):
            shares, seconds = yield from timed(_infer(result, stream))
            history = replace(result.history, seconds=result.history.seconds + seconds)
            return replace(result, history=history, document_vectors=shares)
    return result


def _sample(stream: WordStream, settings: LdaSettings) -> Work[Result]:
    assert settings.topics and settings.epochs and settings.threads
    epochs, swept = settings.epochs, 0.0
    likelihoods: list[float] = []
    alpha, rng = np.full(settings.topics, settings.alpha), np.random.default_rng(settings.seed)
    chain, seconds = yield from timed(Chain.random(stream, alpha, settings.beta, settings.threads, rng))
    sweep_seconds = _sweep_seconds(settings, stream)

    def sweeps(pool: ThreadPoolExecutor) -> Iterator[float]:
        for epoch in range(1, epochs + 1):
            yield from (epoch - 1 + share for share in chain.sweep(pool, rng))
            likelihoods.append(chain.measure(fit_alpha=settings.learn_alpha and epoch % _ALPHA_EVERY == 0))
            yield epoch

    def history() -> History:
        curve = np.column_stack([np.arange(1.0, len(likelihoods) + 1), likelihoods])
        return History(curve, tuple(likelihoods), seconds, swept < epochs)

    def result(so_far: History) -> Result:
        return Result(
            "lda", settings, stream.vocabulary, so_far, document_vectors=chain.shares(), topics=chain.topics()
        )

    def progress() -> TrainingProgress:
        so_far, speed = history(), swept / seconds
        return TrainingProgress(
            Message("Training"),
            swept / epochs,
            epochs=epochs,
            curve=so_far.curve,
            curve_label=LDA.curve_label,
            words_per_second=speed * len(stream.ids),
            seconds_left=(epochs - swept) / (speed or 1 / sweep_seconds),
            snapshot=partial(result, so_far),
        )

    with ThreadPoolExecutor(settings.threads, "training") as pool, suppress(StopEarly):
        yield progress()
        resumed, reported = time.perf_counter(), 0.0
        for swept in sweeps(pool):
            now = time.perf_counter()
            seconds, resumed = seconds + now - resumed, now
            if (swept - reported) * sweep_seconds >= _REPORT_SECONDS and swept < epochs:
                yield progress()
                resumed, reported = time.perf_counter(), swept
    return result(history())


def _infer(result: Result, stream: WordStream) -> Work[np.ndarray]:
    topics = result.topics
    assert topics
    terms = yield from count_terms(stream)
    yield COMPILING
    from explorer.kernels import lda, rows

    chances = rows.padded_zeros(*topics.word_counts.shape)
    lda.fit_shares(*terms.between(0, 0).arrays, chances, topics.document_prior)
    yield inferring(0)
    # A word that training never met says nothing, though β would hand it to the smallest topic.
    chances[:, : topics.count] = topics.word_chances() * topics.word_counts.any(axis=1, keepdims=True)
    shares = np.empty((len(terms), topics.count), np.float32)
    for some, piece in terms.pieces(int(_REPORT_SECONDS / _INFERRING_SWEEPS / token_seconds(topics.count))):
        yield inferring(some.start / len(terms))
        shares[some] = lda.fit_shares(*piece.arrays, chances, topics.document_prior)
    return shares


def _automatic(settings: LdaSettings, stream: WordStream) -> LdaSettings:
    words = max(1, len(stream.ids))
    return fill_automatic(
        settings,
        topics=max(2, min(round(words**0.25), stream.document_count, 20)),
        epochs=100 * min(max(round(5e6 / words), 2), 10),
        threads=min(automatic_threads(words), _MOST_THREADS),
    )


def _sweep_seconds(settings: LdaSettings, stream: WordStream) -> float:
    assert settings.topics and settings.threads
    drawing = len(stream.ids) * token_seconds(settings.topics) / speed_up(settings.threads)
    measuring = 1e-9 * (len(stream.vocabulary) + len(stream.document_bounds)) * settings.topics
    return drawing + measuring + _SWEEP_SECONDS


def _cost(settings: LdaSettings, stream: WordStream) -> Estimate:
    assert settings.topics and settings.epochs
    rows = len(stream.vocabulary) + len(stream.document_bounds)
    size = max(10 * len(stream.ids), terms_cost(stream).bytes) + 4 * 4 * rows * settings.topics
    return Estimate((settings.epochs + _INFERRING_SWEEPS) * _sweep_seconds(settings, stream), size)


LDA = ModelKind(
    name="lda",
    label=mark("LDA"),
    summary=mark("Finds the topics that run through the documents, and how much of each document belongs to each."),
    family=LEARNING_DOCUMENTS,
    goal=TOPICS,
    curve_label=mark("Log-likelihood per word"),
    settings_type=LdaSettings,
    needs_neighbours=False,
    automatic=_automatic,
    cost=_cost,
    learn=_train,
    infer=_infer,
    is_whole=lambda result: result.topics is not None,
)
