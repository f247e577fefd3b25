"""Bookmarks: views to come back to, and to step through like slides."""

from dataclasses import astuple, fields, replace

from explorer.core.messages import Message, tr
from explorer.figures.scene import Camera
from explorer.gui.flows.asking import Asking
from explorer.gui.flows.flow import Flow
from explorer.gui.flows.replaying import Replaying
from explorer.gui.flows.training import Training
from explorer.gui.jobs import Jobs
from explorer.gui.naming import model_title
from explorer.gui.state import Notice, State
from explorer.maps.relations import LENSES
from explorer.maps.sight import Bookmark, Sight


class Bookmarking(Flow):
    def __init__(self, state: State, jobs: Jobs, training: Training, asking: Asking, replaying: Replaying) -> None:
        super().__init__(state, jobs)
        self._training, self._asking, self._replaying = training, asking, replaying
        state.watch(self, self._follow, "model", "bookmarks", *(each.name for each in fields(Sight)))

    def add(self, camera: Camera | None) -> None:
        """After the one on show, so that a talk can be added to in the middle."""
        state, model = self.state, self.state.model
        if model is None or state.is_live:
            return
        name = state.query[:60] or model_title(model, state.models)
        if state.finding:
            shown = state.finding.relations
            typed = {"axes": f"{shown.across} / {shown.up}", "pairs": shown.pairs, "heat": shown.words}
            name = f"{tr(LENSES[shown.lens])} · {typed.get(shown.lens) or name}"[:60]
        if state.shows_relations and not state.relations.shows_query:
            self._asking.ask("")
        bookmark = Bookmark(name, model.result, state.sight, astuple(camera) if camera else None)
        place = len(state.bookmarks) if state.slide is None else state.slide + 1
        state.bookmarks, state.slide = (*state.bookmarks[:place], bookmark, *state.bookmarks[place:]), place
        state.notice = Notice(Message("Bookmark {number}: {name}", number=place + 1, name=name))

    def show(self, number: int) -> None:
        state, bookmark = self.state, self.state.bookmarks[number]
        self._replaying.leave()
        self._training.show(next(model for model in state.models if model.result is bookmark.result))
        state.subject = bookmark.sight.subject
        self._asking.ask(bookmark.sight.query)
        state.look_at(bookmark.sight)
        state.slide, state.picked, state.camera = number, None, Camera(*bookmark.camera) if bookmark.camera else None

    def step(self, by: int) -> None:
        state = self.state
        if state.bookmarks:
            self.show(0 if state.slide is None else min(max(state.slide + by, 0), len(state.bookmarks) - 1))

    def rename(self, number: int, name: str) -> None:
        bookmarks = list(self.state.bookmarks)
        bookmarks[number] = replace(bookmarks[number], name=name.strip() or bookmarks[number].name)
        self.state.bookmarks = tuple(bookmarks)

    def move(self, number: int, place: int) -> None:
        bookmarks = list(self.state.bookmarks)
        bookmarks.insert(place, bookmarks.pop(number))
        self.state.bookmarks, self.state.slide = tuple(bookmarks), None

    def remove(self, number: int) -> None:
        self.state.bookmarks, self.state.slide = (
            self.state.bookmarks[:number] + self.state.bookmarks[number + 1 :],
            None,
        )

    def _follow(self) -> None:
        """A bookmark's camera holds only for its own view."""
        state = self.state
        if state.slide is not None and state.slide >= len(state.bookmarks):
            state.slide = None
        if state.bookmark is None:
            state.camera = None
