"""Finds a word's uses, has them read, and keeps their senses in step with the person's choices."""

from dataclasses import dataclass, replace

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.reading import pasted_documents
from explorer.corpus.view import View, make_view
from explorer.encoders.catalogue import XLMR
from explorer.encoders.downloading import obtain
from explorer.encoders.finding import Encoder
from explorer.encoders.reader import EncoderReader
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, call
from explorer.gui.observed import Observed
from explorer.gui.session import Session
from explorer.senses import demo
from explorer.senses.grouping import Senses, find_senses
from explorer.senses.mapping import UseMap, map_uses
from explorer.senses.trained import reader_of
from explorer.senses.uses import Uses, find_uses
from explorer.space.model import Model
from explorer.space.neighbours import Answer, answer
from explorer.space.query import look_up

LANE = "senses"
_NEIGHBOURS = 30


@dataclass(frozen=True)
class Question:
    word: str = demo.WORDS[0]
    source: str = "demo"  # or "corpus", or "typed"
    typed: str = ""
    reader: str | Model = XLMR
    most: int = 200


@dataclass(frozen=True)
class Static:
    """What a model with one vector for each word makes of it."""

    model: Model
    answer: Answer | UserError


@dataclass(eq=False)
class ContextState(Observed):
    question: Question = Question()
    count: int | None = None  # of senses, unless it is to be found
    use_map: UseMap | None = None
    answered: Question | None = None  # by that map
    senses: Senses | None = None
    layer: int = 0
    shows_labels: bool = False  # rather than the senses that were found
    chosen: int | None = None  # the group whose sentences are listed
    static: Static | None = None
    problem: UserError | None = None


class Context(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, session.jobs)
        self._preferences, self._training = session.preferences, session.training
        self.shown = ContextState(Question(reader=session.preferences["encoder"] or XLMR))
        if self.state.corpus:
            self.change(source="corpus", word=self.state.query if self.state.query.isalnum() else "")
        self._demo: View | None = None
        self._corpus: Corpus | None = None  # of the project, on show or being read
        self._reader: str | Model = ""  # likewise
        self._known = {model.result for model in self.state.models}
        self.state.watch(self, self._follow_project, "corpora", "models")
        self.state.watch(self, self._find_neighbours, "model", "models")

    def change(self, **changes: object) -> None:
        self.shown.question = replace(self.shown.question, **changes)  # type: ignore[arg-type]

    def choose_reader(self, reader: str | Model) -> None:
        self.change(reader=reader)
        if isinstance(reader, str):
            self._preferences["encoder"] = reader
        if self.shown.use_map or self.jobs[LANE]:
            self.start()

    def train_elmo(self) -> None:
        self._training.choose_kind("elmo")
        self._training.start()

    def start_with(self, encoder: Encoder) -> None:
        """It loads while the sentences are being analysed."""
        self.jobs.start("load encoder", Job(EncoderReader(encoder).warm_up(), failed=lambda _: None, quiet=True))
        self.start()

    def start(self) -> None:
        question = self.shown.question

        def show(found: tuple[UseMap, Senses]) -> None:
            shown, earlier = self.shown, self.shown.answered
            shown.use_map, shown.senses = found
            shown.answered, shown.layer, shown.chosen, shown.count = question, found[1].layer, None, None
            shown.shows_labels &= earlier is not None and earlier.source == question.source
            self.jobs.drop("group senses")
            self._find_neighbours()

        self._corpus = self.state.corpus if question.source == "corpus" else None
        self._reader, self.shown.problem = question.reader, None
        self.jobs.start(LANE, Job(self._answer(question, self.state.view), show, failed=self._fail, quiet=True))

    def regroup(self, count: int | None, layer: int) -> None:
        def show(senses: Senses) -> None:
            shown.senses, shown.chosen, shown.shows_labels = senses, None, False

        shown = self.shown
        shown.count = count
        if use_map := shown.use_map:
            work = call(find_senses, use_map.uses, use_map.reading.vectors, layer, count)
            self.jobs.start("group senses", Job(work, show))

    def _answer(self, question: Question, view: View | None) -> Work[tuple[UseMap, Senses]]:
        if question.source == "demo":
            view = self._demo = self._demo or (yield from demo.demo_view())
        elif question.source == "typed":
            view = yield from _typed_view(question.typed)
        elif view is None:
            raise UserError("Open a corpus first, or wait until its words are counted.")
        uses = yield from find_uses(question.word, view, question.most)
        reader = question.reader
        made = EncoderReader((yield from obtain(reader, False))) if isinstance(reader, str) else reader_of(reader)
        assert made is not None
        use_map = yield from map_uses(uses, made)
        return use_map, find_senses(uses, use_map.reading.vectors, use_map.reading.best_layer)

    def _fail(self, error: Exception) -> None:
        self._clear()
        if isinstance(error, UserError):
            self.shown.problem = error.with_traceback(None)
        else:
            self.state.report(error)

    def _clear(self) -> None:
        shown = self.shown
        self.jobs.drop(LANE, "group senses", "static neighbours")
        shown.use_map = shown.answered = shown.senses = shown.static = shown.chosen = self._corpus = None
        self._reader = ""

    def _follow_project(self) -> None:
        state, shown = self.state, self.shown
        readers = filter(None, (self._reader, shown.answered.reader if shown.answered else ""))
        is_mapped = shown.use_map and shown.answered and shown.answered.source == "corpus"
        corpora = self._corpus, shown.use_map.uses.view.corpus if shown.use_map and is_mapped else None
        if any(each and each not in state.corpora for each in corpora) or not all(map(self._current, readers)):
            self._clear()
        if shown.answered:
            shown.answered = replace(shown.answered, reader=self._current(shown.answered.reader) or XLMR)
        self.change(reader=self._current(shown.question.reader) or self._preferences["encoder"] or XLMR)
        new = [model for model in state.models if model.result not in self._known and reader_of(model)]
        self._known = {model.result for model in state.models}
        if new and state.page == "context":  # It was trained here.
            self.choose_reader(new[-1])
        if shown.question.source == "corpus" and not state.corpora:
            self.change(source="demo", word=demo.WORDS[0])

    def _current(self, reader: str | Model) -> str | Model | None:
        """A model is replaced when it is renamed."""
        if isinstance(reader, str):
            return reader
        return next((each for each in self.state.models if each.result is reader.result), None)

    def _find_neighbours(self) -> None:
        shown = self.shown
        if shown.use_map and (model := self._static_model(shown.use_map.uses)):
            job = Job(_static(model, shown.use_map.uses.word), lambda found: setattr(shown, "static", found))
            self.jobs.start("static neighbours", job)
        else:
            self.jobs.drop("static neighbours")
            shown.static = None

    def _static_model(self, uses: Uses) -> Model | None:
        """Never of another of the project's corpora, whose uses of the word are not those on the map."""
        state, corpus = self.state, uses.view.corpus
        models = [
            each
            for each in (state.model, *reversed(state.models))
            if each and each in state.models and each.has_words and reader_of(each) is None
            if corpus not in state.corpora or each.corpus in (corpus, None)
        ]

        def merit(model: Model) -> tuple[bool, ...]:
            return model.vocabulary.find(uses.word) is not None, model.corpus is corpus, not model.is_language_model

        return max(models, key=merit, default=None)


def _typed_view(text: str) -> Work[View]:
    if not text.strip():
        raise UserError("Type a few sentences that use the word, one on each line.")
    documents = pasted_documents(text, "")
    corpus = Corpus(documents, (yield from analyse(documents.texts, AnalysisSettings())))
    return (yield from make_view(corpus, Cleaning()))


def _static(model: Model, word: str) -> Work[Static]:
    try:
        return Static(model, answer((yield from look_up(word, model)), model, _NEIGHBOURS))
    except UserError as problem:
        return Static(model, problem.with_traceback(None))
