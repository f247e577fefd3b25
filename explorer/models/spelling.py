"""A vocabulary as weighted means of n-gram rows.

N-grams that occur in just the same words get just the same updates, so they share one row, and a word's own row is
that of the n-grams which no other word has. This leaves the model as it is, at a third of the memory.
"""

from dataclasses import dataclass

import numpy as np

from explorer.core.work import Work
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import PREPARING
from explorer.models.sparse import SparseRows
from explorer.models.subwords import Cutter, Subwords

_WORDS_AT_ONCE = 5000
_KEYS_AT_ONCE = 400_000


@dataclass(frozen=True, eq=False)
class Spelling:
    cutter: Cutter
    means: SparseRows  # its product with the rows gives the words' vectors
    own_rows: np.ndarray  # of each word
    keys: np.ndarray  # as in Subwords
    rows: np.ndarray

    def subwords(self, vectors: np.ndarray) -> Subwords | None:
        return Subwords(self.cutter, vectors, self.keys, self.rows) if len(self.keys) else None


def spell(vocabulary: Vocabulary, cutter: Cutter) -> Work[Spelling]:
    """The rows are numbered from the most used."""
    from scipy.sparse import csr_array

    words, parts = vocabulary.words, []
    for first in range(0, len(words), _WORDS_AT_ONCE):
        yield PREPARING
        ngrams = cutter.cut(words[first : first + _WORDS_AT_ONCE])
        parts.append(((ngrams.owners + first).astype(np.int32), ngrams.keys))
    owners, occurrences = map(np.concatenate, zip(*parts, strict=True))
    keys, numbers = yield from _number_keys(occurrences)
    yield PREPARING
    # An n-gram's signature is the sum of its words' random marks.
    marks = np.random.default_rng(0).integers(2**64, size=len(words), dtype=np.uint64)
    signatures = np.zeros(len(keys), np.uint64)
    np.add.at(signatures, numbers, marks[owners])
    yield PREPARING
    distinct, found = np.unique(np.concatenate([marks, signatures]), return_inverse=True)
    yield PREPARING
    uses = np.zeros(len(distinct))
    uses[found] = np.concatenate([vocabulary.counts, np.bincount(numbers, vocabulary.counts[owners])])
    ranks = np.argsort(np.argsort(-uses, kind="stable")).astype(np.int32)
    own_rows, rows = np.split(ranks[found], [len(words)])
    yield PREPARING
    owners = np.concatenate([np.arange(len(words), dtype=np.int32), owners])
    weights = (1 / np.bincount(owners)).astype(np.float32)[owners]
    means = csr_array((weights, (owners, np.concatenate([own_rows, rows[numbers]]))), (len(words), len(distinct)))
    return Spelling(cutter, SparseRows.of(means), own_rows, keys, rows)


def _number_keys(keys: np.ndarray) -> Work[tuple[np.ndarray, np.ndarray]]:
    """As np.unique with the inverse, but a range of keys at a time. Being hashes, they fill the ranges evenly."""
    count = min(1 + len(keys) // _KEYS_AT_ONCE, 256)
    ranges = (keys // ((2**63 - 1) // count)).clip(max=count - 1).astype(np.uint8)
    distinct, numbers, taken = [], np.empty(len(keys), np.intp), 0
    for number in range(count):
        yield PREPARING
        places = np.flatnonzero(ranges == number)
        found, inverse = np.unique(keys[places], return_inverse=True)
        distinct.append(found)
        numbers[places], taken = inverse + taken, taken + len(found)
    return np.concatenate(distinct), numbers
