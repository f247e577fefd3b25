"""The rows that were read, with what was found out about each, as a table to save."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from explorer.corpus.column_groups import RowGroups
from explorer.corpus.corpus import Corpus
from explorer.corpus.documents import Documents
from explorer.storage.tables import Row

# Only what a spreadsheet would show unchanged: not 007, 1.50 or an identifier of 16 digits.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|(?=.{3,12}$)-?(?:0(?!\.0000)|[1-9][0-9]*)\.[0-9]*[1-9]")


@dataclass(frozen=True, eq=False)
class Rows:
    """Made one at a time as they are written."""

    documents: Documents
    extra: tuple[RowGroups, ...]
    numbers: np.ndarray

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Row]:
        for number in self.numbers.tolist():
            yield [
                self.documents.texts[number],
                *(_as_read(cells[number]) for cells in self.documents.columns.values()),
                *(each.names[each.members[number]] if each.members[number] >= 0 else None for each in self.extra),
            ]


def labelled_rows(
    corpus: Corpus, extra: Mapping[str, RowGroups], only: np.ndarray | None = None
) -> tuple[list[str], Rows]:
    """The text, the other columns and the extra ones, for every document or only for those with these numbers."""
    documents = corpus.documents
    header = list(documents.columns)
    header.insert(0, _unused(" + ".join(documents.text_columns) or "text", header))
    for name in extra:
        header.append(_unused(name, header))
    numbers = np.arange(len(documents)) if only is None else np.asarray(only)
    return header, Rows(documents, tuple(extra.values()), numbers)


def _unused(name: str, header: list[str]) -> str:
    taken = {each.lower() for each in header}
    options = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(option for option in options if option.lower() not in taken)


def _as_read(cell: str) -> object:
    """A rating stays a number that can be averaged."""
    if _PLAIN_NUMBER.fullmatch(cell):
        return float(cell) if "." in cell else int(cell)
    return cell or None
