"""Keeps the map in step with the model on show."""

from dataclasses import replace

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.figures import painting
from explorer.figures.scene import Scene, map_scene
from explorer.gui.flows.asking import same_words
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import State
from explorer.maps.settings import MapSettings
from explorer.maps.word_map import MapProgress, WordMap, follow_training, map_words
from explorer.space.model import Model
from explorer.space.neighbours import Answer

_MOST_LIVE_WORDS = 10_000


def _finished_map(model: Model, settings: MapSettings, saved: np.ndarray | None) -> Work[WordMap]:
    yield Progress(Message("Drawing the map"))
    painting.warm_up()
    return (yield from map_words(model, settings, saved))


def _live_map(snapshot: Model, words: int, previous: WordMap | None) -> Work[WordMap]:
    yield Progress(Message("Drawing the map"))
    painting.warm_up()
    return follow_training(snapshot, min(words, _MOST_LIVE_WORDS), previous)


class Mapping(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._asked: tuple[Model | None, MapSettings] | None = None
        state.watch(self, self._refresh, "model", "map_settings")
        self._drawn: tuple[WordMap | None, Answer | None] = None, None
        state.watch(self, self._draw, "word_map", "reply")

    def _refresh(self) -> None:
        state, model, settings = self.state, self.state.model, self.state.map_settings
        # Snapshots come faster than large maps; each waits for the frame before, so that some frames finish.
        if (model, settings) == self._asked or (state.is_live and self.jobs["live map"]):
            return
        self._asked = model, settings
        self.jobs.drop("map", "live map")
        if state.word_map and (model is None or model.vocabulary is not state.word_map.model.vocabulary):
            state.word_map = None
        if model is None:
            return
        if state.is_live:
            work = _live_map(model, settings.words, state.word_map)
            self.jobs.start("live map", Job(work, self._show_frame, quiet=True))
        else:
            work = _finished_map(model, settings, state.layouts.get(model))
            job = Job(work, self._settle, failed=self._fail, cancelled=self._use_pca, progressed=self._advance)
            self.jobs.start("map", job)

    def _draw(self) -> None:
        """On a thread, because placing a word that is not on the map takes a while."""
        state, word_map, reply = self.state, self.state.word_map, self.state.reply
        answer = reply.answer if reply and word_map and same_words(reply.model, word_map.model) else None
        if word_map is None:
            self.jobs.drop("scene")
            self._drawn, state.scene = (None, None), Scene()
        elif not self.jobs["scene"] and (word_map is not self._drawn[0] or answer is not self._drawn[1]):
            self._drawn = word_map, answer
            self.jobs.start("scene", Job(call(map_scene, word_map, answer), self._show_scene, quiet=True))

    def _show_scene(self, scene: Scene) -> None:
        self.state.scene = scene
        self._draw()

    def _show_frame(self, word_map: WordMap) -> None:
        if self.state.model and self.state.model.vocabulary is word_map.model.vocabulary:
            self.state.word_map = word_map
        self._refresh()

    def _advance(self, progress: Progress) -> None:
        if isinstance(progress, MapProgress):
            self.state.word_map = progress.word_map

    def _settle(self, word_map: WordMap) -> None:
        state = self.state
        state.word_map = word_map
        if not word_map.is_linear and word_map.model in state.models:
            state.layouts = {**state.layouts, word_map.model: word_map.points}

    def _use_pca(self) -> None:
        self.state.map_settings = replace(self.state.map_settings, method="pca")

    def _fail(self, error: Exception) -> None:
        self.state.report(error)
        self._use_pca()
