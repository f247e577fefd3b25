"""The one shape that every format is read into."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeAlias, TypeVar

from explorer.corpus.reading.options import ReadOptions

T = TypeVar("T")
Row: TypeAlias = list[str]
Batch: TypeAlias = dict[str, Sequence[str]]  # consecutive rows by column, cleaned and stripped

BATCH_ROWS = 1000
_FEWEST_ROWS = 25
_BATCH_CHARACTERS = 500_000
TEXT = "text"  # the column of plain text


@dataclass
class Table:
    sample: Batch  # the first rows, on which every guess is made
    rest: Iterator[Batch]
    options: ReadOptions  # with what was guessed about this file filled in
    plain: bool = False  # text with no columns of its own
    sheets: tuple[str, ...] = ()
    skipped: Counter[str] = field(default_factory=Counter)


def height(batch: Batch) -> int:
    return len(next(iter(batch.values()), ()))


def characters(cells: Iterable[str]) -> int:
    return sum(map(len, cells))


def batched(items: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    """BATCH_ROWS at a time, or fewer when they are long."""
    items = iter(items)
    while True:
        batch: list[T] = []
        total = 0
        while len(batch) < BATCH_ROWS and total < _BATCH_CHARACTERS and (more := list(islice(items, _FEWEST_ROWS))):
            batch += more
            total += sum(map(length, more))
        if not batch:
            return
        yield batch


def peek(items: Iterator[T], length: Callable[[T], int]) -> tuple[list[T], Iterator[T]]:
    """The first batch, and all the items still."""
    first = next(batched(items, length), [])
    return first, chain(first, items)


def name_key(name: str) -> str:
    """Names of columns and sheets match whatever their case and spacing."""
    return " ".join(name.casefold().split())


def unused_name(name: str, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    names = chain([name], (f"{name} {number}" for number in range(2, len(keys) + 2)))
    return next(name for name in names if name_key(name) not in keys)
