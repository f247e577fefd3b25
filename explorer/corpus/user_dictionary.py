"""Changing a corpus's user dictionary, without analysing all of it again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.core.texts import Texts, bounds_of
from explorer.core.work import Progress, Work
from explorer.corpus.analysing import analyse
from explorer.corpus.corpus import Analysis, Corpus
from explorer.corpus.lexicon import Lexicon, code_points
from explorer.corpus.stretches import ranges
from explorer.corpus.user_words import UserWords
from explorer.corpus.word_lists import tidy

_AT_ONCE = 1_000_000


class _Line(NamedTuple):
    number: int
    place: int
    text: str


def with_user_words(corpus: Corpus, words: Iterable[str]) -> Work[Corpus]:
    """With these as its whole dictionary. Only the lines that mention an added or removed word are analysed."""
    old = corpus.analysis
    settings = replace(old.settings, user_words=tuple(dict.fromkeys(filter(None, map(tidy, words)))))
    if settings == old.settings:
        return corpus
    changed = UserWords(tuple(set(settings.user_words) ^ set(old.settings.user_words)), old.is_korean)
    lines = yield from _lines_mentioning(corpus.documents.texts, changed)
    if not lines:
        return replace(corpus, analysis=replace(old, settings=settings))
    fresh = yield from analyse(Texts.of(line.text for line in lines), settings)
    return replace(corpus, analysis=(yield from _spliced(old, fresh, lines)))


def _lines_mentioning(texts: Texts, words: UserWords) -> Work[list[_Line]]:
    lines, done, place, number = [], 0, 0, 0
    for part in texts.parts(_AT_ONCE):
        yield Progress(Message("Applying the user dictionary"), done / len(texts))
        text = part.as_lines()
        bounds = np.append(0, np.flatnonzero(code_points(text) == ord("\n")) + 1)
        mentioning = bounds.searchsorted([mention.start for mention in words.mentions(text)], side="right") - 1
        for line in np.unique(mentioning).tolist():
            lines.append(_Line(number + line, place + bounds[line], text[bounds[line] : bounds[line + 1] - 1]))
        done, place, number = done + len(part), place + len(text), number + len(bounds) - 1
    return lines


def _spliced(old: Analysis, fresh: Analysis, lines: list[_Line]) -> Work[Analysis]:
    """`fresh` has a document for each of the lines."""
    working = Progress(Message("Applying the user dictionary"), 1.0)
    numbers, fresh_sizes = np.array([line.number for line in lines]), np.diff(fresh.document_bounds)
    sizes = np.diff(old.line_bounds)
    is_fresh = np.zeros(len(sizes), bool)
    is_fresh[numbers] = True
    stays = ~np.repeat(is_fresh, sizes)
    sizes[numbers] = fresh_sizes
    line_bounds, was_there = bounds_of(sizes), ~np.repeat(is_fresh, sizes)
    filled = ranges(line_bounds[numbers], line_bounds[numbers + 1])

    def splice(before: np.ndarray, after: np.ndarray) -> Work[np.ndarray]:
        yield working
        whole = np.empty(len(was_there), before.dtype)
        whole[was_there], whole[filled] = before[stays], after
        return whole

    lexicon = old.lexicon()
    renumbered = np.array([lexicon[entry] for entry in fresh.lexicon()], np.int32)
    shifts = np.array([line.place for line in lines]) - fresh.document_starts
    starts = yield from splice(old.starts, fresh.starts + np.repeat(shifts, fresh_sizes))
    lengths = yield from splice(old.lengths, fresh.lengths)
    tokens = yield from splice(old.tokens, renumbered[fresh.tokens])
    used = yield from _renumber_by_first_use(tokens, lexicon, working)
    return replace(
        old,
        settings=fresh.settings,
        forms=Texts.of(form for form, _ in used),
        tags=Texts.of(tag for _, tag in used),
        tokens=tokens,
        starts=starts,
        lengths=lengths,
        line_bounds=line_bounds,
        document_bounds=np.append(starts.searchsorted(old.document_starts.astype(np.uint32)), len(starts)),
    )


def _renumber_by_first_use(tokens: np.ndarray, lexicon: Lexicon, working: Progress) -> Work[list[tuple[str, str]]]:
    """So that the order of the vocabulary, and with it training, does not depend on the history of the dictionary."""
    first_use = np.full(len(lexicon), len(tokens))
    for start in range(0, len(tokens), _AT_ONCE):
        yield working
        part = tokens[start : start + _AT_ONCE]
        np.minimum.at(first_use, part, np.arange(start, start + len(part)))
    order = np.argsort(first_use)
    tokens[:] = np.argsort(order).astype(np.int32)[tokens]
    entries = list(lexicon)
    return [entries[entry] for entry in order[: np.count_nonzero(first_use < len(tokens))].tolist()]
