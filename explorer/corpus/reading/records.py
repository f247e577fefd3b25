"""JSON and JSON Lines: a row for each record, a column for each field."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.decoding import clean
from explorer.corpus.reading.options import ReadOptions
from explorer.corpus.reading.table import TEXT, Batch, Table, batched, characters, name_key
from explorer.corpus.reading.text_file import TextFile

# Numbers stay as written, so that long ids keep their digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_ARRAY_A_LINE = re.compile(r"\][ \t]*[\r\n]\s*\[")
_LONGEST_NOTE = 200


def read_records(file: TextFile, options: ReadOptions) -> Table:
    batches = map(_by_field, batched(_rows(file), lambda row: characters(row.values())))
    return Table(next(batches, {}), batches, replace(options, encoding=file.encoding))


def _rows(file: TextFile) -> Iterator[dict[str, str]]:
    try:
        for record in _records(file):
            yield _cells(record, "")
    except RecursionError:
        raise UserError("{name} is nested too deeply. Export it as a list of records.", name=file.source.name) from None


def _records(file: TextFile) -> Iterator[Any]:
    stream = _Stream(file)
    if stream.next_character() == "[" and not _ARRAY_A_LINE.search(stream.text):
        stream.position += 1
        while stream.next_character() != "]":
            yield stream.value()
        stream.position += 1
    elif stream.next_character() and file.source.suffix == ".json":
        first = stream.value()
        yield from [first] if stream.next_character() else _records_in(first)
    while stream.next_character():
        yield stream.value()


class _Stream:
    """Decodes one value after another, so that a huge file is never in memory whole."""

    def __init__(self, file: TextFile) -> None:
        self.name = file.source.name
        self.blocks = file.blocks()
        self.text = ""
        self.position = 0
        self.lines_before = 0

    def next_character(self) -> str:
        """The start of the next value, or "" at the end."""
        while True:
            if gap := _BETWEEN_VALUES.match(self.text, self.position):
                self.position = gap.end()
            if self.position < len(self.text) or not self._read_more():
                return self.text[self.position : self.position + 1]

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.position)
            except json.JSONDecodeError as error:
                line = self.lines_before + error.lineno
                maybe_cut = error.msg.startswith("Unterminated") or self.text.find("\n", error.pos) < 0
                if not (maybe_cut and self._read_more()):
                    raise UserError(
                        "{name} is not valid JSON at line {line:,}. Correct that line, or export the file again.",
                        name=self.name,
                        line=line,
                    ) from None
            else:
                if end < len(self.text) or not self._read_more():
                    self.position = end
                    return value

    def _read_more(self) -> bool:
        """Doubles what is left, which keeps the attempts on one long value linear in its length."""
        parts = [self.text[self.position :]]
        limits.check_size(self.name, len(parts[0]), limits.PARSED_WHOLE_BYTES)
        wanted = len(parts[0])
        while wanted >= 0 and (block := next(self.blocks, "")):
            parts.append(block)
            wanted -= len(block)
        if len(parts) == 1:
            return False
        self.lines_before += self.text.count("\n", 0, self.position)
        self.text, self.position = "".join(parts), 0
        return True


def _records_in(value: Any) -> list[Any]:
    """The records in a file's only value, which may be a wrapper around them, a table by column, or one record."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    fields = list(value.values())
    if fields and all(isinstance(field, list) and len(field) == len(fields[0]) > 1 for field in fields):
        if not isinstance(fields[0][0], dict):
            return [dict(zip(value, row, strict=True)) for row in zip(*fields, strict=True)]
        return list(chain.from_iterable(fields))
    if fields and all(isinstance(field, dict) and field and field.keys() == fields[0].keys() for field in fields):
        if all(map(str.isdigit, fields[0])):  # what pandas writes by default
            return [{name: field[row] for name, field in value.items()} for row in fields[0]]
        if len(fields) > 1:
            return fields
    if any(isinstance(field, str) and len(field) > _LONGEST_NOTE for field in fields):
        return [value]
    inner = (_records_in(field) for field in fields if isinstance(field, list | dict))
    lists = [records for records in inner if len(records) > 1 and isinstance(records[0], dict)]
    return max(lists, key=len, default=[value])


def _by_field(records: list[dict[str, str]]) -> Batch:
    by_path: dict[str, list[str]] = {}
    for index, record in enumerate(records):
        for path, cell in record.items():
            if path not in by_path:
                by_path[path] = [""] * len(records)
            by_path[path][index] = cell
    batch: Batch = {}
    names: dict[str, str] = {}
    for path, cells in by_path.items():
        name = names.setdefault(name_key(_tidy(path)), _tidy(path))
        batch[name] = [old or new for old, new in zip(batch[name], cells, strict=True)] if name in batch else cells
    return batch or {TEXT: [""] * len(records)}


def _cells(value: Any, path: str) -> dict[str, str]:
    """Nested fields are named like "user.name". The items of a list share a cell."""
    if isinstance(value, str):
        return {path or TEXT: _tidy(value)}
    if isinstance(value, dict):
        cells: dict[str, str] = {}
        for name, field in value.items():
            cells |= _cells(field, f"{path}.{name}" if path else name)
        return cells
    if isinstance(value, list):
        items: dict[str, list[str]] = {}
        for name, cell in chain.from_iterable(_cells(item, path).items() for item in value):
            items.setdefault(name, []).append(cell)
        return {name: _joined(parts) for name, parts in items.items()}
    return {path or TEXT: "" if value is None else json.dumps(value)}


def _tidy(text: str) -> str:
    """An escape can spell half of an emoji, which UTF-8 cannot hold."""
    return clean(text.encode("utf-8", "replace").decode()).strip()


def _joined(items: list[str]) -> str:
    """Sentences get a line each; words that are already split stay on one line, where they are each other's context."""
    spaced = sum(" " in item for item in items)
    return ("\n" if spaced > len(items) / 5 else " ").join(filter(None, items))
