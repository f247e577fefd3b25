"""Bytes to text."""

import re
import unicodedata
from collections.abc import Sequence

from charset_normalizer import from_bytes

ENCODINGS = ("utf_8", "cp949", "utf_16", "cp1252")
_MOST_ODDNESS = 1.0  # the default, 0.2, refuses some short CP949 files of reviews
_ASCII_LINES = re.compile(rb"\n[\t\n\r -~]*\n")  # read alike in all but UTF-16, and would outweigh the rest
_LINE_END = re.compile(r"\r\r?\n|\r")


def guess_encoding(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str | None:
    match = from_bytes(_ASCII_LINES.sub(b"\n", data), cp_isolation=list(encodings), threshold=_MOST_ODDNESS).best()
    return match.encoding if match else None


def clean(text: str) -> str:
    """NFC, with "\\n" for every kind of line end, and no byte-order marks or NULs."""
    if "\r" in text:
        text = _LINE_END.sub("\n", text)
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\0", ""))
