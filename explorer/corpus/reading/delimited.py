"""CSV and TSV: the separator, and whether a quote encloses a cell or belongs to the text."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from explorer.corpus.reading import limits
from explorer.corpus.reading.columns import guess_text, is_usual_name, is_value
from explorer.corpus.reading.headers import by_column, guess_header_row, table_of
from explorer.corpus.reading.options import ONE_COLUMN, ReadOptions
from explorer.corpus.reading.table import Row, Table, characters, peek

_SEPARATORS = "\t,;|"
_EXCEL_HINT = re.compile(r'"?sep=([^"])"?', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^\t\n]) *"(?:[^"]++|"")*+" *(?![^\t\n])')


def read_delimited(name: str, lines: Iterator[str], options: ReadOptions) -> Table:
    first_lines, lines = peek(lines, len)
    separator = options.separator or _guess_separator(first_lines)
    first_rows, rows = peek(split_rows(lines, separator, first_lines), characters)
    header_row = guess_header_row(first_rows) if options.header_row is None else options.header_row
    if 0 <= header_row < len(first_rows):
        rows = _rejoined(rows, separator, first_rows, header_row)
    return table_of(name, rows, replace(options, separator=separator, header_row=header_row), first_rows)


def is_tab_separated(lines: Sequence[str]) -> bool:
    """Whether a text file is a table with a header, as Excel's "Unicode Text" and many data sets are."""
    if sum("\t" in line.strip() for line in lines) < 2:
        return False
    has_header, regularity = _fit(lines, "\t")
    return has_header and regularity >= 0.8


def _guess_separator(lines: Sequence[str]) -> str:
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0].strip(" "))):
        return hint[1]
    fits = {separator: _fit(lines, separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    has_header, regularity = fits[best]
    return best if has_header or (regularity >= 0.8 and not _is_punctuation(lines, best)) else ONE_COLUMN


def _fit(lines: Sequence[str], separator: str) -> tuple[bool, float]:
    """Whether the separator reveals a header, and the share of the rows that it cuts into the usual several cells."""
    if not any(separator in line for line in lines):
        return False, 0
    rows = list(split_rows(lines, separator, lines))
    header_row = guess_header_row(rows)
    header = rows[header_row - 1] if header_row else []
    rows = [row for row in rows[max(header_row - 1, 0) :] if any(map(str.strip, row))]
    if not rows:  # nothing but separators
        return True, 1
    width = _usual_width(rows)
    regularity = sum(len(row) == width for row in rows) / len(rows) if width > 1 else 0
    # "Well, fine" heads a list of sentences as convincingly as two names do, unless the rows agree with it.
    convincing = any(is_usual_name(cell.strip()) for cell in header) or (len(header) == width and regularity >= 0.8)
    return len(header) > 1 and convincing, regularity


def _is_punctuation(lines: Sequence[str], separator: str) -> bool:
    """Whether a separator that every line happens to hold is part of the sentences."""
    rows = [row for row in split_rows(lines, separator, lines) if any(row)]
    if len(rows[0]) == 1 and is_usual_name(rows[0][0].strip()):
        return True
    if separator == "\t" or any(all(is_value(cell.strip()) for cell in column) for column in zip(*rows, strict=False)):
        return False
    return all(cell.startswith(" ") for row in rows for cell in row[1:])


def _usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def split_rows(lines: Iterable[str], separator: str, first_lines: Sequence[str]) -> Iterator[Row]:
    if separator == "\t" and _has_literal_quotes(first_lines):
        return (line.split(separator) for line in lines)
    return _quoted_rows(iter(lines), separator)


def _has_literal_quotes(lines: Sequence[str]) -> bool:
    """A program that quotes cells leaves no quote outside one, unless the sample ends inside a cell."""
    outside = _QUOTED_CELL.sub("", "\n".join(lines))
    return '"' in re.sub(r'(?<![^\t\n])"(?:[^"]++|"")*+\Z', "", outside)


def _quoted_rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """Quotes enclose cells wherever they are well formed. A stray one is text, and never swallows the next rows."""
    csv.field_size_limit(2 * limits.DOCUMENT_CHARACTERS)  # a cell that passes ours is refused with a message
    delimiter = "\0" if separator == ONE_COLUMN else separator
    opens_quote = re.compile(f'(?:^|{re.escape(separator)}) *"')
    returned: deque[str] = deque()

    def take() -> str | None:
        return returned.popleft() if returned else next(lines, None)

    def record(taken: list[str]) -> Iterator[str]:
        quotes = 0
        while True:
            quotes += taken[-1].count('"')
            yield (taken[-1] if quotes % 2 else taken[-1].rstrip(" ")) + "\n"  # csv allows no space after a quote
            if (line := take()) is None:
                return
            taken.append(line)

    while (line := take()) is not None:
        row, taken = None, [line]
        if '"' in line and opens_quote.search(line):
            with suppress(csv.Error):
                row = next(csv.reader(record(taken), delimiter=delimiter, strict=True, skipinitialspace=True))
        if row is None or (separator == "\t" and _are_whole_rows(taken, len(row))):
            returned.extendleft(reversed(taken[1:]))
            row = line.split(separator)
        yield row


def _are_whole_rows(lines: Sequence[str], width: int) -> bool:
    """Whether two stray quotes have paired up across lines that each have all their tabs."""
    return len(lines) > 1 and width > 1 and all(line.count("\t") >= width - 1 for line in lines if line)


def _rejoined(rows: Iterator[Row], separator: str, first_rows: Sequence[Row], header_row: int) -> Iterator[Row]:
    """A row with too many cells has unquoted separators in its text. Give them back to it."""
    header, body = first_rows[header_row - 1] if header_row else [], first_rows[header_row:]
    width = len(header) or _usual_width(body) or 1
    names = [name.strip() or "-" for name in header or [""] * width]
    sample = by_column(names, [row for row in body if len(row) == width] or [row[:width] for row in body])
    text = list(sample).index(guess_text(sample))
    yield from islice(rows, header_row)
    for row in rows:
        while len(row) > width and not row[-1].strip():
            row.pop()
        if len(row) > width:
            end = text + len(row) - width + 1
            row[text:end] = [separator.join(row[text:end])]
        yield row
