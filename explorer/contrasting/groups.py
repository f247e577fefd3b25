"""The groups of rows that a column offers for comparing."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.column_groups import group_rows
from explorer.corpus.documents import Documents
from explorer.corpus.filters import RowFilter, measured, read_column, written

_MOST = 40


class Group(NamedTuple):
    rows: RowFilter
    size: int


def groups_of(documents: Documents, name: str) -> Work[list[Group]]:
    """Periods of dates, the halves of many numbers, and otherwise the commonest values."""
    column = yield from read_column(documents, name)
    try:
        kind, numbers = yield from measured(column)
    except UserError:
        kind, numbers = "text", np.zeros(0)
    if kind != "text":
        cells = numbers[column.codes]
        distinct, sizes = np.unique(cells[~np.isnan(cells)], return_counts=True)
        if kind == "date":
            return _periods(name, distinct, sizes)
        if len(distinct) > _MOST:
            return _halves(name, distinct, sizes)
    # These put together the spellings of one value.
    found = yield from group_rows(documents, name)
    of_value = np.empty(len(column.values), int)
    of_value[column.codes] = found.members
    groups = []
    for number in range(min(len(found.names), _MOST)):
        spellings = tuple(column.values[code] for code in np.flatnonzero(of_value == number))
        groups.append(Group(RowFilter(name, spellings), int(np.count_nonzero(found.members == number))))
    return groups


def _periods(name: str, days: np.ndarray, sizes: np.ndarray) -> list[Group]:
    """Years, or the months of a single year, or the days of a single month."""
    for length in (len("2024"), len("2024-03"), len("2024-03-01")):
        periods: Counter[str] = Counter()
        for day, size in zip(days.tolist(), sizes.tolist(), strict=True):
            periods[date.fromordinal(int(day)).isoformat()[:length]] += size
        if len(periods) > 1:
            break
    return [Group(RowFilter(name, low=period, high=period), size) for period, size in periods.items()]


def _halves(name: str, numbers: np.ndarray, sizes: np.ndarray) -> list[Group]:
    cut = int(np.abs(np.cumsum(sizes)[:-1] - sizes.sum() / 2).argmin()) + 1
    groups = []
    for half in (slice(cut), slice(cut, None)):
        low, high = (written(float(end), "number") for end in numbers[half][[0, -1]])
        groups.append(Group(RowFilter(name, low=low, high=high), int(sizes[half].sum())))
    return groups


def narrowed(cleaning: Cleaning, rows: RowFilter) -> Cleaning:
    """The group takes the place of any filter on its own column."""
    return replace(cleaning, filters=(*(each for each in cleaning.filters if each.column != rows.column), rows))
