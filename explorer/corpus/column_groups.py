"""Rows sorted into named groups by one of their columns."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import numpy as np

from explorer.core.messages import Message, UserError, tr
from explorer.core.work import Progress, Work
from explorer.corpus.documents import Documents
from explorer.corpus.filters import Column, Kind, measured, read_column, written
from explorer.corpus.lexicon import Numbering
from explorer.corpus.word_lists import tidy

_VALUES_AT_ONCE = 5000
_PERIODS: tuple[Callable[[date], str], ...] = (
    date.isoformat,
    lambda day: f"{day.year}-{day.month:02}",
    lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    lambda day: str(day.year),
)


@dataclass(frozen=True, eq=False)
class RowGroups:
    names: list[str]
    members: np.ndarray  # int32: the group of each row, or -1 for none
    is_ordered: bool = False  # as numbers and dates are


def group_rows(documents: Documents, name: str, most: int | None = None) -> Work[RowGroups]:
    """Numbers and dates in order, and text commonest first. Letter case and spacing make no new group.

    Where there are more than `most` values, numbers and dates are binned, and the rarer texts are put together.
    """
    column = yield from read_column(documents, name)
    try:
        kind, numbers = yield from measured(column)
    except UserError:
        kind, numbers = "text", np.full(len(column.values), np.nan)
    if most is not None and len(np.unique(numbers[~np.isnan(numbers)])) > most:
        return _binned(numbers[column.codes], kind, most)
    groups = yield from _by_value(column, numbers, kind)
    if most is None or len(groups.names) <= most:
        return groups
    return RowGroups([*groups.names[: most - 1], tr("All others")], np.minimum(groups.members, most - 1))


def _by_value(column: Column, numbers: np.ndarray, kind: Kind) -> Work[RowGroups]:
    """Each group goes by its commonest spelling."""
    counts, numbering = np.bincount(column.codes), Numbering[float | str]()
    of_value = np.full(len(counts), -1)
    spellings: list[int] = []
    for done, code in enumerate(np.argsort(-counts, kind="stable").tolist()):
        if done % _VALUES_AT_ONCE == 0:
            yield Progress(Message("Reading the column {column}", column=column.name), done / len(counts))
        if text := tidy(column.values[code]):
            of_value[code] = numbering[text.lower() if np.isnan(numbers[code]) else numbers[code]]
            if len(numbering) > len(spellings):
                spellings.append(code)
    members = of_value[column.codes]
    _, firsts, sizes = np.unique(members[members >= 0], return_index=True, return_counts=True)
    order = np.lexsort((firsts, -sizes, numbers[spellings]))
    names = [
        written(numbers[code], kind) if kind == "date" and not np.isnan(numbers[code]) else column.values[code]
        for code in np.array(spellings, np.intp)[order].tolist()
    ]
    return RowGroups(names, np.append(np.argsort(order), -1).astype(np.int32)[members], kind != "text")


def _binned(numbers: np.ndarray, kind: Kind, most: int) -> RowGroups:
    """By the shortest period that gives few enough groups; otherwise into ranges with about as many rows each."""
    members, readable = np.full(len(numbers), -1, np.int32), ~np.isnan(numbers)
    distinct, places = np.unique(numbers[readable], return_inverse=True)
    if kind == "date":
        days = [date.fromordinal(int(number)) for number in distinct.tolist()]
        for period in _PERIODS:
            numbering = Numbering[str]()
            of_day = np.array([numbering[period(day)] for day in days])
            if 1 < len(numbering) <= most:
                members[readable] = of_day[places]
                return RowGroups(list(numbering), members, is_ordered=True)
    below = np.cumsum(np.bincount(places))[:-1]
    starts = np.unique([0, *(np.abs(below - len(places) * cut / most).argmin() + 1 for cut in range(1, most))])
    members[readable] = starts.searchsorted(places, side="right") - 1
    spans = zip(distinct[starts].tolist(), distinct[np.append(starts[1:], 0) - 1].tolist(), strict=True)
    names = [" – ".join(written(end, kind) for end in dict.fromkeys(span)) for span in spans]
    return RowGroups(names, members, is_ordered=True)
