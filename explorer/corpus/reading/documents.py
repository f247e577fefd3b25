"""The full read: every row with text becomes a document."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import compress
from pathlib import Path

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.texts import Texts, bounds_of
from explorer.core.work import Progress, Work
from explorer.corpus.documents import Documents, SkippedRows
from explorer.corpus.origin import Origin
from explorer.corpus.reading import limits
from explorer.corpus.reading.collection import Collection
from explorer.corpus.reading.decoding import clean
from explorer.corpus.reading.options import ReadOptions
from explorer.corpus.reading.sources import stamp_of
from explorer.corpus.reading.table import Batch


class _Column:
    """Grows in place: joining the batches at the end would hold the text twice."""

    def __init__(self, empty_cells: int = 0) -> None:
        self._data = bytearray()
        self._lengths = [np.zeros(empty_cells, np.int64)]

    def extend(self, cells: Iterable[str]) -> None:
        added = Texts.of(cells)
        self._data += added.data.data
        self._lengths.append(np.diff(added.bounds))

    def finished(self) -> Texts:
        return Texts(np.frombuffer(self._data, np.uint8), bounds_of(np.concatenate(self._lengths)))


class _Table:
    def __init__(self) -> None:
        self.count = 0
        self._texts = _Column()
        self._columns: dict[str, _Column] = {}

    def extend(self, texts: list[str], cells: Batch, names: Iterable[str], taken: Sequence[object]) -> None:
        """`texts` are those of the rows that are `taken`."""
        for name in names:
            if name not in self._columns:  # it may first appear in a later record or file
                self._columns[name] = _Column(self.count)
            self._columns[name].extend(compress(cells[name], taken) if cells.get(name) else [""] * len(texts))
        self._texts.extend(texts)
        self.count += len(texts)

    def finished(self) -> tuple[Texts, dict[str, Texts]]:
        return self._texts.finished(), {name: column.finished() for name, column in self._columns.items()}


def read_documents(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Work[Documents]:  # noqa: B008
    yield Progress(Message("Reading the files"))
    origin = Origin.of(paths, options, stamp_of(paths))
    kept, skipped, before = _Table(), _Table(), [np.zeros(0, np.int64)]
    with ExitStack() as archives:
        collection = Collection(paths, options, archives)
        collection.check_guess()
        repeated_in_text = set(collection.text_columns) - {collection.label_column}
        for rows in collection.rows():
            names = [name for name in collection.columns if name not in repeated_in_text]
            if not collection.lead.plain:
                is_skipped = [not text for text in rows.texts]
                places = np.flatnonzero(is_skipped)
                parts = [rows.cells[name] for name in collection.text_columns if rows.cells.get(name)]
                texts = ["\n".join(filter(None, (part[place] for part in parts))) for place in places.tolist()]
                skipped.extend(texts, rows.cells, names, is_skipped)
                before.append(kept.count + places - np.arange(len(places)))
            kept.extend(list(filter(None, rows.texts)), rows.cells, names, rows.texts)
            yield Progress(Message("Reading the files"), rows.fraction)
    if not kept.count:
        raise collection.no_text()
    return Documents(
        collection.name,
        *kept.finished(),
        () if collection.lead.plain else collection.text_columns,
        collection.label_column,
        collection.title_column,
        dict(+collection.skipped),
        SkippedRows(np.concatenate(before), *skipped.finished()) if skipped.count else None,
        min(map(collection.columns.index, collection.text_columns)),
        origin,
    )


def pasted_documents(text: str, name: str) -> Documents:
    """A document for each line that is not empty."""
    lines = [line.strip() for line in clean(text).removesuffix("\n").split("\n")]
    if not any(lines):
        raise UserError("The pasted text is empty. Copy some text and paste it again.")
    limits.check_length(name, max(map(len, lines)))
    empty = lines.count("")
    return Documents(name, Texts.of(filter(None, lines)), skipped={"empty": empty} if empty else {})
