"""The `words` and `spaces` tokenizers."""

from array import array
from collections.abc import Callable, Iterator

import numpy as np
import regex

from explorer.corpus.lexicon import Lexicon, Tokens, code_points
from explorer.corpus.stretches import ranges

Splitter = Callable[[str], Iterator[tuple[str, int, int]]]  # a chunk to its (form, start, length)

_WORD = regex.compile(
    r"""
    (?(DEFINE)(?<letters>[[\p{L}\p{N}\p{M}\u200c\u200d]--[\p{Han}\p{Hiragana}]]+))
      (?:\p{Latin}\.){2,}(?!\p{L})                  # U.S.
    | (?=[\p{L}\p{N}])(?&letters)
      (?: (?:[-_&]|(?<=\d)[.,](?=\d)|['’](?![sS]\b)) (?&letters) )*   # K-pop, R&D, 3.14, don't
      (?: (?<=\p{Latin})(?:\+\+|\#)(?!\w) )?        # C++, C#
      (?<possessive>['’][sS]\b)?
    | \p{Han}\p{M}* | \p{Hiragana}+                 # These scripts have no spaces to go by.
    | (?=\p{Emoji_Presentation})\X
    """,
    regex.VERBOSE | regex.VERSION1,
)
_LAST_SPACE = 0x3000
IS_SPACE = np.array([chr(code).isspace() for code in range(_LAST_SPACE + 2)])


def split_words(chunk: str) -> Iterator[tuple[str, int, int]]:
    if chunk.isascii() and chunk.isalnum():
        yield chunk.lower(), 0, len(chunk)
        return
    for match in _WORD.finditer(chunk):
        word = match[0][:-2] if match["possessive"] else match[0]
        yield word.lower().replace("’", "'"), match.start(), len(word)


def keep_whole(chunk: str) -> Iterator[tuple[str, int, int]]:
    yield chunk, 0, len(chunk)


class ChunkTokenizer(dict[str, int]):
    """Splits on white space, and looks inside each distinct chunk only once. Maps chunks to their numbers."""

    def __init__(self, split: Splitter, lexicon: Lexicon) -> None:
        self._split = split
        self._lexicon = lexicon
        self._parts = array("i")  # (entry, start, length) for the tokens of every chunk
        self._bounds = array("q", [0])

    def __missing__(self, chunk: str) -> int:
        for form, start, length in self._split(chunk):
            self._parts.extend((self._lexicon[form, ""], start, length))
        self._bounds.append(len(self._parts) // 3)
        self[chunk] = len(self)
        return len(self) - 1

    def tokenize(self, text: str) -> Tokens:
        chunks = np.fromiter(map(self.__getitem__, text.split()), np.intp)
        is_space = IS_SPACE.take(code_points(" " + text), mode="clip")
        chunk_starts = np.flatnonzero(is_space[:-1] & ~is_space[1:])

        bounds = np.frombuffer(self._bounds, np.int64)
        firsts = bounds[chunks]
        sizes = bounds[chunks + 1] - firsts
        rows = ranges(firsts, firsts + sizes)
        entries, starts, lengths = np.frombuffer(self._parts, np.intc).reshape(-1, 3).take(rows, axis=0).T
        return Tokens(entries, starts + np.repeat(chunk_starts, sizes), lengths)
