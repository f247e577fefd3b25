"""Makes the scene from the map and whatever is marked on it, on a thread: placing a mark can take a while."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from explorer.figures import cloud
from explorer.figures.animation import in_replay
from explorer.figures.diagrams import finding_scene
from explorer.figures.document_scene import document_scene
from explorer.figures.scene import Scene
from explorer.figures.word_scene import map_scene
from explorer.gui.flows.asking import same_words
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import DocumentReply, Moment, State
from explorer.maps.document_map import Colouring, DocumentMap
from explorer.maps.word_colours import colour_words
from explorer.maps.word_map import WordMap
from explorer.space.neighbours import Answer

_warm_up = cache(cloud.warm_up)
_OF_WORDS = ("word_map", "moment", "reply", "colour_by", "pinned", "picked", "subject", "finding")
_OF_DOCUMENTS = ("document_map", "colouring", "selection", "document_reply")


def _word_scene(word_map: WordMap, moment: Moment | None, answer: Answer | None, colour_by: str, *marked: Any) -> Scene:
    scene = map_scene(word_map, answer, colour_words(word_map, colour_by, answer.query if answer else None), *marked)
    return in_replay(scene, moment.film, moment.frame) if moment else scene


def _document_scene(
    earlier: Scene,
    shown: DocumentMap,
    colouring: Colouring | None,
    selected: np.ndarray | None,
    found: DocumentReply | None,
) -> Scene:
    marks = (found.query, [each.document for each in found.found]) if found else (None, [])
    return document_scene(shown, earlier, colouring, selected, *marks)


def _ready_to_paint(draw: Callable[..., Scene], inputs: tuple[Any, ...]) -> Scene:
    scene = draw(*inputs)
    if scene.cloud_size:
        _warm_up()
    return scene


class Drawing(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._drawn: tuple[Any, ...] = ()
        state.watch(self, self._refresh, *_OF_WORDS, *_OF_DOCUMENTS)

    def _refresh(self) -> None:
        state, reply, found = self.state, self.state.reply, self.state.document_reply
        if state.shows_relations:
            if state.finding:
                self._draw(finding_scene, state.finding, state.is_changing)
        elif word_map := (state.moment.word_map if state.moment else state.word_map):
            answer = reply.answer if reply and same_words(reply.model, word_map.model) else None
            self._draw(_word_scene, word_map, state.moment, answer, state.colour_by, state.pinned, state.picked)
        elif document_map := state.document_map:
            selected = state.selection.documents if state.selection else None
            found = found if found and found.space is document_map.space else None
            self._draw(partial(_document_scene, state.scene), document_map, state.colouring, selected, found)
        else:
            self.jobs.drop("scene")
            self._drawn, state.scene = (), Scene()

    def _draw(self, draw: Callable[..., Scene], *inputs: Any) -> None:
        if not self.jobs["scene"] and list(map(id, inputs)) != list(map(id, self._drawn)):
            self._drawn = inputs
            self.jobs.start("scene", Job(call(_ready_to_paint, draw, inputs), self._show, quiet=True))

    def _show(self, scene: Scene) -> None:
        self.state.scene = scene
        self._refresh()
