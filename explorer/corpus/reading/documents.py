"""The full read: every row with text becomes a document."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import compress
from pathlib import Path

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.texts import Texts, bounds_of
from explorer.core.work import Progress, Work
from explorer.corpus.documents import Documents
from explorer.corpus.reading import limits
from explorer.corpus.reading.collection import Collection
from explorer.corpus.reading.decoding import clean
from explorer.corpus.reading.options import ReadOptions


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


def read_documents(paths: Sequence[Path], options: ReadOptions = ReadOptions()) -> Work[Documents]:  # noqa: B008
    yield Progress(Message("Reading the files"))
    texts = _Column()
    columns: dict[str, _Column] = {}
    count = 0
    with ExitStack() as archives:
        collection = Collection(paths, options, archives)
        collection.check_guess()
        repeated_in_text = set(collection.text_columns) - {collection.label_column}
        for rows in collection.rows():
            kept = list(filter(None, rows.texts))
            for name in collection.columns:
                if name not in repeated_in_text:
                    if name not in columns:  # it may first appear in a later record or file
                        columns[name] = _Column(count)
                    cells = rows.cells.get(name)
                    columns[name].extend(compress(cells, rows.texts) if cells else [""] * len(kept))
            texts.extend(kept)
            count += len(kept)
            yield Progress(Message("Reading the files"), rows.fraction)
    if not count:
        raise collection.no_text()
    return Documents(
        collection.name,
        texts.finished(),
        {name: column.finished() for name, column in columns.items()},
        () if collection.lead.plain else collection.text_columns,
        collection.label_column,
        collection.title_column,
        dict(+collection.skipped),
    )


def pasted_documents(text: str, name: str) -> Documents:
    """A document for each line that is not empty."""
    lines = [line.strip() for line in clean(text).removesuffix("\n").split("\n")]
    if not any(lines):
        raise UserError("The pasted text is empty. Copy some text and paste it again.")
    limits.check_length(name, max(map(len, lines)))
    empty = lines.count("")
    return Documents(name, Texts.of(filter(None, lines)), skipped={"empty": empty} if empty else {})
