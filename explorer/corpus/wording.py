"""An analysis as the words that a cleaning makes of it. A corpus and its queries both come this way."""

from collections.abc import Iterable
from itertools import chain, count

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Analysis
from explorer.corpus.joining import Joiner
from explorer.corpus.phrases import FUNCTION_WORDS, find_phrases
from explorer.corpus.stretches import Stretch, stretches
from explorer.corpus.terms import TermJoiner, term_key
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import ANY_WORD, CLASS_CODES, PARTS_OF_SPEECH, PHRASE, USER_WORD, describe_all

COUNTING = Progress(Message("Counting words"))
_ENTRIES_AT_ONCE = 50_000
_IN_TERMS = [CLASS_CODES[name] for name in (ANY_WORD, USER_WORD, PHRASE, "noun", "name", "foreign", "number")]


class Wording:
    """The text as entries, each with a spelling and a class, and kept or not."""

    def __init__(self, analysis: Analysis, cleaning: Cleaning) -> None:
        self.stretches: list[Stretch] = []
        self.spellings: list[str] = []
        self.classes = np.zeros(0, np.uint8)
        self.kept = np.zeros(0, bool)
        self._analysis, self._cleaning = analysis, cleaning
        self._stop_words = set(self._keys(cleaning.stop_words))
        self._synonyms = {key: group[0] for group in cleaning.synonyms for key in self._keys(group)}

    def read(self, documents: np.ndarray | None = None) -> Work[None]:
        """`documents` marks those to take."""
        forms, tags = self._analysis.forms.strings(), self._analysis.tags.strings()
        yield COUNTING
        joiner = Joiner(forms, tags) if self._analysis.is_korean and self._cleaning.joins_affixes else None
        for stretch in stretches(self._analysis, documents):
            yield COUNTING
            self.stretches.append(joiner.join(stretch) if joiner else stretch)
        for start in range(0, len(forms), _ENTRIES_AT_ONCE):
            yield COUNTING
            part = slice(start, start + _ENTRIES_AT_ONCE)
            self._add(*describe_all(forms[part], tags[part]))
        yield from self._join([*self._cleaning.stop_words, *chain(*self._cleaning.synonyms)], kept_only=False)
        self._apply_lists(0)

    def join_phrases(self, phrases: Iterable[str]) -> Work[None]:
        known = len(self.spellings)
        yield from self._join(list(phrases), kept_only=True)
        self._apply_lists(known)

    def find_phrases(self, least: int) -> Work[tuple[str, ...]]:
        """Pairs, and then pairs that extend those, up to four words. The text stays as it is."""
        original, phrases = self.stretches, dict[str, str]()
        for is_last in (False, True):
            words, rows = self.tally((yield from self.counts()) * self.kept)
            is_function_word = np.array([word.lower() in FUNCTION_WORDS for word in self.spellings], bool)
            rows[is_function_word | ~np.isin(self.classes, _IN_TERMS)] = -1
            seeds = self.classes == CLASS_CODES[PHRASE] if is_last else self.kept
            found = yield from find_phrases(self.stretches, rows, words, least, seeds)
            # Kiwi leaves 인공지능 whole in one sentence and splits it in another.
            whole = dict(zip(self._keys(reversed(words.words)), reversed(words.words), strict=True))
            phrases |= {key: whole.get(key, phrase) for key, phrase in zip(self._keys(found), found, strict=True)}
            if not is_last:
                yield from self.join_phrases(phrases.values())
        self.stretches = original
        return tuple(phrases.values())

    def counts(self) -> Work[np.ndarray]:
        counts = np.zeros(len(self.spellings), np.int64)
        for stretch in self.stretches:
            yield COUNTING
            counts += np.bincount(stretch.entries, minlength=len(counts))
        return counts

    def tally(self, counts: np.ndarray) -> tuple[Vocabulary, np.ndarray]:
        """Merge the entries that are spelled alike, under their commonest spelling. Also each entry's row, or -1."""
        entries = np.flatnonzero(counts)
        found = [self.spellings[entry] for entry in entries.tolist()]
        keys = map(str.lower, found) if self._analysis.is_korean else found
        groups = np.fromiter(map(dict[str, int]().setdefault, keys, count()), np.intp, len(found))
        totals = np.bincount(groups, counts[entries], len(found)).astype(np.int64)
        by_count = np.argsort(-counts[entries], kind="stable")
        commonest = by_count[np.sort(np.unique(groups[by_count], return_index=True)[1])]
        commonest = commonest[np.argsort(-totals[groups[commonest]], kind="stable")]
        row_of_group, rows = np.empty(len(found), np.int32), np.full(len(counts), -1, np.int32)
        row_of_group[groups[commonest]] = np.arange(len(commonest))
        rows[entries] = row_of_group[groups]
        return Vocabulary([found[at] for at in commonest.tolist()], totals[groups[commonest]]), rows

    def words_by_document(self) -> list[list[str]]:
        kept = [stretch.only(self.kept[stretch.entries]) for stretch in self.stretches]
        places = np.concatenate([stretch.starts for stretch in kept])
        entries = np.concatenate([stretch.entries for stretch in kept])
        documents = np.split(entries, places.searchsorted(self._analysis.document_starts))[1:]
        return [[self.spellings[entry] for entry in document.tolist()] for document in documents]

    def _keys(self, words: Iterable[str]) -> list[str]:
        is_korean = self._analysis.is_korean
        return [term_key(word, is_korean) for word in words]

    def _add(self, spellings: list[str], classes: np.ndarray) -> None:
        self.spellings += spellings
        self.classes = np.append(self.classes, classes)
        self.kept = np.append(self.kept, np.array([self._cleaning.keeps(name) for name in PARTS_OF_SPEECH])[classes])

    def _join(self, terms: list[str], kept_only: bool) -> Work[None]:
        if not terms:
            return
        eligible = np.isin(self.classes, _IN_TERMS) & (self.kept | (not kept_only))
        made = {key: entry for entry, key in enumerate(self._keys(terms), len(self.spellings))}
        joiner = TermJoiner(made, self._keys(self.spellings), eligible, self._analysis.is_korean)
        self._add(terms, np.full(len(terms), CLASS_CODES[PHRASE], np.uint8))
        joined = []
        for stretch in self.stretches:
            yield COUNTING
            joined.append(joiner.join(stretch))
        self.stretches = joined

    def _apply_lists(self, first: int) -> None:
        """To the entries from `first` on."""
        if not (self._stop_words or self._synonyms):
            return
        stands_for_stopped = {word for word in self._synonyms.values() if self._keys([word])[0] in self._stop_words}
        for entry, key in enumerate(self._keys(self.spellings[first:]), first):
            if key in self._stop_words:
                self.kept[entry] = False
            elif key in self._synonyms:
                self.spellings[entry] = self._synonyms[key]
                self.kept[entry] &= self._synonyms[key] not in stands_for_stopped
