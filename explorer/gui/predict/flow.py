"""Keeps the Predict page's answers in step with its text and its model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Corpus
from explorer.corpus.view import View
from explorer.encoders.finding import Encoder, find
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job
from explorer.gui.observed import Observed
from explorer.gui.predict.examples import examples
from explorer.gui.session import Session
from explorer.models.kind import ModelKind
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.predicting import filled, predict, sample, task_of, with_word
from explorer.space.predictions import BLANK, NEXT, Chance, Prediction, Sampling
from explorer.storage.samples import open_sample

LANE, SAMPLING_LANE, _ADDING = "predict", "sample text", "add a word"
_CANDIDATES, _SAMPLES = 100, 5
_TYPING_MILLISECONDS = 120


@dataclass(eq=False)
class PredictState(Observed):
    text: str = ""
    sampling: Sampling = field(default_factory=Sampling)
    source: Model | Encoder | None = None  # what answers
    prediction: Prediction | None = None
    problem: UserError | None = None
    samples: Sequence[str] = ()


def _lineage(source: Model | Encoder | None) -> object:
    """What a model shares with its snapshots, and keeps under another name."""
    return (source.view, source.result.settings) if isinstance(source, Model) else source


class Predicting(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self.shown, self._training = PredictState(), session.training
        self._encoder: Encoder | None = None
        self._words: tuple[View | None, list[str] | None] = None, None  # of a text that was built by clicks
        self._asked: tuple[object, str] | None = None
        self._is_example = True  # whether the text is still one that the page chose
        self._answered = ""  # the text of the prediction on show
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._refresh)
        self._was_training = False
        self.state.watch(self, self._follow_run, "run")
        self.state.watch(self, self._refresh, "model", "models", "page")

    def type(self, text: str) -> None:
        self.jobs.drop(_ADDING)
        self.shown.text, self._words, self._is_example = text, (None, None), False
        self._typing.start()

    def ask(self, text: str, words: list[str] | None = None) -> None:
        source = self.shown.source
        if words or text != self.shown.text:
            self._words = source.view if isinstance(source, Model) else None, words
        self.shown.text, self._asked, self._is_example = text, None, False
        self._refresh()

    def choose(self, source: Model | ModelKind | str) -> None:
        """A model of the project, the kind of the one in training, or the name of an encoder that is at hand."""
        self._encoder = find(source) if isinstance(source, str) else None
        if isinstance(source, Model):
            self._training.show(source)
        elif isinstance(source, ModelKind):
            self._training.show_run()
        self._refresh()

    def add(self, chosen: Chance) -> None:
        shown = self.shown
        if chosen.word.strip() and shown.source and shown.prediction and self._answered == shown.text:
            work = with_word(shown.source, shown.text, shown.prediction, chosen)
            self.jobs.start(_ADDING, Job(work, lambda longer: self.ask(*longer), quiet=True))

    def set_sampling(self, sampling: Sampling) -> None:
        self.shown.sampling = sampling
        self._write()

    def sample_again(self) -> None:
        self.set_sampling(replace(self.shown.sampling, seed=self.shown.sampling.seed + 1))

    def train(self, kind: str, sample_key: str) -> None:
        """With the settings that the model's form holds. With no corpus open, on this sample."""
        if self.state.corpus is None:
            self.jobs.start("open", Job(open_sample(sample_key), partial(self._train_on, kind), quiet=True))
            return
        self._encoder, self.state.start = None, None
        self._training.choose_kind(kind)
        self._training.refuse_settings(None)
        self._training.start()

    def _train_on(self, kind: str, corpus: Corpus) -> None:
        self.state.corpora, self.state.corpus = {**self.state.corpora, corpus: Cleaning()}, corpus
        self.train(kind, "")

    def _follow_run(self) -> None:
        """A language model that starts to train takes the page from an encoder."""
        run = self.state.run
        if run and not self._was_training and MODELS[run.kind].language_model:
            self._encoder = None
            self._refresh()
        self._was_training = run is not None

    def _source(self) -> Model | Encoder | None:
        """The model on show if it predicts, or else the newest that does."""
        state = self.state
        newest = sorted(state.models, key=lambda model: model.corpus is state.corpus)[::-1]
        return self._encoder or next(
            (each for each in (state.model, *newest) if each and each.view and task_of(each)), None
        )

    def _refresh(self) -> None:
        shown, source = self.shown, self._source()
        is_same = _lineage(source) == _lineage(shown.source)
        # Snapshots may come faster than answers. Each waits for the one before, so that some finish.
        if is_same and self._asked and self._asked[1] == shown.text and (self.jobs[LANE] or self.jobs[SAMPLING_LANE]):
            return
        shown.source = source
        if not is_same:
            self.jobs.drop(LANE, SAMPLING_LANE, _ADDING)
            shown.prediction, shown.problem, shown.samples, self._asked = None, None, (), None
            if source and self._is_example:
                shown.text = next(iter(examples(source)), "")
        if source is None or self.state.page != "predict" or self._asked == (source, shown.text):
            return
        self._asked = source, shown.text
        self.jobs.drop(SAMPLING_LANE)
        work = predict(source, shown.text, _CANDIDATES, self._known_words())
        self._start(LANE, work, partial(self._show, shown.text))

    def _known_words(self) -> list[str] | None:
        source = self.shown.source
        return self._words[1] if isinstance(source, Model) and source.view is self._words[0] else None

    def _start(self, lane: str, work: Work[Any], done: Callable[[Any], None]) -> None:
        self.jobs.start(lane, Job(work, done, failed=self._fail, quiet=True))

    def _show(self, text: str, prediction: Prediction) -> None:
        self.shown.prediction, self.shown.problem, self._answered = prediction, None, text
        self._write()
        self._refresh()

    def _write(self) -> None:
        shown = self.shown
        if shown.source and shown.prediction and shown.prediction.task == NEXT:
            work = sample(shown.source, shown.text, shown.sampling, _SAMPLES, self._known_words())
            self._start(SAMPLING_LANE, work, self._show_samples)
        elif shown.source and shown.prediction and shown.prediction.task == BLANK:
            self._start(
                SAMPLING_LANE, filled(shown.source, self._answered, shown.prediction, _SAMPLES), self._show_samples
            )
        else:
            shown.samples = ()

    def _show_samples(self, samples: list[str]) -> None:
        self.shown.samples = samples
        self._refresh()

    def _fail(self, error: Exception) -> None:
        shown = self.shown
        shown.prediction, shown.samples = None, ()
        if isinstance(error, UserError):
            shown.problem = error.with_traceback(None)
        else:
            self.state.report(error)
        self._refresh()
