"""The rows that were read, with what was found out about each, as a table to save."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from explorer.corpus.column_groups import RowGroups
from explorer.corpus.corpus import Corpus
from explorer.corpus.documents import Documents, SkippedRows
from explorer.storage.tables import Row

# Only what a spreadsheet would show unchanged: not 007, 1.50 or an identifier of 16 digits.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|(?=.{3,12}$)-?(?:0(?!\.0000)|[1-9][0-9]*)\.[0-9]*[1-9]")


@dataclass(frozen=True, eq=False)
class Rows:
    """Made one at a time as they are written."""

    documents: Documents
    extra: tuple[RowGroups, ...]

    def __len__(self) -> int:
        return len(self.documents) + len(self._skipped_before)

    def __iter__(self) -> Iterator[Row]:
        documents, skipped = self.documents, self.documents.skipped_rows
        for place in np.argsort(np.append(self._skipped_before, range(len(documents))), kind="stable").tolist():
            if (number := place - len(self._skipped_before)) >= 0:
                found = (each.names[each.members[number]] if each.members[number] >= 0 else None for each in self.extra)
                yield [*self._cells(documents, number), *found]
            elif skipped:
                yield [*self._cells(skipped, place), *[None] * len(self.extra)]

    @cached_property
    def _skipped_before(self) -> np.ndarray:
        """Without those past the end of a partial corpus."""
        before = self.documents.skipped_rows.before if self.documents.skipped_rows else np.zeros(0, np.int64)
        return before[before <= len(self.documents)]

    def _cells(self, rows: Documents | SkippedRows, number: int) -> list[object]:
        cells = [_as_read(values[number]) for values in rows.columns.values()]
        cells.insert(self.documents.text_place, rows.texts[number] or None)
        return cells


def labelled_rows(corpus: Corpus, extra: Mapping[str, RowGroups]) -> tuple[list[str], Rows]:
    """The table as it was read, row for row, with the extra columns on its right."""
    documents = corpus.documents
    header = list(documents.columns)
    header.insert(documents.text_place, _unused(" + ".join(documents.text_columns) or "text", header))
    for name in extra:
        header.append(_unused(name, header))
    return header, Rows(documents, tuple(extra.values()))


def _unused(name: str, header: list[str]) -> str:
    taken = {each.lower() for each in header}
    options = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(option for option in options if option.lower() not in taken)


def _as_read(cell: str) -> object:
    """A rating stays a number that can be averaged."""
    if _PLAIN_NUMBER.fullmatch(cell):
        return float(cell) if "." in cell else int(cell)
    return cell or None
