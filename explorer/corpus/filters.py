"""Choosing rows by their other columns."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus import column_values
from explorer.corpus.documents import Documents
from explorer.corpus.lexicon import Numbering
from explorer.corpus.word_lists import tidy

MOST_VALUES_LISTED = 1000
_CELLS_AT_ONCE = 10_000
_CELLS_TRIED = 2000
_READABLE_SHARE = 0.8  # of the cells that are not empty; the rest are such as "N/A"

Kind = Literal["text", "number", "date"]


@dataclass(frozen=True)
class RowFilter:
    """Keeps the rows whose cell is one of `values`, if they are given, and lies between the bounds, inclusive."""

    column: str
    values: tuple[str, ...] | None = None
    low: str = ""  # as typed: a number, or a year, month or day such as 2024-03; empty for no bound
    high: str = ""


@dataclass(frozen=True)
class ColumnSummary:
    column: str
    kind: Kind  # numbers and dates can be filtered by a range
    values: tuple[tuple[str, int], ...]  # the commonest, each with its number of rows; "" is the empty cell
    distinct: int
    low: str  # the least and the greatest, as a RowFilter takes them; empty for text
    high: str
    unreadable: int  # rows with no number or date, which every range leaves out


class Column(NamedTuple):
    name: str
    values: list[str]  # distinct
    codes: np.ndarray  # the value of each row


def summarise_column(documents: Documents, name: str) -> Work[ColumnSummary]:
    column = yield from read_column(documents, name)
    counts = np.bincount(column.codes)
    commonest = np.argsort(-counts, kind="stable")[:MOST_VALUES_LISTED].tolist()
    values = tuple((column.values[code], int(counts[code])) for code in commonest)
    try:
        kind, numbers = yield from measured(column)
    except UserError:
        return ColumnSummary(column.name, "text", values, len(counts), "", "", 0)
    low, high = (written(float(extreme(numbers)), kind) for extreme in (np.nanmin, np.nanmax))
    return ColumnSummary(column.name, kind, values, len(counts), low, high, int(counts[np.isnan(numbers)].sum()))


def included_rows(documents: Documents, filters: tuple[RowFilter, ...]) -> Work[np.ndarray]:
    """For each document, whether every filter keeps it."""
    included = np.ones(len(documents), bool)
    for each in filters:
        column = yield from read_column(documents, each.column)
        if each.values is not None:
            included &= _among(column, each.values)[column.codes]
        if each.low.strip() or each.high.strip():
            kind, numbers = yield from measured(column)
            low = _bound(each.low.strip(), kind)[0] if each.low.strip() else -math.inf
            high = _bound(each.high.strip(), kind)[1] if each.high.strip() else math.inf
            included &= ((numbers >= low) & (numbers <= high))[column.codes]
    return included


def read_column(documents: Documents, typed: str) -> Work[Column]:
    names = list(documents.columns)
    alike = (name for name in names if tidy(name).lower() == tidy(typed).lower())
    name = typed if typed in names else next(alike, None)
    if name is None:
        raise UserError(
            "There is no column “{column}”. The columns beside the text are: {columns}.",
            column=typed,
            columns=", ".join(names) or Message("(none)"),
        )
    cells, numbering = documents.columns[name], Numbering[str]()
    codes = np.empty(len(cells), np.intp)
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        yield Progress(Message("Reading the column {column}", column=name), start / len(cells))
        part = cells.between(start, start + _CELLS_AT_ONCE)
        codes[start : start + len(part)] = [numbering[cell.strip()] for cell in part.strings()]
    return Column(name, list(numbering), codes)


def _among(column: Column, values: tuple[str, ...]) -> np.ndarray:
    """A value is taken as written or, failing that, in any letter case."""
    exact = set(values) & set(column.values)
    loose = {tidy(value).lower(): value for value in values if value not in exact}
    keys = [tidy(value).lower() for value in column.values] if loose else column.values
    if missing := sorted(loose.keys() - set(keys)):
        raise UserError(
            "No row has “{value}” in the column {column}. Its values include: {values}.",
            value=loose[missing[0]],
            column=column.name,
            values=", ".join(value[:30] for value in column.values[:10]),
        )
    return np.array([value in exact or key in loose for value, key in zip(column.values, keys, strict=True)])


def measured(column: Column) -> Work[tuple[Kind, np.ndarray]]:
    """Each distinct value as a number, or NaN."""
    kind, read = _reader(column)
    numbers = np.empty(len(column.values))
    for start in range(0, len(numbers), _CELLS_AT_ONCE):
        yield Progress(Message("Reading the column {column}", column=column.name), start / len(numbers))
        part = slice(start, start + _CELLS_AT_ONCE)
        numbers[part] = np.array([read(value) for value in column.values[part]], float)
    return kind, numbers


def _reader(column: Column) -> tuple[Kind, column_values.Reader]:
    """The way of writing that fits the most cells; among equals, the first."""
    filled = column.codes[column.codes != column.values.index("")] if "" in column.values else column.codes
    cells = [column.values[code] for code in filled[:: 1 + len(filled) // _CELLS_TRIED].tolist()]
    readers: dict[column_values.Reader, Kind] = {
        column_values.compact_date: "date",
        column_values.number: "number",
        column_values.decimal_comma_number: "number",
        column_values.year_first_date: "date",
        column_values.day_first_date: "date",
        column_values.month_first_date: "date",
    }
    fits = {read: sum(read(cell) is not None for cell in cells) for read in readers}
    best = max(fits, key=fits.__getitem__)
    if not cells or fits[best] < _READABLE_SHARE * len(cells):
        raise UserError(
            "The column {column} holds neither numbers nor dates with a full year, so it has no range. "
            "Choose among its values.",
            column=column.name,
        )
    if best is column_values.day_first_date and fits[best] == fits[column_values.month_first_date]:
        raise UserError(
            "The column {column} has dates such as {value}, where either the day or the month may come first. "
            "Write them as 2024-03-01.",
            column=column.name,
            value=cells[0],
        )
    return readers[best], best


def _bound(text: str, kind: Kind) -> tuple[float, float]:
    if kind == "date":
        if period := column_values.period(text):
            return period
        raise UserError("“{value}” is not a date. Write it as 2024-03-01, 2024-03 or 2024.", value=text)
    for read in (column_values.number, column_values.decimal_comma_number):
        if (number := read(text)) is not None:
            return number, number
    raise UserError("“{value}” is not a number.", value=text)


def written(number: float, kind: Kind) -> str:
    return date.fromordinal(int(number)).isoformat() if kind == "date" else repr(number).removesuffix(".0")
