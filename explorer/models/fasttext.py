"""FastText: Word2Vec whose input is the mean of a word's row and its n-grams' rows (Bojanowski et al., 2017)."""

import re
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from explorer.core.messages import UserError, mark
from explorer.core.settings import setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models import prediction
from explorer.models.epochs import Batch, Trainer
from explorer.models.kind import PREDICTING, Estimate, ModelKind
from explorer.models.random_rows import randomise
from explorer.models.result import COMPILING, PREPARING, History, Result
from explorer.models.settings import fill_automatic, speed_up
from explorer.models.sharing import COPIED_ROWS, SharedRows
from explorer.models.spelling import Spelling, spell
from explorer.models.start import Carried, carry_over
from explorer.models.subwords import Cutter
from explorer.models.timing import timed

_NAME = "fasttext"
_SAMPLED_WORDS = 300
_NGRAMS_A_WORD = 2  # rows that a frequent word adds to those of the words before it
# Sizes at which the usual rate leaves words nearer to their lookalikes than to their synonyms.
_BOLDER_TEXTS = range(100_000, 3_000_000)
_EPOCHS_SHARE = 0.75  # of Word2Vec's: a rare word also learns from the words that share its n-grams
_BLOCK = 256  # words; those at the edges of a block are fetched twice


@dataclass(frozen=True)
class FastTextSettings(prediction.PredictionSettings):
    architecture: str = setting(
        "skipgram",
        label="Architecture",
        help="Skip-gram learns meaning better; CBOW leans more on spelling.",
        choices={"skipgram": "Skip-gram", "cbow": "CBOW"},
    )
    letters: str = setting(
        "auto",
        label="N-grams of",
        help="Jamo are the letters inside Hangul syllables, so a typo in one of them leaves most n-grams whole.",
        choices={"auto": "Jamo if Korean", "characters": "Characters", "jamo": "Jamo"},
    )
    min_n: int | None = setting(
        None,
        label="Shortest n-gram",
        help="Shorter pieces of words forgive more typos, but tie together more words that only look alike.",
        low=1,
        high=20,
    )
    max_n: int | None = setting(
        None,
        label="Longest n-gram",
        help="Longer pieces of words capture whole stems and endings, and take more memory.",
        low=1,
        high=20,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_n and self.max_n and self.min_n > self.max_n:
            raise UserError(
                "The shortest n-gram ({shortest}) cannot be longer than the longest ({longest}).",
                shortest=self.min_n,
                longest=self.max_n,
            )

    @property
    def cutter(self) -> Cutter:
        assert self.min_n and self.max_n
        return Cutter(self.min_n, self.max_n, self.letters == "jamo")


def _automatic(settings: FastTextSettings, stream: WordStream) -> FastTextSettings:
    common = stream.vocabulary.words[:_SAMPLED_WORDS]
    is_korean = sum(bool(re.search("[가-힣]", word)) for word in common) > len(common) / 10
    if settings.letters == "auto":
        settings = replace(settings, letters="jamo" if is_korean else "characters")
    # A Hangul syllable says as much as two or three letters.
    shortest, longest = (2, 4) if is_korean and settings.letters == "characters" else (3, 6)
    settings = fill_automatic(
        settings, min_n=min(shortest, settings.max_n or shortest), max_n=max(longest, settings.min_n or longest)
    )
    if settings.architecture == "skipgram" and len(stream.ids) in _BOLDER_TEXTS:
        settings = fill_automatic(settings, learning_rate=round(1.6 * settings.safe_rate, 4))
    return prediction.fill_prediction(settings, stream, settings.architecture == "cbow", _EPOCHS_SHARE)


def _train(stream: WordStream, settings: FastTextSettings, start: Result | None = None) -> Work[Result]:
    assert settings.dim and settings.threads
    dim, vocabulary, averaged = settings.dim, stream.vocabulary, settings.architecture == "cbow"
    rng = np.random.default_rng(settings.seed)
    spelling, seconds = yield from timed(spell(vocabulary, settings.cutter))
    yield COMPILING
    from explorer.kernels import fasttext

    ins = SharedRows(spelling.means.width, dim, settings.threads, _NGRAMS_A_WORD * COPIED_ROWS)
    outs = SharedRows(len(vocabulary), dim, settings.threads)
    inputs, outputs = ins.rows, outs.rows
    spelling.means.between(0, 0).times(inputs)
    yield from randomise(inputs[:, :dim], rng)
    if start:
        carried = yield from carry_over(start, _NAME, vocabulary, prediction.START_LENGTH)
        outputs[carried.rows, :dim] = 0 if carried.outputs is None else carried.outputs
        yield from _start_rows(inputs, spelling, start, carried)

    @cache
    def spelling_for(thread: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return replace(spelling.means, columns=ins.redirected(spelling.means.columns, thread)).arrays

    def learn(windows: Any, negatives: np.ndarray, batch: Batch) -> tuple[float, int]:
        centres, negatives = outs.redirected(windows.words, batch.thread), outs.redirected(negatives, batch.thread)
        with ins.borrowed(batch.thread) as own_inputs, outs.borrowed(batch.thread) as own_outputs:
            return fasttext.train_subwords(
                own_inputs, own_outputs, spelling_for(batch.thread), windows, centres, negatives, averaged, batch.rates
            )

    def snapshot(history: History) -> Result:
        return Result(_NAME, settings, vocabulary, history, spelling.means.times(inputs)[:, :dim].copy())

    def result(history: History) -> Result:
        subwords = spelling.subwords(inputs[:, :dim])  # Training is over, and a copy would keep Stop waiting.
        return replace(snapshot(history), context_vectors=outputs[:, :dim].copy(), subwords=subwords)

    trainer = partial(
        Trainer,
        snapshot=snapshot,
        result=result,
        weights=inputs,
        item_seconds=_word_seconds(settings, stream),
        untrained_loss=settings.untrained_loss,
        seconds_spent=seconds,
        block=_BLOCK,
    )
    return (yield from prediction.run_windows(stream, settings, rng, learn, trainer))


def _start_rows(inputs: np.ndarray, spelling: Spelling, start: Result, carried: Carried) -> Work[None]:
    """Set the rows so that each carried word's mean is its vector."""
    dim, earlier = carried.inputs.shape[1], start.subwords
    yield PREPARING
    means = spelling.means.as_scipy()[carried.rows]
    if start.kind == _NAME and earlier and earlier.cutter == spelling.cutter:
        assert earlier.keys is not None and earlier.rows is not None
        _, ours, theirs = np.intersect1d(spelling.keys, earlier.keys, assume_unique=True, return_indices=True)
        rows, firsts = np.unique(spelling.rows[ours], return_index=True)
        inputs[rows, :dim] = earlier.vectors[earlier.rows[theirs[firsts]]]
    else:  # An n-gram starts as the mean of its words.
        totals = means.sum(axis=0)[:, None]
        np.divide(means.T @ carried.inputs, totals, out=inputs[:, :dim], where=totals > 0)
    yield PREPARING
    own = spelling.own_rows[carried.rows]
    lacking = carried.inputs - spelling.means.times(inputs)[carried.rows, :dim]
    inputs[own, :dim] += lacking / means[np.arange(len(own)), own][:, None]


def _ngrams_in(words: list[str], cutter: Cutter) -> float:
    """The mean number, from a sample."""
    sample = words[:: max(1, len(words) // _SAMPLED_WORDS)]
    return len(cutter.cut(sample).keys) / len(sample)


def _word_seconds(settings: FastTextSettings, stream: WordStream) -> float:
    ngrams = _ngrams_in(stream.vocabulary.words[:3000], settings.cutter)
    step = prediction.step_cost(settings, stream, settings.architecture == "cbow")
    return prediction.word_seconds(settings, stream, step + 0.25 * ngrams)


def _cost(settings: FastTextSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.epochs and settings.threads
    size = len(stream.vocabulary)
    ngrams = size * _ngrams_in(stream.vocabulary.words, settings.cutter)
    rows = size + ngrams / 15
    seconds = settings.epochs * len(stream.ids) * _word_seconds(settings, stream) / speed_up(settings.threads)
    return Estimate(seconds + 2e-7 * ngrams, int(4 * settings.dim * (rows + 6 * size) + 40 * ngrams))


FASTTEXT = ModelKind(
    name=_NAME,
    label=mark("FastText"),
    summary=mark("Learns the pieces of words as well, so typos and unseen words get vectors too."),
    family=PREDICTING,
    settings_type=FastTextSettings,
    automatic=_automatic,
    cost=_cost,
    learn=_train,
)
