"""Cuts texts into pieces of bounded size, so that one huge line is no different from many small ones."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# The last line break, else the last sentence end, else the last space.
_BREAKS = [re.compile(pattern, re.DOTALL) for pattern in (r".*\n", r".*[.!?。]\s", r".*\s")]


class Block(NamedTuple):
    text: str
    start: int  # in all the texts joined by line breaks


def pieces(text: str, size: int) -> Iterator[Block]:
    """Consecutive slices of at most `size` characters, cut at the most natural break."""
    start = 0
    while len(text) - start > size:
        found = next(filter(None, (pattern.match(text, start, start + size) for pattern in _BREAKS)), None)
        end = found.end() if found else start + size
        yield Block(text[start:end], start)
        start = end
    yield Block(text[start:], start)


def blocks(texts: Iterable[str], size: int, document_starts: list[int]) -> Iterator[Block]:
    """The texts, each followed by a line break, in blocks of about `size`. Appends each text's place to the list."""
    held: list[str] = []
    start = end = 0
    for text in texts:
        if held and end - start + len(text) >= size:
            yield from _cut("".join(held), start, size)
            held, start = [], end
        document_starts.append(end)
        held += text, "\n"
        end += len(text) + 1
    yield from _cut("".join(held), start, size)


def _cut(text: str, start: int, size: int) -> Iterator[Block]:
    return (Block(piece.text, start + piece.start) for piece in pieces(text, size))
