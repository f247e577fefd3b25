"""Plays and scrubs the replay of the model on show, and follows a formula's answer through it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QSize, QTimer

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.figures.animation import FRAME_MILLISECONDS, in_replay, save_animation
from explorer.figures.theme import Theme
from explorer.figures.word_scene import map_scene
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import Moment, Ranks, State
from explorer.maps.film import Film, make_film, ranks_over_time
from explorer.maps.word_colours import colour_words
from explorer.maps.word_map import WordMap
from explorer.space.model import Model
from explorer.space.neighbours import answer
from explorer.space.query import look_up
from explorer.space.replay import Replay


def _ranks(text: str, model: Model, replay: Replay, method: str) -> Work[Ranks | None]:
    query = yield from look_up(text, model)
    for best in answer(query, model, 1, method).neighbours:
        return Ranks(best.word, replay.epochs, (yield from ranks_over_time(query, best.row, replay, model, method)))
    return None


def _animate(
    path: Path, film: Film, size: QSize, theme: Theme, text: str, method: str, colour_by: str, pinned: Sequence[str]
) -> Work[None]:
    try:
        query = yield from look_up(text, film.map_at(0).model)
    except UserError:
        query = None
    scenes = []
    for frame in range(len(film.replay)):
        yield Progress(Message("Preparing the replay"), frame / len(film.replay))
        word_map = film.map_at(frame)
        found = answer(query, word_map.model, 10, method) if query else None
        scene = in_replay(map_scene(word_map, found, colour_words(word_map, colour_by, query), pinned), film, frame)
        titled = Message("{first} · {second}", first=scene.caption, second=str(query)[:60])
        scenes.append(replace(scene, caption=titled) if query else scene)
    yield from save_animation(path, scenes, size, theme)


class Replaying(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self._filmed: WordMap | None = None
        self._films: WeakKeyDictionary[WordMap, Film] = WeakKeyDictionary()
        self._wanted: int | None = None  # a frame, until the film is ready
        self._ranked: tuple[object, ...] = ()
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS)
        self._timer.timeout.connect(self._step)
        state.watch(self, self._follow_map, "word_map", "model", "replays")
        state.watch(self, self._follow_reply, "reply", "model", "replays")

    def seek(self, frame: int) -> None:
        """The last frame is the model itself."""
        state, replay = self.state, self.state.replay
        if replay is None or frame >= len(replay) - 1:
            self.leave()
        elif self._film:
            self._wanted, state.moment = None, Moment(self._film, frame, self._film.map_at(frame))
        else:
            self._wanted = frame
            self._follow_map()

    def scrub(self, frame: int) -> None:
        self._play(False)
        self.seek(frame)

    def toggle(self) -> None:
        state = self.state
        if state.replay:
            state.page = "explore"
            self._play(not state.is_playing)
            if state.is_playing and state.moment is None:
                self.seek(0)

    def leave(self) -> None:
        self._play(False)
        self._wanted = self.state.moment = None

    def animation(self, path: Path, size: QSize, theme: Theme) -> Work[None]:
        state, film, replay, word_map = self.state, self._film, self.state.replay, self.state.word_map
        marked = state.query, state.analogy_method, state.colour_by, state.pinned

        def work() -> Work[None]:
            if not (replay and word_map):
                raise UserError("This model has no replay. Train it again in the window to record one.")
            yield from _animate(path, film or (yield from make_film(replay, word_map)), size, theme, *marked)

        return work()

    @property
    def _film(self) -> Film | None:
        return self._films.get(self._filmed) if self._filmed else None

    def _play(self, is_playing: bool) -> None:
        self.state.is_playing = is_playing
        self._timer.start() if is_playing else self._timer.stop()

    def _step(self) -> None:
        if moment := self.state.moment:
            self.seek(moment.frame + 1)

    def _follow_map(self) -> None:
        """The film is made unasked, so that it is ready when the map is."""
        state, word_map, replay = self.state, self.state.word_map, self.state.replay
        is_ready = replay and word_map and word_map.model is state.model and not word_map.is_moving
        if (word_map if is_ready else None) is not self._filmed or replay is None:
            if self._filmed or replay is None:
                self.leave()
            self._filmed = word_map if is_ready else None
            self.jobs.drop("film")
        if replay and self._filmed and not self._film and not self.jobs["film"]:
            self.jobs.start("film", Job(make_film(replay, self._filmed), self._keep, cancelled=self.leave))
        if job := self.jobs["film"]:
            job.quiet = self._wanted is None
        elif self._film and self._wanted is not None:
            self.seek(self._wanted)

    def _keep(self, film: Film) -> None:
        assert self._filmed
        self._films[self._filmed] = film
        if self._wanted is not None:
            self.seek(self._wanted)

    def _follow_reply(self) -> None:
        state, reply, model, replay = self.state, self.state.reply, self.state.model, self.state.replay
        wanted = model, state.query, state.analogy_method
        if wanted != self._ranked:
            self.jobs.drop("ranks")
            self._ranked, state.ranks = (), None
            if (
                model
                and replay
                and reply
                and reply.text == state.query
                and reply.answer
                and reply.answer.query.is_formula
            ):
                self._ranked, work = wanted, _ranks(state.query, model, replay, state.analogy_method)
                self.jobs.start("ranks", Job(work, partial(setattr, state, "ranks"), quiet=True))
