"""What a lesson is, and how it reads the little text that it is given."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings, declarations
from explorer.core.texts import bounds_of
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.sparse import SparseRows

MOST_CHARACTERS = 20_000  # read of a text; far more than any picture holds
_LONGEST_QUOTED = 16

Pick = tuple[int, ...]  # a cell, a word or a piece of the picture


class Room(NamedTuple):
    """The most text that a lesson's picture can show legibly."""

    lines: int
    line_words: int
    different_words: int


@dataclass(frozen=True, eq=False)
class Text:
    """A document a line, split on spaces. Words are numbered as they first appear, so that tables read like it."""

    stream: WordStream
    note: Message | None  # on what had no room

    @property
    def words(self) -> list[str]:
        return self.stream.vocabulary.words

    @property
    def lines(self) -> list[list[int]]:
        return [self.stream.ids[first:end].tolist() for first, end in pairwise(self.stream.line_bounds)]

    def spell(self, ids: Sequence[int] | np.ndarray) -> list[str]:
        return [self.words[word] for word in ids]

    def place(self, token: int) -> tuple[int, int]:
        """Its line, and how far along that it stands."""
        line = int(self.stream.line_bounds.searchsorted(token, "right")) - 1
        return line, token - int(self.stream.line_bounds[line])

    def require_pairs(self) -> None:
        if np.diff(self.stream.line_bounds).max() < 2:
            raise UserError("A word needs neighbours here. Type two or more words on one line.")


def read(typed: str, room: Room) -> Text:
    """As much of the start of each line as there is room for."""
    lines = [line.split() for line in unicodedata.normalize("NFC", typed[:MOST_CHARACTERS]).splitlines()]
    index: dict[str, int] = {}
    rows: list[list[int]] = []
    note = None
    for number, line in enumerate(filter(None, lines)):
        if number == room.lines:
            note = note or _left_out(Message("{count} lines", count=room.lines), line)
            break
        row = []
        for word in line[: room.line_words]:
            if word not in index and len(index) == room.different_words:
                break
            row.append(index.setdefault(word, len(index)))
        if len(row) == room.line_words < len(line):
            note = note or _left_out(Message("{count} words a line", count=room.line_words), line[len(row) :])
        elif len(row) < len(line):
            note = note or _left_out(Message("{count} different words", count=room.different_words), line[len(row) :])
        rows += [row] if row else []
    if not rows:
        raise UserError("Type a few words on the left, or choose an example.")
    ids, bounds = np.concatenate(rows).astype(np.int32), bounds_of([len(row) for row in rows])
    stream = WordStream(Vocabulary(list(index), np.bincount(ids)), ids, bounds, bounds)
    if rest := typed[MOST_CHARACTERS:].split(maxsplit=1):
        note = note or _left_out(Message("{count:,} characters", count=MOST_CHARACTERS), rest)
    return Text(stream, note)


def _left_out(limit: Message, words: list[str]) -> Message:
    return Message(
        "This picture has room for {limit}. What does not fit is left out, starting at “{word}”.",
        limit=limit,
        word=words[0][:_LONGEST_QUOTED],
    )


def dense(matrix: SparseRows) -> np.ndarray:
    return matrix.as_scipy().toarray()


@dataclass(frozen=True, eq=False)
class Worked:
    """A lesson's numbers. Those that unfold in time hold every moment, so that stepping computes nothing."""

    text: Text
    settings: Any

    @property
    def moments(self) -> int:
        return 1

    def played_after(self, moment: int) -> int:
        return moment + 1


class Example(NamedTuple):
    title: str
    text: str
    settings: Settings
    picked: Pick = ()
    moment: int = 0


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str
    tab: str
    title: str
    prose: Mapping[str, str]  # by the value of the first setting, or under "" for all of them
    examples: tuple[Example, ...]
    room: Room
    work: Callable[[Text, Any], Work[Worked]]
    milliseconds: int = 900  # of each picture while it plays
    can_shuffle: bool = False

    def work_out(self, typed: str, settings: Settings) -> Work[Worked]:
        return (yield from self.work(read(typed, self.room), settings))

    def moved_to(self, typed: str, settings: Settings) -> Settings:
        """An example's sentences to try are dropped once the text has none of their words."""
        words = set(typed[:MOST_CHARACTERS].split())
        stale = {
            each.name: ""
            for each in declarations(type(settings))
            for example in self.examples
            if each.default == "" and (value := getattr(settings, each.name)) == getattr(example.settings, each.name)
            if words.isdisjoint(value.split())
        }
        return replace(settings, **stale)

    def explain(self, settings: Settings) -> str:
        return self.prose.get("") or self.prose[next(iter(vars(settings).values()))]
