"""A test file as rows of cells, whatever parts them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.reading import NO_HEADER, ReadOptions
from explorer.corpus.reading.delimited import split_rows
from explorer.corpus.reading.formats import open_table
from explorer.corpus.reading.sources import Source, find_sources
from explorer.corpus.reading.table import peek
from explorer.corpus.reading.text_file import TextFile
from explorer.corpus.word_lists import tidy

MOST_ROWS = 200_000
MOST_BYTES = 100_000_000
_SEPARATORS = "\t;|,"
ROWS_AT_ONCE = 2000


class Row(NamedTuple):
    number: int  # from 1
    cells: list[str]  # without empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    @property
    def lead(self) -> str:
        return (self.cells[0] or self.text)[0]

    @property
    def is_remark(self) -> bool:
        return self.lead in "#:"


def reading(name: str, fraction: float | None = None) -> Progress:
    return Progress(Message("Reading {name}", name=name), fraction)


def read_rows(path: Path) -> Work[list[Row]]:
    """Those that are not empty."""
    rows, tidied = [], cache(tidy)
    with ExitStack() as archives:
        sources = [] if path.is_dir() else find_sources([path], archives)
        if len(sources) != 1:
            raise UserError("{name} is not a single file. Open the test files in it one by one.", name=path.name)
        source = sources[0]
        for number, cells in enumerate(_cells(source), 1):
            if number > MOST_ROWS or max(source.size, source.unpacked) > MOST_BYTES:
                raise UserError(
                    "{name} is too large for a test, which takes up to {rows:,} rows and {size} MB.",
                    name=source.name,
                    rows=MOST_ROWS,
                    size=MOST_BYTES // 1_000_000,
                )
            if number % ROWS_AT_ONCE == 0:
                yield reading(source.name, source.position / source.size)
            cells = list(map(tidied, cells))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells))
    return rows


def _cells(source: Source) -> Iterator[list[str]]:
    if source.format not in ("workbook", "json"):
        return _split(TextFile(source, None).lines())
    options = ReadOptions(header_row=NO_HEADER if source.format == "workbook" else None)
    table = open_table(source, options, by_line=True, text_may_be_table=False)
    batches = chain([table.sample], table.rest)
    if source.format == "json":
        names = list(table.sample)
        columns = ([batch.get(name, ()) for name in names] for batch in batches)
        return chain([names], (list(row) for each in columns for row in zip_longest(*each, fillvalue="")))
    rows = (list(row) for batch in batches for row in zip(*batch.values(), strict=True))
    return rows if len(table.sample) > 1 else _split(row[0] for row in rows)


def _split(lines: Iterator[str]) -> Iterator[list[str]]:
    """By a separator that gives most lines three cells, or else by spaces."""
    first_lines, lines = peek(lines, len)
    telling = [line for line in first_lines if re.match(r"""[\s"',;|]*[^\s"',;|#:]""", line)]
    # Words typed with a tab here and a space there.
    if len({len(line.split()) for line in telling}) == 1 < len({line.count("\t") for line in telling}):
        return map(str.split, lines)
    fitting = [each for each in _SEPARATORS if sum(line.count(each) >= 2 for line in telling) > len(telling) / 2]
    if not fitting:
        return map(str.split, lines)

    def numbers_parted(separator: str) -> int:
        return len(
            re.findall(rf'(?m)(?:^|[{separator}])[ "]*-?\d+([.,]\d+)?[ "]*(?=[{separator}]|$)', "\n".join(telling))
        )

    return split_rows(lines, "\t" if "\t" in fitting else max(fitting, key=numbers_parted), first_lines)
