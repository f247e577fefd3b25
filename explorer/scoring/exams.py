"""The three kinds of test that a model can sit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core.messages import Message
from explorer.corpus.corpus import Corpus
from explorer.space.model import Model


@dataclass(frozen=True, eq=False)
class _Written:
    name: str | Message
    texts: list[str]  # each distinct word or sentence
    questions: np.ndarray  # a row of places in `texts` for each

    def question(self, number: int) -> list[str]:
        return [self.texts[place] for place in self.questions[number]]


@dataclass(frozen=True, eq=False)
class Analogies(_Written):
    """a is to b as c is to d."""

    sections: list[str]
    section_of: np.ndarray  # each question

    kind = "analogy"

    @cached_property
    def facts(self) -> np.ndarray:
        """A number for each question's a : b, and one for its c : d. A test reuses each in many questions."""
        halves = np.sort(self.questions.reshape(-1, 2)) @ np.array([len(self.texts), 1])
        return np.unique(halves, return_inverse=True)[1].reshape(-1, 2)

    def suits(self, model: Model) -> bool:
        return model.has_words


@dataclass(frozen=True, eq=False)
class Pairs(_Written):
    """Words or sentences, with how alike people found them."""

    ratings: np.ndarray
    of_sentences: bool

    @property
    def kind(self) -> str:
        return "sentence-pairs" if self.of_sentences else "word-pairs"

    def suits(self, model: Model) -> bool:
        return model.has_words or (self.of_sentences and model.result.has_documents)


@dataclass(frozen=True)
class Labels:
    """The classifier test, at its defaults."""

    corpus: Corpus
    column: str

    @property
    def name(self) -> Message:
        return Message("Classifier: {column}", column=self.column)

    def suits(self, model: Model) -> bool:
        return model.corpus is self.corpus and model.has_vectors


Exam = Analogies | Pairs | Labels
