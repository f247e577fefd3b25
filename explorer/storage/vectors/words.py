"""The names of the rows, made fit for a vocabulary: text, composed, and each there once."""

import unicodedata
from collections.abc import Sequence
from itertools import compress, islice

import numpy as np

from explorer.core.work import Progress, Work
from explorer.corpus.reading.decoding import guess_encoding
from explorer.storage.tables import as_text
from explorer.storage.vectors.matrix import slices

WORDS_AT_ONCE = 50_000
_SAMPLE_RUNS = 20


def decode_words(runs: list[bytes], progress: Progress, encodings: Sequence[str]) -> Work[list[str]]:
    """word2vec cuts long words inside a character. Such bytes stay as escapes, which keeps the words apart."""
    sample = b"".join(islice((run for run in runs if not run.isascii()), _SAMPLE_RUNS))
    encoding = guess_encoding(sample, encodings) or "utf_8"
    words: list[str] = []
    for run in runs:
        yield progress
        words += composed(run.decode(encoding, "backslashreplace")).split("\n")[:-1]
    return words


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def one_line(word: str) -> str:
    return word.replace("\n", " ").replace("\r", " ")


def to_cell(word: str) -> str:
    """`as_text`, made reversible: a word that looks guarded already gets one more apostrophe."""
    bare = word.lstrip("'")
    return word if as_text(bare) == bare else "'" + word


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and to_cell(cell) != cell else cell


def repeated_rows(words: list[str], progress: Progress) -> Work[list[int]]:
    """The rows whose word came before. Sorting hashes is quicker than a dict, whose growth also holds the GIL."""
    hashes = np.empty(len(words), np.int64)
    for part in slices(len(words), 1, WORDS_AT_ONCE):
        yield progress
        hashes[part] = np.fromiter(map(hash, words[part]), np.int64)
    ordered = np.sort(hashes)
    suspects = np.flatnonzero(np.isin(hashes, ordered[1:][ordered[1:] == ordered[:-1]])).tolist()
    first: dict[str, int] = {}
    return [row for row in suspects if first.setdefault(words[row], row) != row]


def without_repeats(words: list[str], vectors: np.ndarray, progress: Progress) -> Work[tuple[list[str], np.ndarray]]:
    """A word keeps its first vector, as in gensim. The vectors are closed up in place."""
    if not (repeats := (yield from repeated_rows(words, progress))):
        return words, vectors
    keep = np.ones(len(words), bool)
    keep[repeats] = False
    kept: list[str] = []
    for part in slices(*vectors.shape):
        yield progress
        rows = vectors[part][keep[part]]
        vectors[len(kept) : len(kept) + len(rows)] = rows
        kept += compress(words[part], keep[part].tolist())
    return kept, vectors[: len(kept)]


def numbering_repeats(words: list[str], progress: Progress) -> Work[list[str]]:
    """Where the names are labels, rows that share one are different things, and none may be lost."""
    while repeats := (yield from repeated_rows(words, progress)):
        for row in repeats:
            words[row] = f"{words[row]} #{row + 1}"
    return words
