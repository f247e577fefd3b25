"""What language models share: the text as lines with marks, the part kept from training, and its perplexity."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from explorer.core.messages import Message
from explorer.core.settings import setting
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View, make_view
from explorer.models.result import PREPARING, HeldOut

# A symbol is one of these marks, or a row of the vocabulary plus MARKS.
EDGE = 0  # of a line: its start as context, and its end as what comes next
UNKNOWN = 1  # any word that the vocabulary lacks
MARKS = 2

AT_ONCE = 400_000  # symbols
TESTING = Progress(Message("Testing on held-out text"))
_LONGEST_PIECE = 200  # symbols that are held out together
_LEAST_WORDS_TO_HOLD_OUT = 2000
_USUAL_SHARE = 0.1
_ENOUGH_HELD_OUT = 30_000  # words
_TESTED_AT_ONCE = 2000


class LanguageModel(Protocol):
    """It sees `width` symbols back. A context has the nearest first, and is filled up with EDGE."""

    @property
    def width(self) -> int: ...

    def chances(self, contexts: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        """Of each symbol after its own context."""

    def next_chances(self, context: np.ndarray) -> np.ndarray:
        """Of every symbol after this context. They sum to 1."""

    def reach(self, context: np.ndarray) -> int:
        """How many symbols of this context it has anything to say about."""


def hold_out_setting() -> Any:
    return setting(
        None,
        label="Held-out share",
        help="The share of the lines that is kept from training, to measure perplexity on text that is new.",
        low=0,
        high=0.5,
    )


def dropout_setting() -> Any:
    return setting(
        None,
        label="Dropout",
        help="The share of the network that is switched off at each step, so that it cannot learn the text by heart.",
        low=0,
        high=0.9,
    )


def automatic_hold_out(words: int) -> float:
    """A small text cannot spare any."""
    return 0.0 if words < _LEAST_WORDS_TO_HOLD_OUT else float(f"{min(_USUAL_SHARE, _ENOUGH_HELD_OUT / words):.2g}")


def contexts_at(symbols: np.ndarray, places: np.ndarray, width: int) -> np.ndarray:
    """The symbols start with EDGE."""
    contexts, cursors = np.empty((len(places), width), symbols.dtype), places - 1
    for back in range(width):
        contexts[:, back] = symbols[cursors]
        cursors = cursors - (contexts[:, back] != EDGE)
    return contexts


def line_contexts(line: Sequence[int], width: int) -> np.ndarray:
    """Of each symbol of a line, and last of whatever follows it."""
    return contexts_at(np.array([EDGE, *line]), np.arange(1, len(line) + 2), width)


@dataclass(frozen=True, eq=False)
class Lines:
    symbols: np.ndarray  # int32: EDGE, and then each line followed by EDGE
    is_learned: np.ndarray  # bool, for each of them: false for the first, and for those held out
    size: int  # how many different symbols there can be

    @cached_property
    def held_out(self) -> np.ndarray:
        """Places among the symbols."""
        return np.flatnonzero(~self.is_learned)[1:]

    @cached_property
    def counts(self) -> np.ndarray:
        """Of each symbol, in the part that is learned."""
        counts = np.zeros(self.size, np.int64)
        for part in (slice(at, at + AT_ONCE) for at in range(0, len(self.symbols), AT_ONCE)):
            counts += np.bincount(self.symbols[part][self.is_learned[part]], minlength=self.size)
        return counts

    @cached_property
    def unigram(self) -> np.ndarray:
        """Each symbol's chance whatever its context. Adding one to each count leaves none impossible."""
        return (self.counts + 1) / (self.counts.sum() + self.size)

    def unigram_loss(self, places: np.ndarray) -> float:
        return -float(np.log(self.unigram[self.symbols[places]]).mean())

    def verdict(self, chances: np.ndarray, places: np.ndarray | None = None) -> HeldOut:
        """From a model's chances of the held-out symbols, or of those at these places."""
        possible = chances[chances > 0]
        unigram_loss = self.unigram_loss(self.held_out if places is None else places)
        loss = -float(np.log(possible, dtype=np.float64).mean()) if len(possible) else 0.0
        return HeldOut(len(chances), len(chances) - len(possible), loss, unigram_loss)

    def chances(self, model: LanguageModel, places: np.ndarray) -> np.ndarray:
        return model.chances(contexts_at(self.symbols, places, model.width), self.symbols[places])

    def test(self, chances: Callable[[np.ndarray], np.ndarray], at_once: int = _TESTED_AT_ONCE) -> Work[HeldOut | None]:
        """`chances` takes places."""
        found = []
        for first in range(0, len(self.held_out), at_once):
            yield replace(TESTING, fraction=first / len(self.held_out))
            found.append(chances(self.held_out[first : first + at_once]))
        return self.verdict(np.concatenate(found)) if found else None


def lines_of(stream: WordStream, hold_out: float) -> Work[Lines]:
    """Words below the minimum count come back as UNKNOWN, or the words around them would pass for neighbours."""
    whole, size = stream, len(stream.vocabulary) + MARKS
    symbol_of_row = np.arange(MARKS, size, dtype=np.int32)
    if isinstance(stream, View) and len(stream.rare):
        whole = yield from make_view(stream.corpus, replace(stream.cleaning, min_count=1))
        row_of = stream.vocabulary.index.get
        symbol_of_row = np.array([row_of(word, UNKNOWN - MARKS) + MARKS for word in whole.vocabulary.words], np.int32)
    yield PREPARING
    bounds = whole.line_bounds[np.diff(whole.line_bounds, prepend=-1) > 0]
    edges = bounds + np.arange(len(bounds))
    symbols, is_word = np.full(edges[-1] + 1, EDGE, np.int32), np.ones(edges[-1] + 1, bool)
    is_word[edges], done = False, 0
    for at in range(0, len(symbols), AT_ONCE):
        yield PREPARING
        words = is_word[at : at + AT_ONCE]
        first, done = done, done + int(np.count_nonzero(words))
        symbols[at : at + AT_ONCE][words] = symbol_of_row[whole.ids[first:done]]
    return Lines(symbols, _learned(edges, hold_out), size)


def _learned(edges: np.ndarray, hold_out: float) -> np.ndarray:
    """Whole lines, or pieces of long ones. They are the same for every model, so that perplexities compare."""
    long = np.flatnonzero(np.diff(edges) > _LONGEST_PIECE)
    within = (np.arange(edges[at], edges[at + 1], _LONGEST_PIECE)[1:] for at in long)
    cuts = np.sort(np.concatenate([edges, *within]))
    pieces = len(cuts) - 1
    is_learned = np.ones(pieces, bool)
    is_learned[np.random.default_rng(0).choice(pieces, min(math.ceil(hold_out * pieces), pieces - 1), False)] = False
    return np.repeat(np.append(False, is_learned), np.append(1, np.diff(cuts)))
