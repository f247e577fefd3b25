"""The most frequent words' vectors at moments of their training, kept in bounded memory."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import AS_TRAINED
from explorer.models.result import Result
from explorer.space.model import Model, inverse_lengths

MOST_FRAMES = 36
MOST_BYTES = 24_000_000
_STEPS = 127  # A number is one signed byte.
_EARLY_BIAS = 1.8  # Most is learned at the start, so frames lie closer there.


class Replayed(Model):
    """A model as it was in one frame. It lacks the rarer words."""


@dataclass(frozen=True, eq=False)
class Replay:
    epochs: np.ndarray  # float64, rising: how many were done at each frame
    frames: np.ndarray  # int8, (frames, words, dimensions): each vector at a scale of its own
    vocabulary_of: Vocabulary  # of which the frames hold the first words

    def __len__(self) -> int:
        return len(self.epochs)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        size, whole = self.frames.shape[1], self.vocabulary_of
        return whole if size == len(whole) else Vocabulary(whole.words[:size], whole.counts[:size])

    def model_at(self, frame: int, model: Model) -> Model:
        """`model` is the one whose training this was."""
        vectors = self.frames[frame].astype(np.float32)
        result = Result(model.result.kind, model.result.settings, self.vocabulary, model.result.history, vectors)
        return Replayed(result, model.view, model.name, AS_TRAINED)


class Recorder:
    def __init__(self) -> None:
        self._epochs: list[float] = []
        self._frames: list[np.ndarray] = []
        self._due = 0.0

    def wants(self, fraction: float) -> bool:
        return fraction >= self._due

    def take(self, snapshot: Model, fraction: float, epochs: float) -> None:
        gaps = MOST_FRAMES - 1
        following = int(fraction ** (1 / _EARLY_BIAS) * gaps + 1e-9) + 1
        self._due = (following / gaps) ** _EARLY_BIAS if following < gaps else np.inf  # The last is the result's.
        if snapshot.result.word_vectors is None:
            self._due = np.inf
            return
        if self._epochs and epochs <= self._epochs[-1]:
            return
        vectors = snapshot.word_vectors[: max(1, MOST_BYTES // (MOST_FRAMES * snapshot.dimensions))]
        scales = _STEPS * inverse_lengths(np.abs(vectors).max(axis=1, keepdims=True))
        self._frames.append(np.rint(vectors * scales[:, None]).astype(np.int8))
        self._epochs.append(epochs)

    def finish(self, model: Model) -> Replay | None:
        """None if there is nothing to play."""
        curve = model.result.history.curve
        if self._frames and len(curve):
            self.take(model, 1.0, float(curve[-1, 0]))
        if len(self._frames) < 2:
            return None
        return Replay(np.array(self._epochs), np.stack(self._frames), model.vocabulary)
