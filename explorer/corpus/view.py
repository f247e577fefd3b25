"""A corpus as one cleaning leaves it: the vocabulary, and each kept word with its place."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.texts import Texts
from explorer.core.work import Progress, Work
from explorer.corpus.analysing import analyse, drain
from explorer.corpus.cleaning import Cleaning, automatic_min_count
from explorer.corpus.corpus import Analysis, Corpus
from explorer.corpus.joining import Words, joined_words
from explorer.corpus.lexicon import Lexicon, Numbering
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import describe


@dataclass(frozen=True, eq=False)
class View(WordStream):
    corpus: Corpus
    cleaning: Cleaning
    min_count: int  # the one in force, also when the cleaning's is automatic
    starts: np.ndarray  # uint32: the place of each of `ids`, as in Analysis
    lengths: np.ndarray  # uint8
    rare: Vocabulary  # the words below the minimum count
    dropped: Vocabulary  # the words that the cleaning removed

    @property
    def word_count(self) -> int:
        """The words that the cleaning keeps, however rare."""
        return len(self.ids) + int(self.rare.counts.sum())

    def require_words(self) -> None:
        """Explain why there is nothing to train on, if so."""
        if len(self.vocabulary):
            return
        if len(self.rare):
            raise UserError(
                "No word occurs {min_count:,} times or more; the commonest, “{word}”, occurs {count:,} "
                "{count:time/times}. Lower the minimum count or add more text.",
                min_count=self.min_count,
                word=self.rare.words[0],
                count=int(self.rare.counts[0]),
            )
        raise UserError("The text has no words to learn from, only signs or words that the cleaning removes.")


def make_view(corpus: Corpus, cleaning: Cleaning) -> Work[View]:
    working = Progress(Message("Counting words"))
    analysis = corpus.analysis
    lexicon = _lexicon_of(analysis)
    stretches: list[Words] = []
    counts = np.zeros(0, np.int64)
    for stretch in joined_words(analysis, lexicon, cleaning.joins_affixes):
        yield working
        stretches.append(stretch)
        counts = np.pad(counts, (0, len(lexicon) - len(counts))) + np.bincount(stretch.entries, minlength=len(lexicon))

    described = [describe(*entry) for entry in lexicon]
    kept = np.array([cleaning.keeps(word_class) for _, word_class in described], bool)
    spellings = [spelling for spelling, _ in described]
    yield working
    ignore_case = analysis.is_korean
    words, rows = _tally(spellings, counts * kept, ignore_case)
    dropped, _ = _tally(spellings, counts * ~kept, ignore_case)
    min_count = cleaning.min_count or automatic_min_count(int(words.counts.sum()))
    size = int(np.count_nonzero(words.counts >= min_count))
    rows[rows >= size] = -1

    ids, starts, lengths = [], [], []
    for stretch in stretches:
        yield working
        stretch_ids = rows[stretch.entries]
        known = np.flatnonzero(stretch_ids >= 0)
        ids.append(stretch_ids[known])
        starts.append(stretch.starts[known])
        lengths.append(stretch.lengths[known])
    places = drain(starts)
    return View(
        vocabulary=Vocabulary(words.words[:size], words.counts[:size]),
        ids=drain(ids),
        line_bounds=_carry_bounds(analysis.line_bounds, analysis, places),
        document_bounds=_carry_bounds(analysis.document_bounds, analysis, places),
        corpus=corpus,
        cleaning=cleaning,
        min_count=min_count,
        starts=places,
        lengths=drain(lengths),
        rare=Vocabulary(words.words[size:], words.counts[size:]),
        dropped=dropped,
    )


def words_of(text: str, view: View) -> Work[list[str]]:
    """A query or pasted text, through the same analysis and cleaning as the corpus."""
    analysis = yield from analyse(Texts.of([text]), view.corpus.analysis.settings)
    lexicon = _lexicon_of(analysis)
    stretches = list(joined_words(analysis, lexicon, view.cleaning.joins_affixes))
    described = [describe(*entry) for entry in lexicon]
    found = (described[entry] for stretch in stretches for entry in stretch.entries.tolist())
    return [spelling for spelling, word_class in found if view.cleaning.keeps(word_class)]


def _lexicon_of(analysis: Analysis) -> Lexicon:
    return Lexicon((entry, number) for number, entry in enumerate(zip(analysis.forms, analysis.tags, strict=True)))


def _tally(spellings: list[str], counts: np.ndarray, ignore_case: bool) -> tuple[Vocabulary, np.ndarray]:
    """Merge the entries that are spelled alike, under their commonest spelling. Also gives each entry's row, or -1."""
    entries = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    numbering = Numbering[str]()
    found = [spellings[entry] for entry in entries.tolist()]
    groups = np.array([numbering[word.lower() if ignore_case else word] for word in found], np.intp)
    totals = np.bincount(groups, counts[entries]).astype(np.int64)
    order = np.argsort(-totals, kind="stable")
    _, firsts = np.unique(groups, return_index=True)
    rows = np.full(len(spellings), -1, np.int32)
    rows[entries] = np.argsort(order)[groups]
    return Vocabulary([found[first] for first in firsts[order].tolist()], totals[order]), rows


def _carry_bounds(bounds: np.ndarray, analysis: Analysis, places: np.ndarray) -> np.ndarray:
    """Bounds among all the tokens, as bounds among the kept words at these places."""
    carried = np.full(len(bounds), len(places))
    inside = bounds < len(analysis.starts)
    carried[inside] = places.searchsorted(analysis.starts[bounds[inside]])
    return carried
