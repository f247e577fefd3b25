"""A file's text, a block or a line at a time."""

import codecs
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

import numpy as np

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.decoding import clean, guess_encoding
from explorer.corpus.reading.sources import Source

_SAMPLE_BLOCKS = 32  # 8 MB


class NotText(UserError):
    """Refuses a file that was named, and skips one that was found in a folder."""


class TextFile:
    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        self.encoding = encoding or guess_encoding(_sample(source))

    def blocks(self) -> Iterator[str]:
        if not self.encoding:
            raise NotText(
                "{name} is not a text file in a known encoding. "
                "Open plain text, CSV, Excel or JSON, choose the encoding, or save it again as UTF-8.",
                name=self.source.name,
            )
        try:
            for block in codecs.iterdecode(self.source.blocks(), self.encoding):
                limits.check_size(self.source.name, self.source.expected_size, limits.TOTAL_BYTES)
                yield block
        except UnicodeError:
            raise NotText(
                "{name} is not {encoding} text throughout. Choose another encoding, or save it again as UTF-8.",
                name=self.source.name,
                encoding=self.encoding,
            ) from None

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


def _sample(source: Source) -> bytes:
    """The whole of a small file, and the start of a large one up to the end of a character."""
    with closing(source.blocks()) as blocks:
        start, following = b"".join(islice(blocks, _SAMPLE_BLOCKS)), next(blocks, b"")
    # In each of the encodings, a space or a control byte at an odd offset is a character's last.
    ends = np.flatnonzero(np.frombuffer(following, np.uint8)[1::2] <= ord(" "))
    return start + (following[: 2 * ends[-1] + 2] if len(ends) else following)
