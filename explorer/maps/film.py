"""A replay laid out: a map for each frame, each in line with the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, relay
from explorer.maps.clusters import Groups
from explorer.maps.layout import align
from explorer.maps.pca import pca
from explorer.maps.tsne import refine
from explorer.maps.word_map import WordMap
from explorer.space.model import Model, unit
from explorer.space.neighbours import scores_for
from explorer.space.query import Query
from explorer.space.replay import Replay

MOST_POINTS = 2000
_PHASES = ((2.0, 20), (1.0, 40))  # of t-SNE, from one frame to the one before
_SPREAD = 0.5  # of a finished t-SNE map, over the root of its number of points


@dataclass(frozen=True, eq=False)
class Film:
    model: Model
    replay: Replay
    points: np.ndarray  # (frames, words, 2)
    groups: Groups  # of the finished model, so that each word has the colour of where it will end
    chosen: np.ndarray | None
    is_linear: bool
    _paths: dict[int, np.ndarray] = field(default_factory=dict)

    def map_at(self, frame: int) -> WordMap:
        model = self.replay.model_at(frame, self.model)
        return WordMap(model, self.groups, self.chosen, points=self.points[frame], is_linear=self.is_linear)

    def paths(self, rows: Sequence[int]) -> list[np.ndarray]:
        """Each word's place in every frame."""
        if new := [row for row in rows if row not in self._paths]:
            places = np.stack([self.map_at(frame).positions(new) for frame in range(len(self.replay))], axis=1)
            self._paths.update(zip(new, places, strict=True))
        return [self._paths[row] for row in rows]


def make_film(replay: Replay, finished: WordMap) -> Work[Film]:
    """Backwards from the finished map, by its own method, so that the replay ends where the map stands."""
    stage, rows = Message("Preparing the replay"), finished.rows[:MOST_POINTS]
    rows = rows[rows < len(replay.vocabulary)]
    if len(rows):
        points, members = finished.points[: len(rows)], finished.groups.members[: len(rows)]
    else:
        rows = np.arange(min(MOST_POINTS, len(replay.vocabulary)))
        points, members = pca(unit(replay.frames[-1, rows].astype(np.float32))), np.zeros(len(rows), np.int32)
    layouts = [points]
    points = points * np.float32(_SPREAD * np.sqrt(len(rows)) / (points.std() or 1))
    for done, frame in enumerate(replay.frames[-2::-1]):
        yield (progress := Progress(stage, done / len(replay)))
        vectors = unit(frame[rows].astype(np.float32))
        if finished.is_linear:
            moved = pca(vectors)
        else:
            moved = yield from relay(refine(vectors, points, _PHASES, threads=1), lambda _: progress)
        layouts.append(points := align(moved, points))
    chosen = None if rows[-1] == len(rows) - 1 else rows
    groups = Groups(members, finished.groups.centres)
    return Film(finished.model, replay, np.stack(layouts[::-1]), groups, chosen, finished.is_linear)


def ranks_over_time(query: Query, row: int, replay: Replay, model: Model, method: str) -> Work[np.ndarray | None]:
    """This word's rank among the answers in each frame, from 1. None if the replay lacks it or a word of the query."""
    size = len(replay.vocabulary)
    if max([row, *query.rows]) >= size or not all(term.rows for term in query.terms):
        return None
    ranks = []
    for frame in range(len(replay)):
        yield Progress(Message("Preparing the replay"), frame / len(replay))
        scores = scores_for(query, replay.model_at(frame, model), method)
        ranks.append(1 + np.count_nonzero(scores > scores[row]))
    return np.array(ranks)
