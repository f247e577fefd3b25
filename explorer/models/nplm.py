"""Training the neural probabilistic language model (Bengio et al., 2003)."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from explorer.core.messages import mark
from explorer.core.settings import setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models.epochs import Batch, Trainer, run_epochs
from explorer.models.kind import LANGUAGE, Estimate, ModelKind
from explorer.models.language import (
    MARKS,
    Lines,
    automatic_hold_out,
    contexts_at,
    dropout_setting,
    hold_out_setting,
    lines_of,
)
from explorer.models.nplm_network import DENSE, Network, class_bounds
from explorer.models.result import COMPILING, PREPARING, History, Result
from explorer.models.settings import VectorSettings, automatic_threads, fill_automatic, speed_up
from explorer.models.start import carry_over
from explorer.models.watching import Watch

_RATE = 0.004
# Times the rate, which is Adam's for the dense layers.
_VECTOR_PACE = 25
_SYMBOL_PACE = 6
_FIRST_SUM = 0.01
_SPREAD = 0.02  # of the numbers in a new vector
_START_LENGTH = 2.0  # of a typical trained one
_BATCH = 256
_MOST_FOR_FULL_SOFTMAX = 500  # words, if left automatic
_CLASSES = 1.5  # times the square root of the vocabulary


@dataclass(frozen=True)
class NplmSettings(VectorSettings):
    window: int = setting(
        3,
        label="Window",
        help="How many words before the next one the network sees.",
        low=1,
        high=20,
        main=True,
    )
    hidden: int | None = setting(
        None,
        label="Hidden units",
        help="The size of the layer between the words' vectors and the prediction.",
        low=1,
        high=2000,
    )
    softmax: str | None = setting(
        None,
        label="Softmax",
        help="Choosing a class of words and then a word is far faster than scoring every word, and nearly as good.",
        choices={"full": "Full softmax", "classes": "By classes of words"},
    )
    dropout: float | None = dropout_setting()
    hold_out: float | None = hold_out_setting()


class _Learner:
    """Adam for the dense layers, AdaGrad for the vectors, and plain steps for the symbols' own weights."""

    def __init__(self, network: Network, lines: Lines, dropout: float, rng: np.random.Generator) -> None:
        self._network, self._lines, self._steps = network, lines, 0
        self._dense = [getattr(network, name) for name in DENSE]
        self._means, self._squares = ([np.zeros_like(each) for each in self._dense] for _ in range(2))
        self._sums = np.full(lines.size, _FIRST_SUM, np.float32)
        # Drawing a mask for each step would take as long as the step, so each is a run of this.
        self._masks = rng.random(4 * _BATCH * max(network.hidden_weights.shape), np.float32) >= dropout
        self._masks = self._masks / np.float32(1 - dropout)

    def step(self, batch: Batch) -> tuple[float, int]:
        from explorer.kernels.nplm import step_rows

        network, lines, rng = self._network, self._lines, np.random.default_rng(batch.seed)
        places = (batch.starts[:, None] + np.arange(1, batch.length + 1)).ravel()
        places = places[places < len(lines.symbols)]
        places = rng.permutation(places[lines.is_learned[places]])
        parts, loss = np.array_split(places, max(1, -(-len(places) // _BATCH))), 0.0
        for part, rate in zip(parts, np.linspace(*batch.rates, len(parts), endpoint=False).tolist(), strict=True):
            if not len(part):
                continue
            contexts = contexts_at(lines.symbols, part, network.width)
            inputs, hidden = (self._mask(len(part), size, rng) for size in network.hidden_weights.shape)
            with np.errstate(all="ignore"):  # Divergence is caught by its loss.
                found = network.descend(contexts, lines.symbols[part], _SYMBOL_PACE * rate, (inputs, hidden))
                step_rows(network.vectors, self._sums, contexts.ravel(), found.inputs, _VECTOR_PACE * rate)
                self._adam(found.dense, rate)
            loss += found.loss
        return loss, len(places)

    def _mask(self, rows: int, columns: int, rng: np.random.Generator) -> np.ndarray:
        first = rng.integers(len(self._masks) - rows * columns)
        return self._masks[first : first + rows * columns].reshape(rows, columns)

    def _adam(self, gradients: tuple[np.ndarray, ...], rate: float) -> None:
        from explorer.kernels.nplm import adam

        self._steps += 1
        for arrays in zip(self._dense, self._means, self._squares, gradients, strict=True):
            adam(*(each.ravel() for each in arrays), self._steps, rate)


def _random_network(lines: Lines, settings: NplmSettings, rng: np.random.Generator) -> Network:
    """It starts as the unigram model."""
    assert settings.dim and settings.hidden
    size, inputs, unigram = lines.size, settings.window * settings.dim, lines.unigram
    bounds = np.arange(size + 1) if settings.softmax == "full" else class_bounds(unigram, _class_count(size))
    return Network(
        _SPREAD * rng.standard_normal((size, settings.dim), np.float32),
        rng.standard_normal((inputs, settings.hidden), np.float32) / math.sqrt(inputs),
        np.zeros(settings.hidden, np.float32),
        np.zeros((settings.hidden, len(bounds) - 1), np.float32),
        np.log(np.add.reduceat(unigram, bounds[:-1])).astype(np.float32),
        np.zeros((size, settings.hidden), np.float32),
        np.log(unigram).astype(np.float32),
        bounds,
    )


def _class_count(size: int) -> int:
    return math.ceil(_CLASSES * math.sqrt(size))


def _first_network(
    stream: WordStream, lines: Lines, settings: NplmSettings, start: Result | None, rng: np.random.Generator
) -> Work[Network]:
    """An earlier NPLM of the same words and shape is taken whole, and any other start gives its vectors."""
    yield PREPARING
    if start and start.kind == NPLM.name and start.vocabulary.words == stream.vocabulary.words:
        names = "window", "hidden", "softmax"
        if all(getattr(start.settings, name) == getattr(settings, name) for name in names):
            return Network(**{name: array.copy() for name, array in vars(_network(start)).items()})
    network = _random_network(lines, settings, rng)
    if start:
        carried = yield from carry_over(start, NPLM.name, stream.vocabulary, _START_LENGTH)
        network.vectors[MARKS + carried.rows] = carried.inputs
    return network


def _train(stream: WordStream, settings: NplmSettings, start: Result | None = None) -> Work[Result]:
    assert settings.epochs and settings.learning_rate and settings.threads
    rng = np.random.default_rng(settings.seed)
    lines = yield from lines_of(stream, settings.hold_out or 0)
    network = yield from _first_network(stream, lines, settings, start, rng)
    yield COMPILING
    from explorer.kernels.nplm import warm_up

    warm_up()
    watch = Watch(lines, partial(lines.chances, network))

    def result(history: History) -> Result:
        arrays = {name: array.copy() for name, array in vars(network).items()}
        marks, vectors = np.split(arrays.pop("vectors"), [MARKS])
        history = replace(history, held_out=watch.latest)
        return Result(NPLM.name, settings, stream.vocabulary, history, vectors, parameters=arrays | {"marks": marks})

    trainer = Trainer(
        step=_Learner(network, lines, settings.dropout or 0, rng).step,
        snapshot=result,
        result=result,
        weights=network.vectors,
        items=len(lines.symbols) - 1,
        words=len(stream.ids),
        item_seconds=_word_seconds(settings, lines.size),
        untrained_loss=math.log(lines.size),
        safe_rate=_RATE,
        block=16,
    )
    with threadpool_limits(1):  # The products are too small to share out.
        work = run_epochs(trainer, settings.epochs, settings.learning_rate, settings.threads, rng)
        return (yield from watch.over(work))


def _network(result: Result) -> Network:
    assert result.word_vectors is not None
    arrays = dict(result.parameters)
    return Network(np.vstack([arrays.pop("marks"), result.word_vectors]), **arrays)


def _is_whole(result: Result) -> bool:
    settings, size, bounds = result.settings, len(result.vocabulary) + MARKS, result.parameters["bounds"]
    assert isinstance(settings, NplmSettings)
    if result.word_vectors is None:
        return False
    dim, hidden, classes = result.word_vectors.shape[1], settings.hidden, len(bounds) - 1
    shapes = {
        "marks": (MARKS, dim),
        "hidden_weights": (settings.window * dim, hidden),
        "hidden_biases": (hidden,),
        "class_weights": (hidden, classes),
        "class_biases": (classes,),
        "symbol_weights": (size, hidden),
        "symbol_biases": (size,),
    }
    return (
        result.parameter_shapes == shapes | {"bounds": (classes + 1,)}
        and all(result.parameters[name].dtype == np.float32 for name in shapes)
        and (bounds.dtype, bounds[0], bounds[-1]) == (np.int64, 0, size)
        and bool((np.diff(bounds) > 0).all())
    )


def _automatic(settings: NplmSettings, stream: WordStream) -> NplmSettings:
    words = max(1, len(stream.ids))
    dim = 16 if words < 5000 else 32 if words < 50_000 else 64
    return fill_automatic(
        settings,
        dim=dim,
        hidden=2 * dim,
        epochs=min(max(round(2200 / words**0.47), 1), 120),
        learning_rate=_RATE,
        threads=automatic_threads(words),
        softmax="full" if len(stream.vocabulary) <= _MOST_FOR_FULL_SOFTMAX else "classes",
        dropout=0.3 if words < 1_000_000 else 0.0,
        hold_out=automatic_hold_out(words),
    )


def _word_seconds(settings: NplmSettings, size: int) -> float:
    assert settings.dim and settings.hidden
    outputs = size if settings.softmax == "full" else 2.5 * _class_count(size)
    return 1e-6 + 1e-10 * (settings.hidden + 20) * (settings.window * settings.dim + outputs)


def _cost(settings: NplmSettings, stream: WordStream) -> Estimate:
    assert settings.dim and settings.hidden and settings.epochs and settings.threads
    size, words = len(stream.vocabulary) + MARKS, len(stream.ids) + len(stream.line_bounds)
    seconds = settings.epochs * words * _word_seconds(settings, size) / speed_up(settings.threads)
    classes = size if settings.softmax == "full" else _class_count(size)
    dense = settings.hidden * (settings.window * settings.dim + classes)
    return Estimate(seconds, 20 * words + 16 * size * (settings.dim + settings.hidden) + 28 * dense + 8000 * classes)


NPLM = ModelKind(
    name="nplm",
    label=mark("NPLM"),
    summary=mark("A neural network predicts the next word from the vectors of those before it, and learns them so."),
    family=LANGUAGE,
    settings_type=NplmSettings,
    keeps_every_morpheme=True,
    needs_neighbours=False,
    automatic=_automatic,
    cost=_cost,
    learn=_train,
    language_model=_network,
    is_whole=_is_whole,
)
