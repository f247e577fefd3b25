"""The Deep Averaging Network (Iyyer et al., 2015): the mean of a document's word vectors, through layers to a label."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from explorer.classifying.settings import ClassifierSettings
from explorer.classifying.split import Split
from explorer.classifying.streams import only_words, select
from explorer.classifying.verdict import Classifier
from explorer.core.messages import Message, UserError
from explorer.core.texts import bounds_of
from explorer.core.work import Progress, StopEarly, Work, to_the_end
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View
from explorer.models.memory import memory_for
from explorer.models.result import COMPILING
from explorer.models.sparse import runs
from explorer.space.model import Model

_SCRATCH_DIMENSIONS = 64
_VECTOR_LENGTH = 5.0  # of a model's vectors, as the network takes them
_RANDOM_LENGTH = 0.1
_WORD_RATE = 1.0
_MOST_WORD_RATE = 300  # times the layers' rate; more would throw about the words that a long document repeats
_DOCUMENTS_READ = 60_000  # in all, within these bounds, unless the epochs are given
_LEAST_EPOCHS, _MOST_EPOCHS = 15, 100
_PRODUCTS_AT_ONCE = 30_000_000
_WORDS_AT_ONCE = 20_000
_TRAINING, _PREDICTING = Message("Training the network"), Message("Predicting the labels")


@dataclass(frozen=True)
class ClassifierProgress(Progress):
    curve: np.ndarray = field(kw_only=True, compare=False)  # rows of epoch, training loss and validation loss


@dataclass(frozen=True, eq=False)
class Network:
    vectors: np.ndarray  # a row for each word
    weights: np.ndarray  # layer × input × output; each layer uses a corner of its square
    biases: np.ndarray  # layer × output
    widths: np.ndarray  # of the mean vector, the hidden layers and the labels

    @staticmethod
    def over(vectors: np.ndarray, widths: list[int], rng: np.random.Generator) -> "Network":
        """Random layers of these widths, scaled as in He et al., 2015."""
        widths = [vectors.shape[1], *widths]
        weights = np.zeros((len(widths) - 1, max(widths), max(widths)), vectors.dtype)
        for layer, shape in zip(weights, pairwise(widths), strict=True):
            layer[: shape[0], : shape[1]] = rng.normal(0, np.sqrt(2 / shape[0]), shape)
        return Network(vectors, weights, np.zeros(weights.shape[:2], vectors.dtype), np.array(widths))

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        return self.vectors, self.weights, self.biases, self.widths

    def copy(self) -> "Network":
        return Network(*(array.copy() for array in self.arrays))

    def batches(self, stream: WordStream, documents: np.ndarray) -> list[slice]:
        """Runs of these documents, each a short step of work."""
        words = stream.document_bounds[documents + 1] - stream.document_bounds[documents]
        products = words * (self.widths[0] + 100) + self.widths[:-1] @ (self.widths[1:] + 30)
        return [slice(*run) for run in runs(bounds_of(products), _PRODUCTS_AT_ONCE)]

    def probabilities(self, stream: WordStream, documents: np.ndarray) -> np.ndarray:
        from explorer.kernels.dan import predict

        probabilities = np.empty((len(documents), self.widths[-1]), self.vectors.dtype)
        predict(stream.ids, stream.document_bounds, documents, *self.arrays, probabilities)
        return probabilities


def source_of_vectors(model: Model, settings: ClassifierSettings) -> str:
    if settings.word_vectors in ("tuned", "frozen") and not model.has_words:
        raise UserError("This model has no word vectors for the network to start from. Let it learn them from scratch.")
    return settings.word_vectors or ("tuned" if model.has_words else "scratch")


def train_dan(model: Model, view: View, split: Split, settings: ClassifierSettings) -> Work[Classifier]:
    """`view` has every word: one that was too rare for the model can still tell a label."""
    source, rng = source_of_vectors(model, settings), np.random.default_rng(settings.seed)
    stream, vectors = yield from _words(model, view, split, source, rng)
    is_blank = np.diff(stream.document_bounds) == 0
    start = Network.over(vectors, [settings.hidden] * settings.layers + [len(split.labels)], rng)
    fitted, validating = split.learnable(is_blank)
    # A word gets only its share of a document's gradient, so its steps must grow with the documents' length.
    word_rate = min(_WORD_RATE * np.diff(stream.document_bounds)[fitted].mean(), _MOST_WORD_RATE)
    lessons = _Lessons(stream, split.truth, settings, 0.0 if source == "frozen" else float(word_rate), rng)
    network, curve = yield from _descend(start, lessons, fitted, validating)
    predicted = yield from to_the_end(_predict(network, stream))
    predicted[is_blank] = -1

    def probabilities(text: WordStream) -> Work[np.ndarray]:
        yield Progress(_PREDICTING)
        return network.probabilities(text, np.arange(text.document_count))

    return Classifier(predicted, stream.vocabulary, probabilities, curve)


def _words(
    model: Model, view: View, split: Split, source: str, rng: np.random.Generator
) -> Work[tuple[WordStream, np.ndarray]]:
    """The text in the words that have a vector or can learn one, and their first vectors."""
    known = {} if source == "scratch" else model.vocabulary.index
    in_model = np.array([known.get(word, -1) for word in view.vocabulary.words], np.intp)
    can_learn = (yield from select(view, split.is_training)).vocabulary.counts > 0
    kept = np.flatnonzero((in_model >= 0) | (can_learn & (source != "frozen")))
    stream, in_model = (yield from only_words(view, kept)), in_model[kept]
    dense, dimensions = model.dense, model.dense.dimensions if known else _SCRATCH_DIMENSIONS
    with memory_for(4 * 4 * len(kept) * dimensions):
        vectors = np.empty((len(kept), dimensions), np.float32)
    centre = dense.inverse_lengths @ dense.word_vectors / len(known) if known else 0
    for first in range(0, len(kept), _WORDS_AT_ONCE):
        yield Progress(_TRAINING)
        part, rows = vectors[first : first + _WORDS_AT_ONCE], in_model[first : first + _WORDS_AT_ONCE]
        part[:] = rng.standard_normal(part.shape, np.float32) * (_RANDOM_LENGTH / np.sqrt(dimensions))
        if known:
            part[rows >= 0] = (dense.unit_vectors(rows[rows >= 0]) - centre) * _VECTOR_LENGTH
    return stream, vectors


@dataclass(frozen=True, eq=False)
class _Lessons:
    stream: WordStream
    truth: np.ndarray
    settings: ClassifierSettings
    word_rate: float
    rng: np.random.Generator

    def teach(self, network: Network, documents: np.ndarray, rates: np.ndarray) -> float:
        from explorer.kernels.dan import learn

        text = self.stream.ids, self.stream.document_bounds, documents, self.truth
        dropout, seed = float(self.settings.word_dropout), int(self.rng.integers(2**63))
        loss = learn(*text, *network.arrays, rates, self.word_rate, dropout, seed)
        if not (np.isfinite(loss) and np.isfinite(network.weights).all()):
            raise UserError(
                "The network diverged at a learning rate of {rate}. Lower the learning rate.",
                rate=self.settings.learning_rate,
            )
        return loss

    def epoch(
        self, network: Network, documents: np.ndarray, number: int, epochs: int, progress: Progress
    ) -> Work[float]:
        """The mean loss. The rate falls linearly over all the epochs."""
        order, loss = self.rng.permutation(documents), 0.0
        for batch in network.batches(self.stream, order):
            done = (number + np.arange(batch.start, batch.stop) / len(order)) / epochs
            yield replace(progress, fraction=float(done[0]))
            loss += self.teach(network, order[batch], self.settings.learning_rate * (1 - done))
        return loss / len(order)

    def loss(self, network: Network, documents: np.ndarray, progress: Progress) -> Work[float]:
        """Without dropout; NaN for no documents."""
        loss = 0.0
        for batch in network.batches(self.stream, documents):
            yield progress
            chances = network.probabilities(self.stream, documents[batch])
            loss -= np.log(chances[np.arange(len(chances)), self.truth[documents[batch]]]).sum(dtype=np.float64)
        return loss / len(documents) if len(documents) else np.nan


def _descend(
    start: Network, lessons: _Lessons, fitted: np.ndarray, validating: np.ndarray
) -> Work[tuple[Network, np.ndarray]]:
    """Finds the number of epochs that validates best, then trains for so many on all the training documents."""
    yield COMPILING
    lessons.teach(start, fitted[:0], np.zeros(0))
    start.probabilities(lessons.stream, fitted[:0])
    epochs = lessons.settings.epochs or int(np.clip(_DOCUMENTS_READ // len(fitted), _LEAST_EPOCHS, _MOST_EPOCHS))
    kept = network = start.copy()
    best, least, curve = 0, np.inf, np.zeros((0, 3))
    with suppress(StopEarly):
        for number in range(epochs):
            progress = ClassifierProgress(_TRAINING, (number + 1) / epochs, curve=curve)
            loss = yield from lessons.epoch(network, fitted, number, epochs, progress)
            validation_loss = yield from lessons.loss(network, validating, progress)
            curve = np.vstack([curve, (number + 1, loss, validation_loss)])
            if validation_loss < least:
                kept, best, least = network.copy(), number + 1, validation_loss
        for number in range(best):
            progress = ClassifierProgress(Message("Training again with the validation rows"), curve=curve)
            yield from lessons.epoch(start, np.append(fitted, validating), number, best, progress)
        kept = start if best else network
    return kept, curve


def _predict(network: Network, stream: WordStream) -> Work[np.ndarray]:
    documents, predicted = np.arange(stream.document_count), np.empty(stream.document_count, np.int32)
    for batch in network.batches(stream, documents):
        yield Progress(_PREDICTING, batch.start / len(documents))
        predicted[batch] = network.probabilities(stream, documents[batch]).argmax(axis=1)
    return predicted
