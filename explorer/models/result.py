"""What training hands on: progress while it runs, and one immutable result."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from explorer.core.messages import Message, mark
from explorer.core.settings import Settings
from explorer.core.work import Progress
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.sparse import SparseRows
from explorer.models.subwords import Subwords

COMPILING = Progress(Message("Compiling the training code"))  # what follows it is left out of the time
PREPARING = Progress(Message("Preparing to train"))


def inferring(fraction: float) -> Progress:
    return Progress(Message("Inferring document vectors"), fraction)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """How well a language model predicts text that it was not trained on."""

    words: int  # with the ends of lines
    impossible: int  # how many of them it gave no chance
    loss: float  # the mean of -ln(chance) over the others
    unigram_loss: float  # of a model that ignores the context
    curve: np.ndarray = field(default_factory=lambda: np.zeros((0, 2)))  # epochs done, and the loss on a sample

    @property
    def perplexity(self) -> float:
        return math.inf if self.impossible else math.exp(self.loss)

    @property
    def unigram_perplexity(self) -> float:
        return math.exp(self.unigram_loss)


@dataclass(frozen=True, eq=False)
class History:
    curve: np.ndarray  # float64, (points, 2): epochs done, and the mean loss since the point before
    epoch_losses: tuple[float, ...]  # the mean loss of each epoch, a stopped one included; LDA's log-likelihood
    seconds: float  # of training alone: no compiling, pauses or drawing
    stopped: bool = False  # ended before its last epoch
    held_out: HeldOut | None = None

    @staticmethod
    def without_epochs(seconds: float) -> "History":
        return History(np.zeros((0, 2)), (), seconds)


@dataclass(frozen=True, eq=False)
class Topics:
    """A topic keeps its number from the first sweep on."""

    word_counts: np.ndarray  # float32, (words, topics): how many uses of each word belong to each topic
    document_prior: np.ndarray  # float32: α, the count that every document has of each topic beforehand
    word_prior: float  # β, the count that every topic has of each word beforehand

    @property
    def count(self) -> int:
        return len(self.document_prior)

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many words of the text belong to each topic."""
        return self.word_counts.sum(axis=0, dtype=np.float64)

    def word_chances(self, topics: int | slice = slice(None)) -> np.ndarray:
        """P(word | topic)."""
        totals = self.sizes[topics] + len(self.word_counts) * self.word_prior
        return (self.word_counts[:, topics] + self.word_prior) / totals.astype(np.float32)


@dataclass(frozen=True, eq=False)
class Result:
    """A model offers whichever of the optional fields are set. Panels ask for those, never for `kind`."""

    kind: str  # the model's name in the registry
    settings: Settings  # with every automatic value filled in
    vocabulary: Vocabulary
    history: History
    word_vectors: np.ndarray | None = None  # float32, C order, (words, dimensions)
    context_vectors: np.ndarray | None = None  # the output matrix, of the same shape
    biases: np.ndarray | None = None  # float32, (words, 2): as a word and as a context; kept for training further
    subwords: Subwords | None = None  # in the space of word_vectors
    sparse_vectors: SparseRows | None = None  # instead of word_vectors: a column for each word as a context
    sketch: np.ndarray | None = None  # float32: sparse_vectors in few dimensions, for maps and documents
    singular_values: np.ndarray | None = None  # float32: the weight of each dimension, falling
    document_vectors: np.ndarray | None = None  # float32, a row for each document of the stream; zeros if it is empty
    document_terms: SparseRows | None = None  # instead of document_vectors: a column for each word
    topics: Topics | None = None  # document_vectors then hold each document's shares of them
    # Kept for inferring new documents.
    idf: np.ndarray | None = None  # float32, for each word
    output_layer: np.ndarray | None = None  # float32, a row for each word
    null_vector: np.ndarray | None = None  # float32: the word that pads a line
    # A network's weights, by name: float32 of any shape, or rows of int64 from 0. Its kind knows what they mean.
    parameters: Mapping[str, np.ndarray] = field(default_factory=dict)
    is_continued: bool = False  # whether it began from other vectors
    software: str = ""  # the releases that trained it; empty if not recorded

    @property
    def has_documents(self) -> bool:
        """Of its own. Other models' documents are pooled from their word vectors."""
        return self.document_vectors is not None or self.document_terms is not None

    @property
    def has_words(self) -> bool:
        return self.word_vectors is not None or self.sparse_vectors is not None

    @property
    def parameter_shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: array.shape for name, array in self.parameters.items()}


@dataclass(frozen=True, kw_only=True)
class TrainingProgress(Progress):
    epochs: int
    curve: np.ndarray  # as in History, so far
    curve_label: str = mark("Loss")
    words_per_second: float
    seconds_left: float
    snapshot: Callable[[], Result]  # copies the vectors as they stand; call it before advancing the work
