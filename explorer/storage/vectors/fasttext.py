"""fastText's .bin, as its `saveModel` writes it: arguments, dictionary, then a row for each word and each bucket."""

import struct
from itertools import islice

import numpy as np

from explorer.core.messages import UserError
from explorer.core.work import Progress, Work
from explorer.models.subwords import LONGEST_NGRAM, Cutter, Subwords
from explorer.storage.vectors.matrix import MOST_DIMENSIONS, allocate, check_numbers, slices
from explorer.storage.vectors.rows import take_records
from explorer.storage.vectors.stream import Stream, damaged
from explorer.storage.vectors.words import decode_words

MAGIC = struct.pack("<i", 793712314)
_VERSIONS = (11, 12)
_SUPERVISED = 3
_END_OF_LINE = "</s>"
_NUMBERS_AT_ONCE = 1 << 18
_ENTRY_BYTES = 9  # after each word: its count, and whether it is a label


def read_fasttext(stream: Stream) -> Work[tuple[list[str], np.ndarray, Subwords | None]]:
    version, dimensions, model, buckets, shortest, longest = _take(stream, "<4x2i24x4i12x")
    entries, word_count, pruned = _take(stream, "<2i12xq")
    if version not in _VERSIONS or pruned >= 0:
        raise _unsupported(stream.name)
    if not (
        0 < word_count <= entries and 0 < dimensions <= MOST_DIMENSIONS and buckets >= 0 and longest <= LONGEST_NGRAM
    ):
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
    words = (yield from decode_words(runs, stream.progress, ["utf_8"]))[:word_count]
    vectors = matrix[:word_count]
    cutter = Cutter(max(shortest, 1), longest)
    if not buckets or cutter.longest < cutter.shortest:
        return words, vectors, None
    subwords = Subwords(cutter, matrix[word_count:])
    yield from _average_with_ngrams(runs, vectors, subwords, stream.progress)
    return words, vectors, subwords


def _average_with_ngrams(runs: list[bytes], vectors: np.ndarray, subwords: Subwords, progress: Progress) -> Work[None]:
    """The n-grams are those of each word as the file spells it, which may not be composed."""
    spellings = (word for run in runs for word in run.decode(errors="replace").split("\n")[:-1])
    for part in slices(len(vectors), vectors.shape[1] + 100, _NUMBERS_AT_ONCE):
        yield progress
        words = list(islice(spellings, part.stop - part.start))
        sums, counts = subwords.sums(words)
        has_ngrams = np.array([[word != _END_OF_LINE] for word in words])
        np.divide(vectors[part] + sums, counts[:, None] + 1, out=vectors[part], where=has_ngrams)


def _take(stream: Stream, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, stream.take(struct.calcsize(layout)))


def _unsupported(name: str) -> UserError:
    return UserError(
        "{name} is a quantized fastText model, or one of an unknown version. Open its .vec file or the full .bin.",
        name=name,
    )
