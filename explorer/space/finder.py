"""Finds the words of a typed list in a model."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.space.model import Model
from explorer.space.query import Found, Query, UnknownWord, look_up

_ENTRY = re.compile(r'["“][^"“”\n]+["”]|[^\s,;:，、·|"“”]+')
_FEW = 12
_ARROWS = re.compile("→|[-=]>")
_SIGN_ALONE = re.compile("[-−–—+=/•*]+")


def as_list(words: Iterable[str]) -> str:
    """As a text that `Finder.words` reads back."""
    return ", ".join(word if _ENTRY.fullmatch(word) else f'"{word}"' for word in words)


def first_few(words: Sequence[str]) -> str:
    return ", ".join(word[:30] for word in words[:_FEW]) + " …" * (len(words) > _FEW)


@dataclass
class Listed:
    found: list[Found | None] = field(default_factory=list)  # in the order typed; None for a word that the model lacks
    unknown: list[str] = field(default_factory=list)

    @property
    def words(self) -> list[Found]:
        """Each once."""
        return list({each.label: each for each in self.found if each}.values())

    @property
    def lacking(self) -> list[str]:
        """Also those that are only built from subwords."""
        return [*self.unknown, *(each.label for each in self.words if each.from_subwords)]

    def known_to(self, model: Model) -> list[str]:
        return [model.vocabulary.words[row] for row in dict.fromkeys(row for each in self.words for row in each.rows)]


class Finder:
    """For models of one vocabulary. It remembers, as a Korean word can take a trip to the analyser."""

    def __init__(self) -> None:
        self._known: dict[str, Query | UserError] = {}

    def query(self, text: str, model: Model) -> Work[Query]:
        if text not in self._known:
            try:
                self._known[text] = yield from look_up(text, model)
            except UserError as problem:
                self._known[text] = problem.with_traceback(None)
        if isinstance(known := self._known[text], UserError):
            raise known
        return known

    def words(self, text: str, model: Model, most: int) -> Work[Listed]:
        """Spaces, commas, line breaks and arrows part the words. Quotes keep one with a space in it whole."""
        entries = _ENTRY.findall(_ARROWS.sub(" ", unicodedata.normalize("NFC", text)))
        entries = [entry for entry in entries if not _SIGN_ALONE.fullmatch(entry)]
        if len(entries) > most:
            raise UserError("This takes up to {limit:,} words, not {count:,}.", limit=most, count=len(entries))
        model.require_words()
        listed = Listed()
        for number, entry in enumerate(entries):
            yield Progress(Message("Looking up the words"), number / len(entries))
            try:
                listed.found += (yield from self.query(entry, model)).terms
            except UserError as problem:
                # 서울-없는말 is two words, and a pair must not shift the words after it.
                halves = isinstance(problem, UnknownWord) and "-" in entry and problem.word != entry.strip('"“”')
                listed.found += [None] * (1 + halves)
                listed.unknown.append(entry)
        return listed
