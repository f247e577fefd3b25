"""A corpus as one cleaning leaves it: the vocabulary, and each kept word with its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.pile import Pile
from explorer.core.texts import Texts
from explorer.core.work import Work
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning, automatic_min_count
from explorer.corpus.corpus import Analysis, AnalysisSettings, Corpus
from explorer.corpus.filters import included_rows
from explorer.corpus.phrases import least_uses
from explorer.corpus.stream import WordStream
from explorer.corpus.terms import term_key
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import PARTS_OF_SPEECH
from explorer.corpus.wording import COUNTING, Wording

_CLASS_NAMES = list(PARTS_OF_SPEECH)


@dataclass(frozen=True, eq=False)
class View(WordStream):
    """Documents keep their numbers: one that a filter leaves out has no words."""

    corpus: Corpus
    cleaning: Cleaning
    min_count: int  # the one in force, also when the cleaning's is automatic
    starts: np.ndarray  # uint32: the place of each of `ids`, as in Analysis
    lengths: np.ndarray  # uint8
    rare: Vocabulary  # the words below the minimum count
    dropped: Vocabulary  # the words that the cleaning removed
    classes: np.ndarray  # uint8: each word's commonest part of speech, as its place in PARTS_OF_SPEECH
    phrases: tuple[str, ...]  # those that were found and joined
    included: np.ndarray  # bool: for each document, whether the filters keep it

    @property
    def word_count(self) -> int:
        """The words that the cleaning keeps, however rare."""
        return len(self.ids) + int(self.rare.counts.sum())

    @property
    def document_count(self) -> int:
        return int(np.count_nonzero(self.included))

    def part_of_speech(self, row: int) -> str:
        """A key of PARTS_OF_SPEECH."""
        return _CLASS_NAMES[self.classes[row]]

    def unused_entries(self) -> list[str]:
        """The stop words and groups of synonyms that match no word of the text."""
        if not (self.cleaning.stop_words or self.cleaning.synonyms):
            return []
        present = self._keys(chain(self.vocabulary.words, self.rare.words, self.dropped.words))
        groups = [*((word,) for word in self.cleaning.stop_words), *self.cleaning.synonyms]
        return [group[0] for group in groups if present.isdisjoint(self._keys(group))]

    def why_dropped(self, word: str) -> Message | None:
        """For a word that is neither in the vocabulary nor rare. None if the text simply lacks it."""
        names = [word, *(group[0] for group in self.cleaning.synonyms if self._keys([word]) <= self._keys(group))]
        if self._keys(names) & self._keys(self.cleaning.stop_words):
            return Message("“{word}” is a stop word, so it was dropped before training.", word=word)
        if self.dropped.find(word) is not None:
            return Message(
                "“{word}” is in the text, but was dropped before training for its part of speech.", word=word
            )
        return None

    def require_words(self) -> None:
        """Explain why there is nothing to train on, if so."""
        if len(self.vocabulary):
            return
        if not self.document_count:
            raise UserError("The filters leave no rows. Widen or remove them.")
        if len(self.rare):
            raise UserError(
                "No word occurs {min_count:,} times or more; the commonest, “{word}”, occurs {count:,} "
                "{count:time/times}. Lower the minimum count or add more text.",
                min_count=self.min_count,
                word=self.rare.words[0],
                count=int(self.rare.counts[0]),
            )
        raise UserError("The text has no words to learn from, only signs or words that the cleaning removes.")

    def _keys(self, words: Iterable[str]) -> set[str]:
        is_korean = self.corpus.analysis.is_korean
        return {term_key(word, is_korean) for word in words}


def make_view(corpus: Corpus, cleaning: Cleaning) -> Work[View]:
    analysis = corpus.analysis
    included = yield from included_rows(corpus.documents, cleaning.filters)
    wording = Wording(analysis, cleaning)
    yield from wording.read(included if cleaning.filters else None)
    counts = yield from wording.counts()
    word_count = int(counts @ wording.kept)
    min_count = cleaning.min_count or automatic_min_count(word_count)
    phrases: tuple[str, ...] = ()
    if cleaning.phrases:
        phrases = yield from wording.find_phrases(max(min_count, least_uses(word_count)))
        yield from wording.join_phrases(phrases)
        counts = yield from wording.counts()
    words, rows = wording.tally(counts * wording.kept)
    yield COUNTING
    dropped, _ = wording.tally(counts * ~wording.kept)
    size = int(np.count_nonzero(words.counts >= min_count))
    rows[rows >= size] = -1

    total = int(words.counts[:size].sum())
    ids, starts, lengths = Pile(np.int32, total), Pile(np.uint32, total), Pile(np.uint8, total)
    for stretch in wording.stretches:
        yield COUNTING
        stretch = stretch._replace(entries=rows.take(stretch.entries))
        stretch = stretch.only(stretch.entries >= 0)
        ids.add(stretch.entries)
        starts.add(stretch.starts)
        lengths.add(stretch.lengths)
    places = starts.whole()
    uses = np.zeros((size, len(PARTS_OF_SPEECH)), np.int64)
    np.add.at(uses, (rows[rows >= 0], wording.classes[rows >= 0]), counts[rows >= 0])
    return View(
        vocabulary=Vocabulary(words.words[:size], words.counts[:size]),
        ids=ids.whole(),
        line_bounds=_carry_bounds(analysis.line_bounds, analysis, places),
        document_bounds=_carry_bounds(analysis.document_bounds, analysis, places),
        corpus=corpus,
        cleaning=cleaning,
        min_count=min_count,
        starts=places,
        lengths=lengths.whole(),
        rare=Vocabulary(words.words[size:], words.counts[size:]),
        dropped=dropped,
        classes=uses.argmax(axis=1).astype(np.uint8),
        phrases=phrases,
        included=included,
    )


def words_of(text: str, view: View) -> Work[list[str]]:
    """A query or pasted text, through the same analysis and cleaning as the corpus."""
    return (yield from tokens_of([text], view.corpus.analysis.settings, view.cleaning, view.phrases))[0]


def tokens_of(
    texts: Iterable[str], settings: AnalysisSettings, cleaning: Cleaning | None = None, phrases: tuple[str, ...] = ()
) -> Work[list[list[str]]]:
    """The words of each of a few texts. The minimum count, and finding phrases, need the whole corpus."""
    wording = Wording((yield from analyse(Texts.of(texts), settings)), cleaning or Cleaning())
    yield from wording.read()
    yield from wording.join_phrases(phrases)
    return wording.words_by_document()


def _carry_bounds(bounds: np.ndarray, analysis: Analysis, places: np.ndarray) -> np.ndarray:
    """Bounds among all the tokens, as bounds among the kept words at these places."""
    carried = np.full(len(bounds), len(places))
    inside = bounds < len(analysis.starts)
    carried[inside] = places.searchsorted(analysis.starts[bounds[inside]])
    return carried
