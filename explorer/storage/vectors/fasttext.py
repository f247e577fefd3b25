"""fastText's .bin, as its `saveModel` writes it: arguments, dictionary, then a row for each word and each bucket."""

import struct

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.storage.vectors.matrix import MOST_DIMENSIONS, allocate, check_numbers
from explorer.storage.vectors.rows import take_records
from explorer.storage.vectors.stream import Stream, damaged
from explorer.storage.vectors.words import decode_words

MAGIC = struct.pack("<i", 793712314)
_VERSIONS = (11, 12)
_SUPERVISED = 3
_ENTRY_BYTES = 9  # after each word: its count, and whether it is a label


def read_fasttext(stream: Stream) -> Work[tuple[list[str], np.ndarray, None]]:
    version, dimensions, model, buckets, shortest, longest = _take(stream, "<4x2i24x4i12x")
    entries, word_count, pruned = _take(stream, "<2i12xq")
    if version not in _VERSIONS or pruned >= 0:
        raise _unsupported(stream.name)
    if not (0 < word_count <= entries and 0 < dimensions <= MOST_DIMENSIONS and buckets >= 0):
        raise damaged(stream.name)
    if version == 11 and model == _SUPERVISED:  # These have no n-grams, whatever they state.
        longest = 0

    runs, payloads = [], allocate(stream.name, (entries, _ENTRY_BYTES), np.uint8)
    while len(payloads):
        yield stream.progress
        run, rows = take_records(stream, b"\0", payloads)
        runs.append(run)
        if len(payloads := payloads[rows:]) and not stream.extend():
            raise damaged(stream.name)

    quantized, *shape = _take(stream, "<?2q")
    if quantized:
        raise _unsupported(stream.name)
    if shape != [word_count + buckets, dimensions]:
        raise damaged(stream.name)
    matrix = allocate(stream.name, (word_count + buckets, dimensions))
    yield from stream.fill(matrix)
    yield from check_numbers(stream.name, matrix, None, stream.progress)
    words = (yield from decode_words(stream.name, runs, stream.progress))[:word_count]
    return words, matrix[:word_count], None


def _take(stream: Stream, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, stream.take(struct.calcsize(layout)))


def _unsupported(name: str) -> UserError:
    return UserError(
        "{name} is a quantized fastText model, or one of an unknown version. Open its .vec file or the full .bin.",
        name=name,
    )
