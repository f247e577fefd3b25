"""A vector file's bytes, read once from start to end."""

import codecs
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import chain

import numpy as np
from charset_normalizer.utils import identify_sig_or_bom

from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.reading.sources import Source

LONGEST_ROW = 1 << 22  # bytes


class Stream:
    def __init__(self, source: Source, files: ExitStack) -> None:
        self.source = source
        self.name = source.name
        self._blocks: Iterator[bytes] = files.enter_context(closing(source.blocks()))
        first = next(self._blocks, b"")
        encoding, mark = identify_sig_or_bom(first)
        self._blocks = chain([first.removeprefix(mark) if encoding == "utf_8" else first], self._blocks)
        if encoding == "utf_16":  # The kernels find numbers by their ASCII bytes.
            self._blocks = codecs.iterencode(codecs.iterdecode(self._blocks, encoding, "replace"), "utf_8")
        self.data = b""  # read, and not yet taken
        while self.data.count(b"\n") < 4 and len(self.data) < LONGEST_ROW and self.extend():
            pass
        if b"\n" not in self.data and b"\0" not in self.data:  # Excel for Mac ends lines with a carriage return.
            self.data = self.data.replace(b"\r", b"\n")
            self._blocks = (block.replace(b"\r", b"\n") for block in self._blocks)

    @property
    def progress(self) -> Progress:
        return Progress(Message("Opening {name}", name=self.name), self.source.position / max(self.source.size, 1))

    @property
    def fraction_taken(self) -> float:
        return (self.progress.fraction or 1) * max(self.source.unpacked - len(self.data), 1) / self.source.unpacked

    def extend(self) -> bool:
        """Add a block to `data`. False at the end of the file."""
        if len(self.data) > LONGEST_ROW:
            raise damaged(self.name)
        block = next(self._blocks, b"")
        self.data += block
        return bool(block)

    def take(self, size: int) -> bytes:
        while len(self.data) < size:
            if not self.extend():
                raise damaged(self.name)
        taken, self.data = self.data[:size], self.data[size:]
        return taken

    def fill(self, array: np.ndarray) -> Work[None]:
        place = array.reshape(-1).view(np.uint8)
        while len(place):
            yield self.progress
            part = np.frombuffer(self.take(min(len(place), LONGEST_ROW // 8)), np.uint8)
            place[: len(part)] = part
            place = place[len(part) :]


def damaged(name: str) -> UserError:
    return UserError("{name} is damaged or cut short. Download it again, or export it again.", name=name)
