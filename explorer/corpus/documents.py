"""What was read: the texts, their other columns, and what was left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.core.messages import mark
from explorer.core.texts import Texts
from explorer.corpus.origin import Origin

SKIP_REASONS = {
    "empty": mark("no text"),
    "duplicate": mark("duplicate text"),
    "above_header": mark("above the header"),
    "repeated_header": mark("header repeated"),
    "other_columns": mark("in a table without the text column"),
    "other_format": mark("file of another kind"),
    "not_text": mark("file that is not text in a known encoding"),
    "not_analysed": mark("analysis stopped early"),
}


@dataclass(frozen=True, eq=False)
class SkippedRows:
    """A table's rows that gave no document, kept so that an export lines up with the table."""

    before: np.ndarray  # int64, rising: the document that follows each
    texts: Texts  # empty, or a removed duplicate
    columns: Mapping[str, Texts]


@dataclass(frozen=True, eq=False)
class Documents:
    name: str
    texts: Texts  # NFC, stripped, never empty; lines end in "\n" alone
    columns: Mapping[str, Texts] = field(default_factory=dict)  # every other column, a value for each document
    text_columns: tuple[str, ...] = ()
    label_column: str | None = None
    title_column: str | None = None
    skipped: Mapping[str, int] = field(default_factory=dict)  # rows left out, by key of SKIP_REASONS
    skipped_rows: SkippedRows | None = None
    text_place: int = 0  # how many of `columns` stood before the text
    origin: Origin | None = None  # None for pasted text

    def __len__(self) -> int:
        return len(self.texts)

    def opening(self, count: int, characters: int) -> "Documents":
        """The first documents, the last of them cut to so many characters. The rest count as not analysed."""
        last = self.texts[count - 1][:characters].removesuffix("\n")
        return replace(
            self,
            texts=Texts.join([self.texts.between(0, count - 1), Texts.of([last])]),
            columns={name: cells.between(0, count) for name, cells in self.columns.items()},
            skipped={**self.skipped, "not_analysed": len(self) - count} if count < len(self) else self.skipped,
        )

    @property
    def grouping_columns(self) -> list[str]:
        """All but the title, which names a document rather than groups it."""
        return [name for name in self.columns if name != self.title_column]

    def title(self, document: int) -> str:
        return self.columns[self.title_column][document] if self.title_column else ""

    def label(self, document: int) -> str:
        return self.columns[self.label_column][document] if self.label_column else ""
