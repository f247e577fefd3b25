"""What the window and the command line know about a model before it is trained."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, declarations
from explorer.core.versions import software
from explorer.core.work import Work, finish
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View, make_view
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import CONTENT_CLASSES, EVERY_MORPHEME
from explorer.models.choice import AS_TRAINED, VectorChoice
from explorer.models.language import LanguageModel
from explorer.models.memory import memory_for
from explorer.models.result import Result
from explorer.models.sparse import SparseRows
from explorer.models.start import check_start, settings_for_start

PREDICTING = mark("Predicting words")
COUNTING = mark("Counting words together")
COUNTING_DOCUMENTS = mark("Counting words in documents")
LEARNING_DOCUMENTS = mark("Learning documents and topics")
LANGUAGE = mark("Predicting the next word")
SIMILAR_WORDS, SIMILAR_DOCUMENTS, TOPICS = mark("Similar words"), mark("Similar documents"), mark("Topics")


class Estimate(NamedTuple):
    seconds: float  # on a recent desktop processor, without compiling
    bytes: int  # at the peak, besides the corpus


@dataclass(frozen=True, kw_only=True)
class ModelKind:
    name: str
    label: str
    summary: str
    family: str
    goal: str = ""  # the one for which this model is recommended
    curve_label: str = mark("Loss")
    settings_type: type[Settings]
    libraries: tuple[str, ...] = ()  # of the optional extra, whose releases its results depend on
    keeps_every_word: bool = False  # unless a minimum count is given
    keeps_every_morpheme: bool = False  # unless parts of speech are chosen
    needs_neighbours: bool = True  # whether it learns only from words that share a line
    choice: VectorChoice = AS_TRAINED  # of vectors, unless the user makes another
    # A model's file supplies these three. The last two get settings that `automatic` has filled in.
    automatic: Callable[[Any, WordStream], Settings]
    cost: Callable[[Any, WordStream], Estimate]
    learn: Callable[..., Work[Result]]  # takes the stream, the settings and, if it has epochs, perhaps a start
    # For a result that `has_documents`: a row for each document of a stream over its vocabulary, zeros for an empty
    # one. A document gets the same row each time, whatever comes with it.
    infer: Callable[[Result, WordStream], Work[np.ndarray | SparseRows]] | None = None
    language_model: Callable[[Result], LanguageModel] | None = None  # if it gives the chances of the next word
    # Whether a result from a file has the arrays that its settings and vocabulary call for. Kernels rely on it.
    is_whole: Callable[[Result], bool] = lambda result: result.has_words

    @property
    def has_epochs(self) -> bool:
        """Such a model has a curve, and can be stopped early."""
        return any(each.name == "epochs" for each in declarations(self.settings_type))

    @property
    def can_start(self) -> bool:
        """From other word vectors."""
        return self.has_epochs and self.infer is None

    def resolve(self, settings: Settings, stream: WordStream, start: Result | None = None) -> Settings:
        """Fills in the automatic values, at once."""
        usual = self.automatic(settings, stream)
        return self.automatic(settings_for_start(settings, usual, start), stream) if start else usual

    def estimate(self, settings: Settings, stream: WordStream, start: Result | None = None) -> Estimate:
        """At once, and within a factor of about two."""
        return self.cost(self.resolve(settings, stream, start), stream) if len(stream.ids) else Estimate(0.0, 0)

    def train(self, stream: WordStream, settings: Settings, start: Result | None = None) -> Work[Result]:
        """With a start, its words begin from its vectors instead of random ones. The start is never changed."""
        if self.needs_neighbours and np.diff(stream.line_bounds).max(initial=0) < 2:
            raise UserError(
                "No line has two words to learn from. Use a text with whole sentences on its lines, "
                "or lower the minimum count."
            )
        if not len(stream.ids):
            raise UserError("These documents have no words to learn from. Add text, or lower the minimum count.")
        if start and not self.has_epochs:
            raise UserError(
                "{model} is computed in one go, so it cannot start from other vectors. Choose a model with epochs.",
                model=Message(self.label),
            )
        if start and not self.can_start:
            raise UserError(
                "{model} learns documents from scratch, so it cannot start from other vectors. Choose a word model.",
                model=Message(self.label),
            )
        settings = self.resolve(settings, stream, start)
        if start:
            check_start(start, settings)
        with memory_for(self.cost(settings, stream).bytes):
            result = yield from self.learn(stream, settings, start) if start else self.learn(stream, settings)
        return replace(result, is_continued=start is not None, software=software(*self.libraries))

    def warm_up(self) -> None:
        """Compile, or load from the cache, all that training and inferring with the default settings need."""
        ids, bounds = np.array([0, 1, 0, 2], np.int32), np.array([0, 2, 4], np.int64)
        stream = WordStream(Vocabulary(["ab", "cd", "ef"], np.bincount(ids)), ids, bounds, bounds)
        quick: dict[str, Any] = {"epochs": 1, "threads": 2} if self.has_epochs else {}
        result = finish(self.train(stream, self.settings_type(**quick)))
        if self.infer and result.has_documents:
            finish(self.infer(result, stream))


def view_for(kind: ModelKind, view: View) -> Work[View]:
    """The view that this model trains on."""
    cleaning = view.cleaning
    if kind.keeps_every_word and cleaning.min_count is None and len(view.rare):
        cleaning = replace(cleaning, min_count=1)
    if kind.keeps_every_morpheme and view.corpus.analysis.is_korean and {*cleaning.word_classes} == {*CONTENT_CLASSES}:
        cleaning = replace(cleaning, word_classes=EVERY_MORPHEME)
    return view if cleaning is view.cleaning else (yield from make_view(view.corpus, cleaning))
