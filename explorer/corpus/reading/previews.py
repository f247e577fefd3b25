"""The first rows and the guesses, for a look before the full read."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from explorer.corpus.reading.collection import Collection
from explorer.corpus.reading.options import ReadOptions

PREVIEW_ROWS = 50
PREVIEW_CHARACTERS = 2000


@dataclass(frozen=True)
class Preview:
    name: str
    options: ReadOptions  # with the guesses filled in; reading with these gives the same documents
    is_table: bool  # if not, it is plain text, and `document_per` applies
    files: int
    sheets: tuple[str, ...]
    columns: tuple[str, ...]
    title_column: str | None
    rows: tuple[tuple[str, ...], ...]  # a cell for each column, cut to PREVIEW_CHARACTERS
    texts: tuple[str, ...]  # one for each row, cut likewise; "" where the row is skipped


def preview(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Preview:  # noqa: B008
    with ExitStack() as archives:
        collection = Collection(paths, options, archives)
        every_row = (
            ({name: cells[index][:PREVIEW_CHARACTERS] for name, cells in rows.cells.items()}, text[:PREVIEW_CHARACTERS])
            for rows in collection.rows()
            for index, text in enumerate(rows.texts)
        )
        first = list(islice(every_row, PREVIEW_ROWS))
    if collection.lead.plain and len(first) < PREVIEW_ROWS and not any(text for _, text in first):
        raise collection.no_text()
    return Preview(
        collection.name,
        collection.resolved_options(),
        not collection.lead.plain,
        len(collection.sources),
        collection.lead.sheets,
        collection.columns,
        collection.title_column,
        tuple(tuple(cells.get(name, "") for name in collection.columns) for cells, _ in first),
        tuple(text for _, text in first),
    )
