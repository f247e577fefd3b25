"""CBOW and skip-gram, one step of the training kernels at a time."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from explorer.core.messages import UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.lessons.window import FAT_CAT, Window, radius_setting, slide
from explorer.models.prediction import PredictionSettings, sampling_tables
from explorer.models.random_rows import random_rows
from explorer.models.result import COMPILING, PREPARING

PHASES = ONE_HOT, LOOKUP, MEAN, SCORES, CHANCES, LOSS, UPDATE = range(7)
NEGATIVES = 2
_RATE = 0.2
_STEPS = 1200  # about, in as many whole epochs as the range allows
_EPOCHS = 5, 60
_STEPS_AT_ONCE = 400
_SEED = 3


@dataclass(frozen=True)
class StepSettings(Settings):
    architecture: str = setting(
        "cbow",
        label="Architecture",
        help="CBOW predicts the centre from its context; skip-gram predicts each context word from the centre.",
        choices={"cbow": "CBOW", "skipgram": "Skip-gram"},
    )
    output: str = setting(
        "softmax",
        label="Output layer",
        help="A full softmax scores every word; negative sampling scores the true word and two random ones.",
        choices={"softmax": "Full softmax", "negative": "Negative sampling"},
    )
    window: int = radius_setting(2)
    dim: int = setting(2, label="Dimensions", help="How many numbers describe each word.", low=2, high=4)


class Step(NamedTuple):
    window: Window
    sources: list[int]  # places: the words that predict
    answer: int  # and the one predicted
    hidden: np.ndarray
    scored: list[int]  # words; with negative sampling the answer comes first, and a negative may repeat
    chances: np.ndarray  # of each of those
    loss: float


@dataclass(frozen=True, eq=False)
class Stepped(Worked):
    steps: list[Step]
    inputs: np.ndarray  # W before each step, and after the last
    outputs: np.ndarray  # W′ likewise
    points: np.ndarray  # W in a plane
    epoch_steps: int
    rate: float = _RATE

    @property
    def moments(self) -> int:
        return len(self.steps) * len(PHASES)

    def played_after(self, moment: int) -> int:
        """The same window an epoch later, so that only the numbers move."""
        return (moment // len(PHASES) + self.epoch_steps) * len(PHASES) + UPDATE

    @property
    def epoch_losses(self) -> np.ndarray:
        return np.reshape([step.loss for step in self.steps], (-1, self.epoch_steps)).mean(axis=1)


def _exercises(text: Text, settings: StepSettings) -> list[tuple[Window, list[int], int]]:
    windows = [each for each in slide(text, settings.window) if each.context]
    if settings.architecture == "cbow":
        return [(each, each.context, each.centre) for each in windows]
    return [(each, [each.centre], other) for each in windows for other in each.context]


def _work(text: Text, settings: StepSettings) -> Work[Stepped]:
    text.require_pairs()
    yield COMPILING
    from explorer.kernels import negative, softmax, word2vec
    from explorer.kernels.windows import Windows

    size, dim, rng = len(text.words), settings.dim, np.random.default_rng(_SEED)
    # Training starts W′ at zero, which would leave the first steps nothing to show.
    inputs, outputs = (yield from random_rows(size, dim, rng)), (yield from random_rows(size, dim, rng))
    noise = sampling_tables(text.stream.vocabulary, PredictionSettings())[1]

    def with_softmax(words: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, list[int], np.ndarray, float]:
        scratch = softmax.Scratch.of(outputs)
        loss, _ = softmax.train_softmax(inputs, outputs, Windows(words, spans), True, (_RATE, _RATE), scratch)
        return scratch.means[0], list(range(size)), scratch.steps(0)[:size], loss

    def with_negatives(words: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, list[int], np.ndarray, float]:
        negatives = negative.draw_negatives(noise, 1, NEGATIVES, int(rng.integers(2**63)))
        targets, _, mean, _, scores = scratch = word2vec.scratch_for(inputs, negatives)
        batch = words, words, spans, 0, 1, negatives, True, _RATE, _RATE
        loss, _ = word2vec.train_windows(inputs, outputs, *batch, negative.GROUP, scratch)
        count = 1 + np.count_nonzero(negatives[0] != words[0])
        return mean[0], targets[:count].tolist(), scores[0, :count], loss

    exercises, learn = _exercises(text, settings), with_softmax if settings.output == "softmax" else with_negatives
    epochs = np.clip(_STEPS // len(exercises), *_EPOCHS)
    steps: list[Step] = []
    matrices = [(inputs[:, :dim].copy(), outputs[:, :dim].copy())]
    for window, sources, answer in islice(cycle(exercises), len(exercises) * epochs):
        if len(steps) % _STEPS_AT_ONCE == 0:
            yield PREPARING
        # As a window whose centre is the answer. A skip-gram's input is the mean of one row.
        words = text.stream.ids[[answer, *sources]]
        hidden, scored, moves, loss = learn(words, np.array([[0, 0, len(words)]], np.int32))
        chances = np.clip((np.array(scored) == words[0]) - moves / _RATE, 0, 1)
        steps.append(Step(window, sources, answer, hidden[:dim].copy(), scored, chances, loss))
        matrices.append((inputs[:, :dim].copy(), outputs[:, :dim].copy()))
    all_inputs, all_outputs = np.array(matrices).swapaxes(0, 1)
    if not np.abs(all_inputs).max() < 100:
        raise UserError("Training diverged on this text. Narrow the window, or repeat words less.")
    # One plane for all steps, so that a word moves only when its row does.
    plane = np.eye(2) if dim == 2 else np.linalg.svd(all_inputs[-1])[2][:2].T
    return Stepped(text, settings, steps, all_inputs, all_outputs, all_inputs @ plane, len(exercises))


SAME_COMPANY = "강아지는 귀엽다\n강아지는 예쁘다\n강아지는 사랑스럽다"

STEP = Lesson(
    name="step",
    tab=mark("Word2Vec"),
    title=mark("One step of Word2Vec"),
    prose={
        "cbow": mark(
            "The context words pick their rows of W, and the mean of those is scored against W′. The error moves both "
            "matrices a little. Step through the stages, or play to watch the words move."
        ),
        "skipgram": mark(
            "The centre word picks its row of W, which is scored against W′ for one context word at a time. Words "
            "that predict the same neighbours end up together. Play to watch them move."
        ),
    },
    examples=(
        Example(mark("Sliding window"), FAT_CAT, StepSettings(), moment=3 * len(PHASES) + UPDATE),
        Example(mark("Same company, same meaning"), SAME_COMPANY, StepSettings("skipgram"), moment=UPDATE),
        Example(
            mark("Animals and drinks"),
            "cats chase mice\ndogs chase mice\nwe drink tea\nwe drink milk",
            StepSettings("skipgram", "negative"),
            moment=UPDATE,
        ),
    ),
    room=Room(lines=8, line_words=10, different_words=12),
    work=_work,
    milliseconds=150,
)
