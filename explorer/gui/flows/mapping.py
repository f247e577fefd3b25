"""Keeps the map of words, or of documents, in step with the model on show."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from explorer.core.work import Progress, Work
from explorer.gui.flows.asking import same_words
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.spaces import Spaces
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import State
from explorer.maps.document_map import DocumentMap, DocumentMapProgress, follow_documents, map_documents
from explorer.maps.settings import MapSettings
from explorer.maps.word_map import MOST_LIVE_POINTS, MapProgress, WordMap, follow_training, map_words
from explorer.space.documents import DocumentSpace
from explorer.space.model import Model

_MOST_PINNED = 20
_MOST_REMEMBERED = 30


class Mapping(Flow):
    def __init__(self, state: State, jobs: Jobs, spaces: Spaces) -> None:
        super().__init__(state, jobs)
        self._spaces = spaces
        self._asked: tuple[Model | None, MapSettings, bool] | None = None
        self._finished: dict[tuple[Model, MapSettings], WordMap] = {}  # so that a rehearsed slide comes at once
        state.watch(self, self._forget_removed, "models")
        state.watch(self, self._refresh, "model", "map_settings", "subject")

    def change(self, **changes: Any) -> None:
        self.state.map_settings = replace(self.state.map_settings, **changes)

    def isolate_words(self, words: Sequence[str]) -> None:
        """With none, the map is one of the most frequent words again."""
        self.change(only_words=tuple(words))
        self.state.subject, self.state.picked, self.state.page = "words", None, "explore"

    def isolate_documents(self, documents: Sequence[int]) -> None:
        self.change(only_documents=tuple(documents))
        self.state.selection = None

    def toggle_pin(self, word: str) -> None:
        others = tuple(each for each in self.state.pinned if each != word)
        self.state.pinned = others if word in self.state.pinned else (*others, word)[-_MOST_PINNED:]

    def _refresh(self) -> None:
        state, model, settings = self.state, self.state.model, self.state.map_settings
        wanted = model, settings, state.shows_documents
        # Snapshots come faster than large maps; each waits for the frame before, so that some frames finish.
        if wanted == self._asked or (state.is_live and self.jobs["live map"]):
            return
        if not (self._asked and same_words(model, self._asked[0])):
            state.picked = None
        self._asked = wanted
        self.jobs.drop("map", "live map")
        state.word_map = state.word_map if self._fits(state.word_map) else None
        state.document_map = state.document_map if self._fits(state.document_map) else None
        if model is None or not model.has_vectors:
            return
        if state.is_live:
            if state.shows_documents:
                frame: Work[Any] = call(
                    follow_documents, model, min(settings.words, MOST_LIVE_POINTS), state.document_map
                )
            else:
                frame = call(follow_training, model, settings, state.word_map)
            self.jobs.start("live map", Job(frame, self._show_frame, quiet=True))
        elif state.shows_documents:
            self._spaces.then(partial(self._map_documents, model, wanted), "map")
        elif finished := self._finished.get((model, settings)):
            state.word_map = finished
        else:
            self._start(map_words(model, settings, state.layouts.get(model)))

    def _map_documents(self, model: Model, wanted: object, space: DocumentSpace) -> None:
        if wanted == self._asked:
            self._start(map_documents(space, self.state.map_settings, self.state.document_layouts.get(model)))

    def _start(self, work: Work[Any]) -> None:
        job = Job(work, self._settle, failed=self._fail, cancelled=self._use_pca, progressed=self._advance)
        self.jobs.start("map", job)

    def _fits(self, shown: WordMap | DocumentMap | None) -> bool:
        """Whether it can stay on show until the next is ready."""
        model, of_documents = self.state.model, isinstance(shown, DocumentMap)
        if shown is None or model is None or not model.has_vectors or of_documents != self.state.shows_documents:
            return False
        return model.vocabulary is (shown.space if isinstance(shown, DocumentMap) else shown).model.vocabulary

    def _show(self, shown: WordMap | DocumentMap) -> None:
        setattr(self.state, "document_map" if isinstance(shown, DocumentMap) else "word_map", shown)

    def _show_frame(self, frame: WordMap | DocumentMap) -> None:
        if self._fits(frame):
            self._show(frame)
        self._refresh()

    def _advance(self, progress: Progress) -> None:
        if isinstance(progress, MapProgress):
            self._show(progress.word_map)
        elif isinstance(progress, DocumentMapProgress):
            self._show(progress.document_map)

    def _settle(self, shown: WordMap | DocumentMap) -> None:
        self._show(shown)
        state, name = self.state, "document_layouts" if isinstance(shown, DocumentMap) else "layouts"
        if isinstance(shown, WordMap) and self._asked:
            self._finished[shown.model, self._asked[1]] = shown
            self._forget_removed()
        is_chosen = shown.is_chosen if isinstance(shown, DocumentMap) else shown.chosen is not None
        if not (shown.is_linear or is_chosen) and self._asked and (model := self._asked[0]) in state.models:
            setattr(state, name, {**getattr(state, name), model: shown.points})

    def _forget_removed(self) -> None:
        kept = [(key, shown) for key, shown in self._finished.items() if key[0] in self.state.models]
        self._finished = dict(kept[-_MOST_REMEMBERED:])

    def _use_pca(self) -> None:
        self.state.map_settings = replace(self.state.map_settings, method="pca")

    def _fail(self, error: Exception) -> None:
        self.state.report(error)
        self._use_pca()
