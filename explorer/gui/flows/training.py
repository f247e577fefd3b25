"""Training, and the list of models that it fills."""

from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.core.work import Progress
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.watching import Watched, pacer, train_watched
from explorer.gui.jobs import Job, Jobs
from explorer.gui.naming import model_number, model_title
from explorer.gui.state import Run, State
from explorer.models.choice import VectorChoice
from explorer.models.epochs import Diverged
from explorer.models.lda import LDA
from explorer.models.registry import MODELS
from explorer.models.result import Result
from explorer.models.start import settings_to_continue
from explorer.space.model import Model
from explorer.space.replay import Replay


class Training(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._waiting = False
        self._problem: UserError | None = None
        self._afterwards: Callable[[], object] | None = None
        state.watch(self, self._start_if_ready, "view", "run")

    @property
    def settings(self) -> Settings:
        return self.state.settings.get(self.state.kind) or MODELS[self.state.kind].settings_type()

    def set_settings(self, settings: Settings) -> None:
        self.state.settings = {**self.state.settings, self.state.kind: settings}
        self._problem = None

    def refuse_settings(self, problem: UserError | None) -> None:
        """While the form holds a bad value, training with the last good one would mislead."""
        self._problem = problem

    def use_defaults(self) -> None:
        self.state.kind, self.state.settings, self._problem = next(iter(MODELS)), {}, None

    def choose_kind(self, kind: str) -> None:
        self.state.kind = kind
        if not MODELS[kind].can_start:
            self.state.start = None

    @property
    def topic_settings(self) -> Any:
        return self.state.settings.get(LDA.name) or LDA.settings_type()

    def find_topics(self, count: int | None = None) -> None:
        self.choose_kind(LDA.name)
        self.set_settings(replace(self.topic_settings, topics=count) if count else self.topic_settings)
        self.start()

    def name_topic(self, result: Result, number: int, name: str) -> None:
        for model in self.state.models:
            if model.result is result:
                names = [*model.topic_names, *[""] * (number + 1 - len(model.topic_names))]
                names[number] = name
                self._rename(model, replace(model, topic_names=tuple(names)))

    def copy_settings(self, model: Model) -> None:
        self.choose_kind(model.result.kind)
        self.set_settings(model.result.settings)

    def start_from(self, model: Model | None) -> None:
        """Have the next training begin from this model's vectors."""
        state = self.state
        state.start = model
        if model:
            kinds = (model.result.kind, state.kind, *MODELS)
            state.kind = next(kind for kind in kinds if kind in MODELS and MODELS[kind].can_start)
            settings = model.result.settings if state.kind == model.result.kind else self.settings
            self.set_settings(settings_to_continue(settings))

    def start(self) -> None:
        """As soon as the words are counted. A run in progress is stopped first, and keeps what it has learned."""
        if self._problem:
            self.state.report(self._problem)
            return
        self._waiting, self.state.notice = self.state.corpus is not None, None
        self.stop()
        self._start_if_ready()

    def toggle_pause(self) -> None:
        if (run := self.state.run) and (job := self.jobs["training"]):
            job.pause(not run.is_paused)
            self.state.run = replace(run, is_paused=not run.is_paused)

    def stop(self) -> None:
        if job := self.jobs["training"]:
            job.stop()

    def after_stopping(self, then: Callable[[], object]) -> None:
        self._waiting = False
        if job := self.jobs["training"]:
            self._afterwards = then
            job.stop()
        else:
            then()

    def abandon(self) -> None:
        self._waiting = False
        self.jobs.drop("training")
        self._end()

    def show(self, model: Model | None) -> None:
        state = self.state
        if state.run:
            state.run = replace(state.run, is_watched=False)
        if model and state.model and model.corpus is not state.model.corpus:
            state.map_settings = replace(state.map_settings, only_words=())
        if model and model.view:
            state.turn_to(model.view.corpus)
            state.tab = state.tab if model.has_words else "documents"
        state.model = model
        if state.shows_documents and state.document_query is None:
            state.document_query = state.query or None

    def show_run(self) -> None:
        if run := self.state.run:
            self.state.run = replace(run, is_watched=True)
            self.state.turn_to(run.view.corpus)
            self.state.model = run.snapshot

    def show_newest(self) -> None:
        """Of the current corpus, if there is one."""
        state = self.state
        fitting = (model for model in reversed(state.models) if model.corpus is state.corpus)
        self.show(next(fitting, None))

    def add(self, model: Model) -> None:
        self.state.models, self.state.page, self.state.query = (*self.state.models, model), "explore", ""
        self.show(model)

    def choose_vectors(self, model: Model, choice: VectorChoice) -> None:
        self._hand_on_maps(model, None)
        self._change(model, model.choosing(choice))

    def _change(self, old: Model, new: Model) -> None:
        state = self.state
        state.models = tuple(new if model is old else model for model in state.models)
        if state.model is old:
            state.model = new
        if state.start is old:
            state.start = new

    def rename(self, model: Model, name: str) -> None:
        self._rename(model, replace(model, name=name.strip()))

    def _rename(self, model: Model, renamed: Model) -> None:
        self._hand_on_maps(model, renamed)
        self._change(model, renamed)

    def _hand_on_maps(self, model: Model, heir: Model | None) -> None:
        for name in ("layouts", "document_layouts"):
            layouts = dict(getattr(self.state, name))
            if (points := layouts.pop(model, None)) is not None and heir:
                layouts[heir] = points
            setattr(self.state, name, layouts)

    def remove(self, model: Model) -> None:
        state = self.state
        later = dropwhile(lambda each: each is not model, state.models)
        if heir := next((each for each in later if each is not model and each.result.kind == model.result.kind), None):
            self._rename(heir, replace(heir, number=model_number(heir, state.models)))  # or it would take this one's
        state.models = tuple(each for each in state.models if each is not model)
        state.replays = {result: replay for result, replay in state.replays.items() if result is not model.result}
        state.bookmarks = tuple(each for each in state.bookmarks if each.result is not model.result)
        self._hand_on_maps(model, None)
        if state.start is model:
            state.start = None
        if state.model is model:
            self.show_newest()

    def _start_if_ready(self) -> None:
        state, view = self.state, self.state.view
        if not self._waiting or state.run or view is None:
            return
        if view.corpus is state.corpus and view.cleaning == state.corpora[view.corpus]:
            self._waiting = False
            origin = model_title(state.start, state.models) if state.start else ""
            state.run = Run(state.kind, view, Message("Preparing to train"), origin)
            if state.page not in ("predict", "context") and (state.page, state.kind) != ("topics", LDA.name):
                state.page = "explore"
            work = train_watched(state.kind, view, self.settings, state.start)
            job = Job(work, self._keep, failed=self._fail, cancelled=self._end, progressed=self._advance, quiet=True)
            job.rest = pacer(lambda: state.pace)
            self.jobs.start("training", job)

    def _advance(self, progress: Progress) -> None:
        if not (run := self.state.run):
            return
        if isinstance(progress, Watched):
            run = replace(run, progress=progress.training, snapshot=progress.snapshot)
            if run.is_watched:
                self._present(progress.snapshot)
        self.state.run = replace(run, stage=progress.stage, fraction=progress.fraction)

    def _present(self, model: Model) -> None:
        """A new model is first seen by what it learns."""
        state = self.state
        if not state.is_live:
            of_words = "relations" if state.subject == "relations" else "words"
            state.subject = "documents" if model.result.has_documents else of_words
            state.tab = "documents" if model.result.has_documents else state.tab
        if not model.has_vectors and state.page == "explore":
            state.page = "predict"
        state.model = model

    def _keep(self, trained: tuple[Model, Replay | None]) -> None:
        model, replay = trained
        if replay and model.result.history.epoch_losses:
            self.state.replays = {**self.state.replays, model.result: replay}
        self._end(model)

    def _fail(self, error: Exception) -> None:
        run, rescued = self.state.run, error.last_good if isinstance(error, Diverged) else None
        self._end(Model(rescued, run.snapshot.view) if rescued and run and run.snapshot else None)
        self.state.report(error)

    def _end(self, model: Model | None = None) -> None:
        state = self.state
        run, state.run = state.run, None
        if model and (model.result.history.epoch_losses or not model.result.history.stopped):
            if run and run.origin:
                model = replace(model, name=f"{model_title(model, state.models)} ← {run.origin}"[:80])
            state.models, state.start = (*state.models, model), None
            if run and run.is_watched:
                self._present(model)
        elif state.is_live:
            self.show_newest()
        then, self._afterwards = self._afterwards, None
        if then:
            then()
