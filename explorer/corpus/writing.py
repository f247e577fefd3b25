"""Words back to text. Kiwi joins Korean morphemes, once each has the tag that fits its place."""

import unicodedata

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus import kiwi_tokenizer
from explorer.corpus.corpus import Analysis
from explorer.corpus.word_classes import USER_TAG, describe_all

_TOKENS_READ = 1_000_000  # for how often one tag follows another
_WRITING = Progress(Message("Joining the words"))
_ANY_NAME = "NNP"
# Kiwi's forms for the consonants that close the syllable before them, as in 하 + ㄴ다.
_AS_FINALS = {
    each: unicodedata.lookup(unicodedata.name(each).replace("LETTER", "JONGSEONG")) for each in "ㄴㄹㅁㅂㅅㅆㅇ"
}

Morpheme = tuple[str, str] | tuple[str, str, bool]  # its form, its tag, and whether a space comes before it


class Writer:
    """A vocabulary merges 이 the particle with 이 “this”, so Viterbi's method finds the likeliest tags again."""

    def __init__(self, analysis: Analysis) -> None:
        self._is_korean = analysis.is_korean
        if not self._is_korean:
            return
        self._forms, tags = analysis.forms.strings(), analysis.tags.strings()
        self._entries: dict[str, list[int]] = {}
        for entry, spelling in enumerate(describe_all(self._forms, tags)[0]):
            self._entries.setdefault(spelling, []).append(entry)
        names, self._tags = np.unique([*tags, _ANY_NAME], return_inverse=True)  # The last is for any other word.
        self._names = [_ANY_NAME if name == USER_TAG else name for name in names.tolist()]
        read, size = analysis.tokens[:_TOKENS_READ], len(names)
        pairs = np.bincount(self._tags[read[:-1]] * size + self._tags[read[1:]], minlength=size**2).reshape(size, size)
        self._follows = np.log((pairs + 0.01) / (pairs + 0.01).sum(axis=1, keepdims=True))
        uses = np.bincount(read, minlength=len(self._tags)) + 0.1
        self._spelled = np.log(uses / np.bincount(self._tags, uses)[self._tags])
        touches = analysis.starts[1 : len(read)] <= (analysis.starts[: len(read)] + analysis.lengths[: len(read)])[:-1]
        seen, which = np.unique(self._pairs(read), return_inverse=True)
        self._unspaced = seen[np.bincount(which, 2 * touches - 1) > 2]

    def texts(self, lines: list[list[str]]) -> Work[list[str]]:
        if not self._is_korean:
            return [" ".join(line) for line in lines]
        worker = kiwi_tokenizer.worker
        return (
            yield from worker.result(
                worker.submit(kiwi_tokenizer.join, [self._morphemes(line) for line in lines]), _WRITING
            )
        )

    def _morphemes(self, words: list[str]) -> list[Morpheme]:
        """Kiwi spaces them by rule, except for pairs that the corpus mostly writes as one."""
        entries = self._likeliest_entries(words)
        unspaced = [False, *np.isin(self._pairs(np.array(entries, int) % len(self._tags)), self._unspaced)]
        morphemes: list[Morpheme] = []
        for word, entry, is_unspaced in zip(words, entries, unspaced, strict=False):
            form, tag = word if entry < 0 else self._forms[entry], self._names[self._tags[entry]]
            if tag[0] in "EJZ":
                form = _AS_FINALS.get(form[0], form[0]) + form[1:]
            morphemes.append((form, tag, False) if is_unspaced else (form, tag))
        return morphemes

    def _likeliest_entries(self, words: list[str]) -> list[int]:
        paths: list[list[int]] = [[]]
        scores, before = np.zeros(1), self._tags[-1:]
        for entries in (self._entries.get(word, [-1]) for word in words):
            steps = scores[:, None] + self._follows[np.ix_(before, self._tags[entries])] * bool(paths[0])
            paths = [[*paths[source], entry] for source, entry in zip(steps.argmax(axis=0), entries, strict=True)]
            scores, before = steps.max(axis=0) + self._spelled[entries], self._tags[entries]
        return paths[scores.argmax()]

    def _pairs(self, entries: np.ndarray) -> np.ndarray:
        return entries[:-1].astype(np.int64) * len(self._tags) + entries[1:]
