"""Makes the scene from the map and whatever is marked on it, on a thread: placing a mark can take a while."""

from collections.abc import Callable
from typing import Any

from explorer.figures.document_scene import document_scene
from explorer.figures.scene import Scene, map_scene
from explorer.gui.flows.asking import same_words
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs, call
from explorer.gui.state import State


class Drawing(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._drawn: tuple[Any, ...] = ()
        state.watch(
            self, self._refresh, "word_map", "reply", "document_map", "colouring", "selection", "document_reply"
        )

    def _refresh(self) -> None:
        state, reply, found = self.state, self.state.reply, self.state.document_reply
        if word_map := state.word_map:
            answer = reply.answer if reply and same_words(reply.model, word_map.model) else None
            self._draw((word_map, answer), lambda: map_scene(word_map, answer))
        elif document_map := state.document_map:
            scene, colouring = state.scene, state.colouring
            selected = state.selection.documents if state.selection else None
            found = found if found and found.space is document_map.space else None
            marks = (found.query, [each.document for each in found.found]) if found else (None, [])
            inputs = document_map, colouring, selected, found
            self._draw(inputs, lambda: document_scene(document_map, scene, colouring, selected, *marks))
        else:
            self.jobs.drop("scene")
            self._drawn, state.scene = (), Scene()

    def _draw(self, inputs: tuple[Any, ...], draw: Callable[[], Scene]) -> None:
        if not self.jobs["scene"] and list(map(id, inputs)) != list(map(id, self._drawn)):
            self._drawn = inputs
            self.jobs.start("scene", Job(call(draw), self._show, quiet=True))

    def _show(self, scene: Scene) -> None:
        self.state.scene = scene
        self._refresh()
