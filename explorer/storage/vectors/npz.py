"""NumPy's archive of one array of words and one matrix. Arrays of objects are pickles, and are never loaded."""

import tokenize
from contextlib import ExitStack
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.lib import format as npy

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.corpus.reading.sources import Source
from explorer.storage.vectors.matrix import MOST_DIMENSIONS, allocate, slices
from explorer.storage.vectors.stream import Stream, damaged
from explorer.storage.vectors.words import WORDS_AT_ONCE, composed, one_line

_USUAL_NAMES = ("words.npy", "vectors.npy")


class _Array(NamedTuple):
    stream: Stream
    shape: tuple[int, ...]
    by_column: bool
    dtype: np.dtype


def read_npz(name: str, members: list[Source], files: ExitStack) -> Work[tuple[list[str], np.ndarray]]:
    members = sorted(members, key=lambda member: member.name not in _USUAL_NAMES)
    arrays = [_header(name, Stream(member, files)) for member in members]
    pairs = (
        (words, matrix)
        for words in arrays
        for matrix in arrays
        if words.dtype.kind in "US" and matrix.dtype.kind in "fiu" and len(matrix.shape) == 2
        if words.shape == matrix.shape[:1] and words.dtype.itemsize and 0 < matrix.shape[1] <= MOST_DIMENSIONS
    )
    if not (pair := next(pairs, None)):
        raise UserError(
            "{name} does not hold an array of words and a matrix with a row for each. Pickled arrays are not read. "
            "Save it with numpy.savez(path, words=numpy.array(words, dtype=str), vectors=vectors).",
            name=name,
        )
    vectors = yield from _values(name, pair[1], np.float32)
    stored = yield from _values(name, pair[0], pair[0].dtype.newbyteorder("="))
    if stored.dtype.kind == "U" and stored.view(np.uint32).max(initial=0) > 0x10FFFF:
        raise damaged(name)
    words: list[str] = []
    for part in slices(len(stored), 1, WORDS_AT_ONCE):
        yield pair[0].stream.progress
        encoded = (word if isinstance(word, bytes) else word.encode(errors="replace") for word in stored[part].tolist())
        words += [composed(one_line(word.decode(errors="backslashreplace"))) for word in encoded]
    return words, vectors


def _header(name: str, stream: Stream) -> _Array:
    stream.name = name
    head = BytesIO(stream.data)
    try:
        read = npy.read_array_header_1_0 if npy.read_magic(head) == (1, 0) else npy.read_array_header_2_0
        array = _Array(stream, *read(head))
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError):
        raise damaged(name) from None
    if min(array.shape, default=0) < 0:
        raise damaged(name)
    stream.take(head.tell())
    return array


def _values(name: str, array: _Array, dtype: np.dtype | type) -> Work[np.ndarray]:
    stored = allocate(name, array.shape[::-1] if array.by_column else array.shape, array.dtype)
    yield from array.stream.fill(stored)
    if stored.dtype == dtype and not array.by_column:
        return stored
    values = allocate(name, array.shape, dtype)
    with np.errstate(all="ignore"):  # What overflows is refused later.
        values[...] = stored.T if array.by_column else stored
    return values
