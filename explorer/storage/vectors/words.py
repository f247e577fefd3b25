"""The names of the rows, made fit for a vocabulary: text, composed, and each there once."""

import codecs
import unicodedata
from itertools import compress, islice

import numpy as np

from explorer.core.work import Progress, Work
from explorer.corpus.reading.decoding import guess_encoding
from explorer.storage.tables import as_text
from explorer.storage.vectors.matrix import slices

WORDS_AT_ONCE = 50_000
_SAMPLE_WORDS = 1000


def decode_words(name: str, runs: list[bytes], progress: Progress) -> Work[list[str]]:
    """A byte that is no character stays as an escape, so that words which differ only there stay apart."""
    foreign = (word for run in runs if not run.isascii() for word in run.split(b"\n") if not word.isascii())
    sample = list(islice(foreign, _SAMPLE_WORDS))
    encoding = "utf-8" if 2 * sum(map(_is_utf8, sample)) >= len(sample) else guess_encoding(name, b" ".join(sample))
    words: list[str] = []
    for run in runs:
        yield progress
        words += composed(run.decode(encoding, "backslashreplace")).split("\n")[:-1]
    return words


def _is_utf8(word: bytes) -> bool:
    """word2vec cuts a long word at a count of bytes, so the last character may be half of one."""
    try:
        codecs.utf_8_decode(word, "strict", False)
    except UnicodeError:
        return False
    return True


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
