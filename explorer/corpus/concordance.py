"""The sentences in which a word occurs."""

import re
from typing import NamedTuple

import numpy as np

from explorer.corpus.view import View

_REACH = 110  # characters to each side, where the sentence is longer
SENTENCE_MARKS = ".!?。…"
_SENTENCE_END = re.compile(rf"\n|(?<=[{SENTENCE_MARKS}])\s")


class Sentence(NamedTuple):
    document: int
    before: str
    word: str  # as written there
    after: str


class Occurrences:
    """Every occurrence of a word: the first in each document, and then the rest. Sentences are cut on demand."""

    def __init__(self, view: View, row: int, positions: np.ndarray | None = None) -> None:
        """`positions` picks some of them, as places in the view's ids."""
        self.view = view
        self.word = view.vocabulary.words[row]
        positions = np.flatnonzero(view.ids == row) if positions is None else positions
        documents = view.document_bounds.searchsorted(positions, side="right") - 1
        is_first = np.diff(documents, prepend=-1) > 0
        self._order = np.argsort(~is_first, kind="stable")
        self.document_count = int(is_first.sum())
        self._positions, self._documents = positions[self._order], documents[self._order]
        self._decoded = (-1, "")

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, index: int) -> Sentence:
        return self._sentence(int(self._documents[index]), *self._span(self._positions[index]))

    def _span(self, position: int) -> tuple[int, int]:
        start = int(self.view.starts[position])
        return start, start + int(self.view.lengths[position])

    def _sentence(self, document: int, start: int, end: int) -> Sentence:
        corpus = self.view.corpus
        if self._decoded[0] != document:
            self._decoded = document, corpus.documents.texts[document]
        text, offset = self._decoded[1], int(corpus.analysis.document_starts[document])
        start, end = start - offset, end - offset

        *earlier, before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])
        after, *later = _SENTENCE_END.split(text[end : end + _REACH])
        if not earlier and start > _REACH:
            before = "…" + before.split(" ", 1)[-1]
        if not later and end + _REACH < len(text):
            after = after.rsplit(" ", 1)[0] + "…"
        return Sentence(document, before.lstrip(), text[start:end], after.rstrip())


class Meeting(NamedTuple):
    """A sentence in which `word` runs from one of two words to the other."""

    document: int
    before: str
    word: str
    after: str
    own: tuple[int, int]  # where in `word` the one starts and ends
    companion: tuple[int, int]


class Meetings(Occurrences):
    """Some occurrences of a word, each with a companion that stands near it."""

    def __init__(self, view: View, row: int, positions: np.ndarray, companions: np.ndarray) -> None:
        super().__init__(view, row, positions)
        self._companions = companions[self._order]

    def __getitem__(self, index: int) -> Meeting:  # type: ignore[override]
        spans = self._span(self._positions[index]), self._span(self._companions[index])
        start, end = min(first for first, _ in spans), max(last for _, last in spans)
        own, companion = ((first - start, last - start) for first, last in spans)
        return Meeting(*self._sentence(int(self._documents[index]), start, end), own, companion)
