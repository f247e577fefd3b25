"""How a file of rows is laid out, judged by its first lines."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from explorer.storage.vectors.matrix import MOST_DIMENSIONS

_LINES_SEEN = 20
_BYTES_SEEN = 1 << 15
_FEWEST_TABLE_DIMENSIONS = 8  # below this, a column of words beside numbers is likelier an ordinary table
_MORE_THAN_A_SURVEY = 100  # columns
_COUNTS = re.compile(rb"\s*(\d{1,18}) +(\d{1,9})[ \t\r]*\n")
_NUMBER = re.compile(rb"\s*[-+]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?|nan|inf|infinity)\s*", re.IGNORECASE)
_CONTROL_BYTE = re.compile(rb"[\0-\x08\x0e-\x1a]")


@dataclass(frozen=True)
class Layout:
    dimensions: int
    start: int  # the bytes before the first row
    stated_rows: int = 0
    binary: bool = False
    separator: bytes = b" "
    name_column: int | None = 0  # None for rows of numbers alone
    certain: bool = True  # if not, the file may as well be text to learn from


def split(line: bytes, separator: bytes) -> list[bytes]:
    line = line.rstrip(b" \t\r" + separator)
    if separator == b" ":
        return [field for field in line.replace(b"\t", b" ").split(b" ") if field]
    if (b'"\t"' if separator == b"\t" else b'"') in line:  # In a TSV, a quote is mostly part of the word.
        with suppress(csv.Error):  # Latin-1 carries any bytes through csv unchanged.
            cells = next(csv.reader([line.decode("latin-1")], delimiter=separator.decode()))
            return [cell.encode("latin-1") for cell in cells]
    return line.split(separator) if line else []


def last_numbers(fields: list[bytes]) -> int:
    """How many of the fields at the end are numbers."""
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def find_layout(head: bytes, may_be_numbered: bool = True) -> Layout | None:
    """`may_be_numbered` lets a first column of whole numbers be the rows' names, as a graph's nodes are."""
    counts = _COUNTS.match(head)
    if counts and 0 < (dimensions := int(counts[2])) <= MOST_DIMENSIONS:
        rows = [fields for line in _first_lines(head[counts.end() :]) if (fields := split(line, b" "))]
        if not head[counts.end() :].strip():
            return None
        if 2 * sum(last_numbers(fields[1:]) > 0 for fields in rows) > len(rows):
            full = 2 * sum(last_numbers(fields[1:]) >= dimensions and _is_terse(fields, dimensions) for fields in rows)
            certain = full > len(rows) or _share_of_fractions(rows, 2) > 0.5
            return Layout(dimensions, counts.end(), int(counts[1]), certain=certain)
        if _is_binary(head[counts.end() :], dimensions):
            return Layout(dimensions, counts.end(), int(counts[1]), binary=True)
    lines = _first_lines(head)
    if not any(line.rstrip(b' \t\r,;".')[-1:].isdigit() for line in lines):  # spares splitting very long lines of prose
        return None
    # A tab may follow the word in a file of spaces, but tabs between the numbers make a table.
    tabbed = sum(b"\t" in line.rstrip().rpartition(b" ")[2] for line in lines) > sum(map(bool, lines)) / 2
    separators = (b"\t", b";", b",") if tabbed else (b"\t", b";", b" ", b",")
    layouts = (_table(lines, separator, may_be_numbered) for separator in separators)
    return max(filter(None, layouts), key=lambda layout: layout.dimensions, default=None)


def _first_lines(head: bytes) -> list[bytes]:
    lines = head.split(b"\n", _LINES_SEEN)[:_LINES_SEEN]
    ends = np.cumsum(list(map(len, lines)))
    return lines[: max(3, int(ends.searchsorted(_BYTES_SEEN)))]


def _share_of_fractions(rows: list[list[bytes]], columns: int) -> float:
    """Among the last fields of each row."""
    ends = [field for fields in rows for field in fields[-columns:]]
    return sum(bool(_NUMBER.fullmatch(field)) and not field.strip(b" +-").isdigit() for field in ends) / max(
        len(ends), 1
    )


def _is_terse(fields: list[bytes], dimensions: int) -> bool:
    """Whether what stands before the numbers is names, not prose."""
    words = b" ".join(field for field in fields[:-dimensions] if not field.isdigit()).split()
    return len(words) <= 2


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Letters taken as float32 are huge, and all but the tiniest runs of real ones hold a control byte."""
    first = body.partition(b" ")[2][: 4 * dimensions]
    modest = len(first) == 4 * dimensions and bool((abs(np.frombuffer(first, "<f4")) < 1000).all())
    return modest or _CONTROL_BYTE.search(body, 0, _BYTES_SEEN) is not None


def _table(lines: list[bytes], separator: bytes, may_be_numbered: bool) -> Layout | None:
    rows = [split(line, separator) for line in lines]
    numbers = [last_numbers(fields) for fields in rows]
    shapes = Counter((len(fields), count) for fields, count in zip(rows, numbers, strict=True) if count)
    if not shapes:
        return None
    width, count = max(shapes, key=lambda shape: (shapes[shape], shape[1]))
    # A title or a header stands above the first row, and pandas heads its columns 0, 1, 2.
    first = next(index for index, found in enumerate(numbers) if 2 * found >= count)
    if count > 2 and rows[first][-count:][-3:] in (
        [b"%d" % (last - back) for back in (2, 1, 0)] for last in (count - 1, count)
    ):
        first += _share_of_fractions(rows[first + 1 :], count) > 0
    body = [fields for fields in rows[first:] if fields]
    if not body:
        return None

    name_column: int | None = 0
    if count < width:
        name_column = 0 if separator == b" " else width - count - 1
    elif all(last_numbers(fields[:1]) for fields in body) and not (
        may_be_numbered and all(fields[0].isdigit() for fields in body)
    ):
        name_column = None
    dimensions = count - (count == width and name_column is not None)
    if not 0 < dimensions <= MOST_DIMENSIONS:
        return None

    if first > _LINES_SEEN // 2 or sum(last_numbers(fields) >= dimensions for fields in body) < 0.6 * len(body):
        return None
    layout = Layout(dimensions, sum(len(line) + 1 for line in lines[:first]), 0, False, separator, name_column)
    if first > 0 and rows[first - 1][-1:] == [b"d%d" % dimensions]:  # the header that we write
        return layout
    return _judged(layout, body)


def _judged(layout: Layout, rows: list[list[bytes]]) -> Layout | None:
    """Tells vectors from a corpus whose last columns are numbers, such as ratings or a survey's answers."""
    dimensions, fractions = layout.dimensions, _share_of_fractions(rows, layout.dimensions)
    if 2 * sum(_is_terse(fields, dimensions) for fields in rows) <= len(rows):
        return None
    if layout.name_column is None or (layout.separator == b" " and dimensions > 1):
        wide = dimensions >= (_FEWEST_TABLE_DIMENSIONS if layout.start else 2)
        return replace(layout, certain=wide and fractions > 0)
    if fractions <= 0.5 and dimensions < _MORE_THAN_A_SURVEY:
        return None
    return replace(layout, certain=dimensions >= _FEWEST_TABLE_DIMENSIONS and fractions > 0)
