"""Vectors for the n-grams of `<word>`, from which any word gets one (Bojanowski et al., 2017)."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

LONGEST_NGRAM = 255  # that a file may state: cutting a word takes a pass for each length

# FNV-1a's start and multiplier. fastText hashes to 32 bits; 64 tell every n-gram of a corpus apart.
_FNV: dict[type, tuple[int, int]] = {
    np.uint32: (0x811C9DC5, 0x01000193),
    np.uint64: (0xCBF29CE484222325, 0x100000001B3),
}


class Ngrams(NamedTuple):
    """The n-grams of some words, the shortest first."""

    owners: np.ndarray  # the number of the word
    starts: np.ndarray  # in its `Cutter.spell`
    lengths: np.ndarray
    keys: np.ndarray  # int64: a hash of the n-gram, never negative


class Share(NamedTuple):
    ngram: str
    share: float  # of the word's vector, along it; they add up to 1, and one that pulls away is negative


@dataclass(frozen=True)
class Cutter:
    shortest: int
    longest: int
    jamo: bool = False  # count the letters inside Hangul syllables (Park et al., 2018)

    def spell(self, word: str) -> str:
        return f"<{unicodedata.normalize('NFD', word) if self.jamo else word}>"

    def cut(self, words: Sequence[str], hash_type: type = np.uint64) -> Ngrams:
        """As in fastText, a bracket alone is no n-gram, and each UTF-8 byte is hashed with its sign extended."""
        spelled = [self.spell(word) for word in words]
        sizes = np.array([len(text) for text in spelled], np.int64)
        data = np.frombuffer("".join(spelled).encode("utf-8", "replace"), np.int8)
        first_bytes = np.flatnonzero(data >= -64)
        byte_counts = np.diff(first_bytes, append=len(data))
        values: np.ndarray = data.astype(hash_type)
        owners = np.repeat(np.arange(len(words)), sizes)
        places = np.arange(len(owners))
        starts = places - (np.cumsum(sizes) - sizes)[owners]
        room = sizes[owners] - starts

        basis, prime = map(hash_type, _FNV[hash_type])
        hashes = np.full(len(places), basis)
        found = [(places[:0], places[:0], hashes[:0])]
        for length in range(1, min(self.longest, sizes.max(initial=0)) + 1):
            fits = room[places] >= length
            places, hashes = places[fits], hashes[fits]
            firsts, counts = first_bytes[places + length - 1], byte_counts[places + length - 1]
            for byte in range(counts.max()):
                hashes = np.where(byte < counts, (hashes ^ values.take(firsts + byte, mode="clip")) * prime, hashes)
            if length >= self.shortest:
                kept = slice(None) if length > 1 else (starts[places] > 0) & (room[places] > 1)
                found.append((places[kept], np.full(len(places), length)[kept], hashes[kept]))
        places, lengths, hashes = map(np.concatenate, zip(*found, strict=True))
        return Ngrams(owners[places], starts[places], lengths, hashes.astype(np.int64) & (2**63 - 1))


@dataclass(frozen=True, eq=False)
class Subwords:
    """Without `keys` and `rows`, the vectors are the buckets of a fastText file, and every n-gram falls into one."""

    cutter: Cutter
    vectors: np.ndarray  # float32, (rows, dimensions); at least one row
    keys: np.ndarray | None = None  # int64, rising: the n-grams that occurred; at least one
    rows: np.ndarray | None = None  # int32: the row of each; those that occur in just the same words share one

    def locate(self, words: Sequence[str]) -> tuple[Ngrams, np.ndarray]:
        """The words' n-grams that have a vector, and the row of each."""
        if self.keys is None or self.rows is None:
            ngrams = self.cutter.cut(words, np.uint32)
            return ngrams, ngrams.keys % len(self.vectors)
        ngrams = self.cutter.cut(words)
        places = np.minimum(self.keys.searchsorted(ngrams.keys), len(self.keys) - 1)
        known = self.keys[places] == ngrams.keys
        return Ngrams(*(column[known] for column in ngrams)), self.rows[places[known]]

    def sums(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The sum of each word's n-gram vectors, and their number. Give it some thousands of words at a time."""
        from scipy.sparse import csr_array

        ngrams, rows = self.locate(words)
        uses = csr_array((np.ones(len(rows), np.float32), (ngrams.owners, rows)), (len(words), len(self.vectors)))
        return uses @ self.vectors, np.bincount(ngrams.owners, minlength=len(words))

    def vector(self, word: str) -> np.ndarray | None:
        """The mean of the word's n-grams, if any is known."""
        rows = self.locate([word])[1]
        return self.vectors[rows].mean(axis=0) if len(rows) else None

    def shares(self, word: str) -> list[Share]:
        """What each known n-gram adds to the word's vector, the most first."""
        ngrams, rows = self.locate([word])
        parts, spelled = self.vectors[rows].astype(np.float64), self.cutter.spell(word)
        along = parts @ parts.sum(axis=0)
        totals: dict[str, float] = {}
        for start, length, share in zip(ngrams.starts, ngrams.lengths, along / (along.sum() or 1), strict=True):
            ngram = spelled[start : start + length]
            totals[ngram] = totals.get(ngram, 0) + float(share)
        shares = [Share(readable(ngram) if self.cutter.jamo else ngram, share) for ngram, share in totals.items()]
        return sorted(shares, key=lambda found: -found.share)


def readable(jamo: str) -> str:
    """Syllables where they form, and otherwise the stand-alone letters, which fonts have."""
    letters = []
    for letter in unicodedata.normalize("NFC", jamo):
        if "\u1100" <= letter <= "\u1112" or "\u1161" <= letter <= "\u1175" or "\u11a8" <= letter <= "\u11c2":
            letter = unicodedata.lookup("HANGUL LETTER " + unicodedata.name(letter).split()[-1])
        letters.append(letter)
    return "".join(letters)
