"""What a classifier made of the documents, and how it scored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from explorer.classifying.split import Split
from explorer.core.messages import Message, UserError
from explorer.core.work import Work
from explorer.corpus.column_groups import RowGroups
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.space.documents import stream_of_text


class Scores(NamedTuple):
    accuracy: float
    macro_f1: float


@dataclass(frozen=True, eq=False)
class Classifier:
    predicted: np.ndarray  # int32: a label for each document; -1 if it has no known word
    vocabulary: Vocabulary | None  # None if it reads texts as they are
    probabilities: Callable[[Any], Work[np.ndarray]]  # documents × labels, for a stream over that, or else strings
    curve: np.ndarray = field(default_factory=lambda: np.zeros((0, 3)))  # epoch, training loss, validation loss


@dataclass(frozen=True, eq=False)
class Verdict:
    view: View
    split: Split
    classifier: Classifier
    accuracy: float
    macro_f1: float
    baselines: dict[str, Scores]  # by marked name
    notes: list[Message]

    @property
    def labels(self) -> list[str]:
        return self.split.labels

    @property
    def held_out(self) -> int:
        return int(self.split.is_held_out.sum())

    @property
    def training_share(self) -> float:
        """Of the labelled rows that are not held out."""
        return int(self.split.is_training.sum()) / self.split.available

    @property
    def predicted(self) -> np.ndarray:
        return self.classifier.predicted

    @property
    def curve(self) -> np.ndarray:
        return self.classifier.curve

    @property
    def colouring(self) -> RowGroups:
        return RowGroups(self.labels, self.predicted)

    @cached_property
    def confusion(self) -> np.ndarray:
        """Counts of held-out documents: a row for each true label, a column for each predicted one."""
        counts = np.zeros((len(self.labels),) * 2, np.int64)
        np.add.at(counts, _truth_and_answers(self.split, self.predicted), 1)
        return counts

    def documents_in(self, true: int, predicted: int) -> np.ndarray:
        """Those behind a cell of the confusion matrix."""
        truth, answers = _truth_and_answers(self.split, self.predicted)
        return np.flatnonzero(self.split.is_held_out)[(truth == true) & (answers == predicted)]

    def classify_text(self, text: str) -> Work[np.ndarray]:
        """The probability of each label."""
        if self.classifier.vocabulary is None:
            return (yield from self.classifier.probabilities([text]))[0]
        stream = yield from stream_of_text(text, self.view, self.classifier.vocabulary)
        if not len(stream.ids):
            raise UserError("The classifier knows none of the words in this text.")
        return (yield from self.classifier.probabilities(stream))[0]


def score(split: Split, predicted: np.ndarray) -> Scores:
    from sklearn.metrics import f1_score

    truth, answers = _truth_and_answers(split, predicted)
    return Scores(float(np.mean(truth == answers)), float(f1_score(truth, answers, average="macro", zero_division=0)))


def _truth_and_answers(split: Split, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every model answers for the same documents: where it knows no word, with the commonest label."""
    answers = predicted[split.is_held_out]
    return split.truth[split.is_held_out], np.where(answers < 0, split.majority, answers)
