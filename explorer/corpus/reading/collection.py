"""All the files as one run of rows. The preview and the full read both draw on it, so they cannot disagree."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain, compress
from pathlib import Path

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.columns import guess_label, guess_text, guess_title, is_value
from explorer.corpus.reading.decoding import clean
from explorer.corpus.reading.formats import open_table
from explorer.corpus.reading.options import ReadOptions
from explorer.corpus.reading.sources import EXTENSIONS, Source, find_sources, readable
from explorer.corpus.reading.table import TEXT, Batch, Table, height, name_key, unused_name
from explorer.corpus.reading.text_file import NotText


@dataclass(frozen=True)
class Rows:
    cells: Batch
    texts: list[str]  # "" where the row is skipped
    fraction: float  # of all the input


class Collection:
    """The largest file of the main kind leads: the roles of the columns are guessed on it."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions, archives: ExitStack) -> None:
        found = find_sources(paths, archives)
        self.name = _name_of(paths)
        self.options = options
        self.sources = [source for source in found if source.format]
        self.skipped = Counter(other_format=len(found) - len(self.sources))
        alone = len(self.sources) == 1 and not paths[0].is_dir()
        self.document_per = options.document_per or ("line" if alone else "file")
        self._seen: set[str] = set()
        self._lead_source, self.lead = self._open_lead()
        if len(self.sources) == 1 and len(self.lead.sheets) > 1:
            self.name += f" ({self.lead.options.sheet})"
        self._names = {name_key(name): name for name in self.lead.sample}

        folders = [source.path.parent.parts for source in self.sources]
        self._shared_depth = len(os.path.commonprefix(folders))  # noqa: RUF071 (these are tuples, not strings)
        self._file_column = self._add_column("file") if len(found) > 1 or not alone else None
        self._folder_column = self._add_column("folder") if len(set(folders)) > 1 else None

        wanted = options.text_columns or (guess_text(self.lead.sample),)
        self.text_columns = tuple(dict.fromkeys(map(self._column, wanted)))
        others = {name: cells for name, cells in self.lead.sample.items() if name not in self.text_columns}
        self.title_column = guess_title(others) or self._file_column
        self.label_column = guess_label(others, self._folder_column)
        if options.label_column is not None:
            self.label_column = self._column(options.label_column) if options.label_column else None

    @property
    def columns(self) -> tuple[str, ...]:
        """Those met so far."""
        return tuple(self._names.values())

    def resolved_options(self) -> ReadOptions:
        """Options that give the same documents. With several files, each one's own layout stays a guess."""
        return replace(
            self.lead.options if len(self.sources) == 1 else self.options,
            text_columns=self.text_columns,
            label_column=self.label_column or "",
            document_per=self.document_per if self.lead.plain else self.options.document_per,
        )

    def rows(self) -> Iterator[Rows]:
        total, done, unpacked = sum(source.size for source in self.sources) or 1, 0, 0
        for source in self.sources:
            table = self.lead if source is self._lead_source else self._open(source, not self.lead.plain)
            for cells in self._batches(source, table):
                limits.check_size(self.name, unpacked + source.unpacked, limits.TOTAL_BYTES)
                yield Rows(cells, self._texts(source, cells), (done + source.position) / total)
            self.skipped.update(table.skipped)
            done += source.size
            unpacked += source.unpacked

    def check_guess(self) -> None:
        """A table of numbers alone has no best column."""
        cells = list(filter(None, self.lead.sample.get(self.text_columns[0], ())))
        if not (self.lead.plain or self.options.text_columns) and cells and all(map(is_value, cells)):
            raise self.no_text()

    def no_text(self) -> UserError:
        if self.lead.plain or not any(map(any, self.lead.sample.values())):
            return _empty(self.name)
        return UserError(
            "{name} has no text in the column {column}. Choose another: {columns}.",
            name=self.name,
            column=", ".join(self.text_columns),
            columns=", ".join(self.columns),
        )

    def _open_lead(self) -> tuple[Source, Table]:
        texts = [source.size for source in self.sources if source.format == "text"]
        tables = [source.size for source in self.sources if source.format != "text"]
        # A folder of texts may hold an index of them, and a folder of tables a note about them.
        text_leads = len(texts) > len(tables) and sum(texts) > sum(tables)
        text_leads &= not any(source.named for source in self.sources)
        for source in sorted(self.sources, key=lambda source: ((source.format == "text") != text_leads, -source.size)):
            table = self._open(source, text_may_be_table=not self.options.document_per)
            if height(table.sample):
                return source, table
        if len(self.sources) == 1:
            raise _empty(self.name)
        raise UserError(
            "{name} holds no text that can be read. These kinds of file can: {extensions}.",
            name=self.name,
            extensions=" ".join(EXTENSIONS),
        )

    def _open(self, source: Source, text_may_be_table: bool) -> Table:
        try:
            by_line = self.document_per == "line"
            return open_table(source, self.options, by_line=by_line, text_may_be_table=text_may_be_table)
        except NotText:
            if source.named or source.format != "text" or len(self.sources) == 1:
                raise
            return Table({}, iter([]), self.options, skipped=Counter(not_text=1))

    def _add_column(self, name: str) -> str:
        name = unused_name(name, self.columns)
        self._names[name_key(name)] = name
        return name

    def _column(self, wanted: str) -> str:
        if name := self._names.get(name_key(clean(wanted))):
            return name
        raise _no_column(self._lead_source, wanted, self.columns)

    def _batches(self, source: Source, table: Table) -> Iterator[Batch]:
        """The table's rows under the collection's column names, with the file and folder they came from."""
        folder = readable("/".join(source.path.parent.parts[self._shared_depth :]))
        origin = {
            name: cell for name, cell in [(self._file_column, source.name), (self._folder_column, folder)] if name
        }
        fits = table.plain or not set(map(name_key, self.text_columns)).isdisjoint(map(name_key, table.sample))
        if not fits and table is not self.lead and height(table.sample):
            if source.named:
                raise _no_column(source, self.text_columns[0], tuple(table.sample))
            self.skipped["other_columns"] += sum(map(height, chain([table.sample], table.rest)))
            return
        for batch in chain([table.sample], table.rest):
            if table.plain and not self.lead.plain:
                batch = {self.text_columns[0]: batch[TEXT]}
            cells = {self._names.setdefault(name_key(name), name): column for name, column in batch.items()}
            yield {name: [cell] * height(batch) for name, cell in origin.items()} | cells

    def _texts(self, source: Source, cells: Batch) -> list[str]:
        parts = [cells.get(name) or [""] * height(cells) for name in self.text_columns]
        if len(parts) == 1:
            texts = list(parts[0])
        else:
            texts = ["\n".join(filter(None, row)) for row in zip(*parts, strict=True)]
        limits.check_length(source.name, max(map(len, texts), default=0))
        self.skipped["empty"] += texts.count("")
        if self.options.drop_duplicates:
            for index, text in compress(enumerate(texts), texts):
                if text in self._seen:
                    texts[index] = ""
                    self.skipped["duplicate"] += 1
                self._seen.add(text)
        return texts


def _name_of(paths: Sequence[Path]) -> str:
    if not paths:
        raise UserError("Choose a file or a folder to open.")
    name = readable(paths[0].name or paths[0].resolve().name)
    return name if len(paths) == 1 else f"{name} +{len(paths) - 1}"


def _empty(name: str) -> UserError:
    return UserError("{name} is empty, or has only a header. Choose a file with text in it.", name=name)


def _no_column(source: Source, column: str, columns: Sequence[str]) -> UserError:
    return UserError(
        "{name} has no column called {column}. Its columns are: {columns}.",
        name=source.name,
        column=column,
        columns=", ".join(columns),
    )
