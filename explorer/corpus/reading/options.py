"""How to read the files. Whatever is left out is guessed."""

from dataclasses import dataclass
from typing import Literal

from explorer.core.messages import UserError

NO_HEADER = 0
ONE_COLUMN = "\n"  # a separator that no line holds
NAMED_SEPARATORS = {"tab": "\t", "none": ONE_COLUMN}  # for the command line


@dataclass(frozen=True)
class ReadOptions:
    text_columns: tuple[str, ...] = ()  # joined by line breaks
    label_column: str | None = None  # "" for none
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    header_row: int | None = None  # counted from 1, as in a spreadsheet, or NO_HEADER
    document_per: Literal["line", "file"] | None = None
    drop_duplicates: bool = False

    def __post_init__(self) -> None:
        if self.separator and (len(self.separator) > 1 or self.separator in '"\r'):
            raise UserError(
                "{separator} cannot separate columns. Use one character, such as a comma or a tab.",
                separator=repr(self.separator),
            )
        if self.encoding:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise UserError(
                    "There is no encoding called {encoding}. Try utf-8, cp949, utf-16 or cp1252.",
                    encoding=self.encoding,
                ) from None
