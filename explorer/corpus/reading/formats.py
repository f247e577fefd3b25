"""One file to one `Table`, by its format."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.corpus.reading import limits
from explorer.corpus.reading.delimited import is_tab_separated, read_delimited
from explorer.corpus.reading.options import ReadOptions
from explorer.corpus.reading.records import read_records
from explorer.corpus.reading.sources import Source
from explorer.corpus.reading.table import TEXT, Batch, Table, batched, peek
from explorer.corpus.reading.text_file import TextFile
from explorer.corpus.reading.workbooks import read_workbook


def open_table(source: Source, options: ReadOptions, *, by_line: bool, text_may_be_table: bool) -> Table:
    if source.format == "workbook":
        return read_workbook(source, options)
    file = TextFile(source, options.encoding)
    if source.format == "json":
        return read_records(file, options)
    first_lines, lines = peek(file.lines(), len)
    options = replace(options, encoding=file.encoding)
    if source.format == "delimited":
        return read_delimited(source.name, lines, options)
    if text_may_be_table and (options.separator or is_tab_separated(first_lines)):
        return read_delimited(source.name, lines, replace(options, separator=options.separator or "\t"))
    batches = _each_line(lines) if by_line else _whole_file(source.name, lines)
    return Table(next(batches, {TEXT: [""]}), batches, options, plain=True)


def _each_line(lines: Iterator[str]) -> Iterator[Batch]:
    return ({TEXT: list(map(str.strip, batch))} for batch in batched(lines, len))


def _whole_file(name: str, lines: Iterator[str]) -> Iterator[Batch]:
    parts, length = [], 0
    for batch in batched(lines, len):
        parts.append("\n".join(batch))
        length += len(parts[-1])
        limits.check_length(name, length)
    yield {TEXT: ["\n".join(parts).strip()]}
