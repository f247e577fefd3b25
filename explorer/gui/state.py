"""The project, and all that more than one page shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

import numpy as np

from explorer.classifying import ClassifierSettings, Verdict
from explorer.core.messages import Message, UserError, as_user_error
from explorer.core.settings import Settings
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.companions import Companion
from explorer.corpus.concordance import Occurrences
from explorer.corpus.corpus import Corpus
from explorer.corpus.filters import RowFilter
from explorer.corpus.view import View
from explorer.figures.scene import Camera, Scene
from explorer.gui.observed import Observed
from explorer.maps.analogy import Diagram
from explorer.maps.colourings import Colouring
from explorer.maps.document_map import DocumentMap
from explorer.maps.film import Film
from explorer.maps.relations import Finding, Relations
from explorer.maps.settings import MapSettings
from explorer.maps.sight import Bookmark, Sight
from explorer.maps.word_map import WordMap
from explorer.models.registry import MODELS
from explorer.models.result import Result, TrainingProgress
from explorer.space.documents import DocumentSpace, Similar
from explorer.space.model import Model
from explorer.space.neighbours import Answer
from explorer.space.replay import Replay


@dataclass(frozen=True)
class Notice:
    text: Message
    is_error: bool = False
    action: tuple[Message, Callable[[], object]] | None = None


@dataclass(frozen=True)
class Run:
    """Training in progress."""

    kind: str
    view: View
    stage: Message
    origin: str = ""  # the title of the model that it started from
    fraction: float | None = None
    progress: TrainingProgress | None = None
    snapshot: Model | None = None
    is_paused: bool = False
    is_watched: bool = True  # or else the person is looking at another model meanwhile


@dataclass(frozen=True)
class Reply:
    """To the search box."""

    model: Model
    text: str
    answer: Answer | None = None
    diagram: Diagram | None = None
    occurrences: Occurrences | None = None
    problem: UserError | None = None


@dataclass(frozen=True)
class Company:
    """The words that appear with the reply's word."""

    words: Sequence[Companion] = ()
    shared: Occurrences | None = None  # the sentences shared with the one that was chosen


@dataclass(frozen=True)
class DocumentReply:
    space: DocumentSpace
    query: int | np.ndarray | None = None  # a document, or a text's vector
    found: Sequence[Similar] = ()
    problem: UserError | None = None


@dataclass(frozen=True, eq=False)
class Selection:
    documents: np.ndarray
    name: Message
    words: Sequence[str] = ()  # that set them apart


@dataclass(frozen=True, eq=False)
class Trial:
    """One classifier test."""

    result: Result
    column: str
    settings: ClassifierSettings
    verdict: Verdict

    @property
    def split(self) -> tuple[object, ...]:
        return self.column, self.settings.hold_out, self.settings.seed


@dataclass(frozen=True, eq=False)
class Moment:
    """The frame of a replay that is on show."""

    film: Film
    frame: int
    word_map: WordMap


@dataclass(frozen=True, eq=False)
class Ranks:
    """Of a formula's final answer, in each frame of the replay."""

    word: str
    epochs: np.ndarray
    ranks: np.ndarray | None  # None if a word is too rare for the replay


@dataclass(eq=False)
class State(Observed):
    # The project.
    corpora: Mapping[Corpus, Cleaning] = field(default_factory=dict)
    models: tuple[Model, ...] = ()
    layouts: Mapping[Model, np.ndarray] = field(default_factory=dict)
    document_layouts: Mapping[Model, np.ndarray] = field(default_factory=dict)
    replays: Mapping[Result, Replay] = field(default_factory=dict)
    bookmarks: tuple[Bookmark, ...] = ()
    path: Path | None = None
    is_modified: bool = False
    # What to train on, and how.
    corpus: Corpus | None = None
    view: View | None = None  # None until it matches the corpus and its cleaning
    kind: str = next(iter(MODELS))
    settings: Mapping[str, Settings] = field(default_factory=dict)  # by kind
    start: Model | None = None  # whose vectors the next training begins from
    run: Run | None = None
    pace: int = 0  # the seconds that a training takes at least
    # What is being explored.
    model: Model | None = None  # one of `models`, or a snapshot of the run
    map_settings: MapSettings = field(default_factory=MapSettings)
    word_map: WordMap | None = None
    subject: str = "words"  # or "documents", or "relations": what the person wants on the map
    document_map: DocumentMap | None = None
    colour_by: str = ""
    colouring: Colouring | None = None
    relations: Relations = field(default_factory=Relations)
    finding: Finding | None = None
    pinned: tuple[str, ...] = ()
    picked: np.ndarray | None = None  # the rows of the words in the lasso
    scene: Scene = field(default_factory=Scene)  # the map with the reply marked on it
    camera: Camera | None = None  # a bookmark's
    slide: int | None = None  # the bookmark last shown
    moment: Moment | None = None
    is_playing: bool = False
    ranks: Ranks | None = None
    query: str = ""
    earlier_queries: tuple[str, ...] = ()
    later_queries: tuple[str, ...] = ()
    analogy_method: str = "add"
    reply: Reply | None = None
    company: Company = field(default_factory=Company)
    document_query: str | int | None = None  # a text, or a document's number
    metric: str = "cosine"
    document_reply: DocumentReply | None = None
    space: DocumentSpace | None = None  # the model's, once something has needed it
    among: tuple[RowFilter, np.ndarray] | None = None  # and the documents that it keeps
    selection: Selection | None = None
    verdicts: tuple[Trial, ...] = ()
    classifier_curve: np.ndarray | None = None  # while a network learns
    # The window itself.
    language: str = "en"
    theme: str = ""  # follows the system
    page: str = "welcome"
    tab: str = "neighbours"
    is_presenting: bool = False
    shows_score: bool = False  # beside the loss
    notice: Notice | None = None

    @property
    def is_live(self) -> bool:
        """Whether the model on show is still learning."""
        return self.model is not None and self.model not in self.models

    @property
    def asked(self) -> Model | None:
        """The model that answers: the one on show, as it was at the moment on show."""
        return self.moment.word_map.model if self.moment and self.moment.film.model is self.model else self.model

    @property
    def is_changing(self) -> bool:
        return self.is_live or self.moment is not None

    @property
    def replay(self) -> Replay | None:
        return self.replays.get(self.model.result) if self.model and not self.shows_documents else None

    @property
    def shows_relations(self) -> bool:
        return self.subject == "relations" and self.model is not None and self.model.has_words

    @property
    def sight(self) -> Sight:
        return Sight(**{each.name: getattr(self, each.name) for each in fields(Sight)})

    @property
    def bookmark(self) -> Bookmark | None:
        """The one on show, until the person leaves its view."""
        shown = self.bookmarks[self.slide] if self.slide is not None and self.slide < len(self.bookmarks) else None
        is_on_show = shown and self.model and shown.result is self.model.result and shown.sight.looks_like(self.sight)
        return shown if is_on_show else None

    def look_at(self, sight: Sight) -> None:
        for name, value in vars(sight).items():
            setattr(self, name, value)

    def turn_to(self, corpus: Corpus | None) -> None:
        """What was isolated or typed belongs to the corpus that is left."""
        if corpus is not self.corpus:
            self.corpus, self.map_settings = corpus, replace(self.map_settings, only_words=(), only_documents=())
            self.relations = Relations(self.relations.lens)

    @property
    def explored(self) -> Corpus | None:
        """The corpus whose documents are on show."""
        return self.model.corpus if self.model else self.corpus

    @property
    def shows_documents(self) -> bool:
        """Whether the map is one of documents. Pooled word vectors are too slow to follow while they are learned."""
        if not (self.model and self.model.view and self.model.has_vectors):
            return False
        is_ready = self.model.result.has_documents or not self.is_live
        return not self.model.has_words or (self.subject == "documents" and is_ready)

    @property
    def trial(self) -> Trial | None:
        """The latest of the model on show."""
        return next((each for each in reversed(self.verdicts) if self.model and each.result is self.model.result), None)

    @property
    def verdict(self) -> Verdict | None:
        return self.trial.verdict if self.trial else None

    def report(self, error: BaseException) -> None:
        self.notice = Notice(as_user_error(error), is_error=True)
