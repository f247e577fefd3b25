"""A file's bytes as text, a block at a time."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

import numpy as np
from charset_normalizer import from_bytes

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.sources import Source

_ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
_MOST_ODDNESS = 1.0  # the default, 0.2, refuses about one short CP949 file of reviews in a hundred
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x19]")
_LINE_END = re.compile(r"\r\r?\n|\r")


class NotText(UserError):
    """Refuses a file that was named, and skips one that was found in a folder."""

    reason = "not_text"


class UnknownEncoding(NotText):
    reason = "unknown_encoding"


def clean(text: str) -> str:
    """NFC, with "\\n" for every kind of line end, and no byte-order marks or NULs."""
    if "\r" in text:
        text = _LINE_END.sub("\n", text)
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\0", ""))


def guess_encoding(name: str, sample: bytes) -> str:
    match = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=_MOST_ODDNESS).best()
    if match is None:
        raise _not_text(name)
    return match.encoding


def _not_text(name: str) -> NotText:
    return NotText(
        "{name} is not a text file in a known encoding. "
        "Open plain text, CSV, Excel or JSON, choose the encoding, or save it again as UTF-8.",
        name=name,
    )


class TextFile:
    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        self.encoding = encoding or None  # a guess waits for the first byte outside ASCII

    def blocks(self) -> Iterator[str]:
        blocks = self._decoded()
        start = next(blocks, "")
        if start.startswith("%PDF-") or len(_CONTROL_CHARACTER.findall(start, 0, 4000)) > 1 + len(start[:4000]) / 50:
            raise _not_text(self.source.name)
        return chain([start], blocks)

    def lines(self) -> Iterator[str]:
        """Cleaned lines, without their ends."""
        unfinished: list[str] = []
        for block in self.blocks():
            # A carriage return at the end of a block may be the first part of a line end.
            end = max(block.rfind("\n"), block.rstrip("\r").rfind("\r")) + 1
            if end:
                lines = clean("".join([*unfinished, block[:end]])).split("\n")[:-1]
                unfinished = []
                yield from lines
            unfinished.append(block[end:])
            limits.check_length(self.source.name, sum(map(len, unfinished)))
        if last := clean("".join(unfinished)):
            yield from last.removesuffix("\n").split("\n")

    def _decoded(self) -> Iterator[str]:
        blocks = self._bytes()
        start = b""
        while not self.encoding:
            if not (start := next(blocks, b"")):
                return
            if start.isascii():
                yield start.decode("ascii")
            else:
                start, sample = _sample(start, blocks)
                self.encoding = guess_encoding(self.source.name, sample)
        try:
            yield from codecs.iterdecode(chain([start], blocks), self.encoding)
        except UnicodeError:
            raise UnknownEncoding(
                "{name} is not {encoding} text throughout. Choose another encoding, or save it again as UTF-8.",
                name=self.source.name,
                encoding=self.encoding,
            ) from None

    def _bytes(self) -> Iterator[bytes]:
        for block in self.source.blocks():
            limits.check_size(self.source.name, self.source.unpacked, limits.TOTAL_BYTES)
            yield block


def _sample(start: bytes, blocks: Iterator[bytes]) -> tuple[bytes, bytes]:
    """Read on from `start`. Returns all that was read, and the part of it that tells the encoding.

    That part begins with the first line outside ASCII, and does not end inside a character.
    """
    begin = start.rfind(b"\n", 0, np.argmax(np.frombuffer(start, np.uint8) > 127)) + 1
    read = bytearray(start)
    for block in blocks:
        # In each of the encodings, a space or a control byte at an odd offset is a character's last.
        ends = np.flatnonzero(np.frombuffer(block, np.uint8)[1::2] <= ord(" "))
        size = len(read)
        read += block
        if len(ends):
            return bytes(read), bytes(read[begin : size + 2 * ends[-1] + 2])
    return bytes(read), bytes(read[begin:])
