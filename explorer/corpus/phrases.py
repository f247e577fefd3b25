"""Finds the pairs of words that stand side by side far more often than chance would have it."""

from itertools import pairwise

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.cleaning import automatic_min_count
from explorer.corpus.stretches import Stretch
from explorer.corpus.vocabulary import Vocabulary

LEAST_NPMI = 0.5  # normalised pointwise mutual information: 0 by chance, 1 for words that never part

# English has no tags here to keep "such as" and "has been" out.
FUNCTION_WORDS = frozenset(
    """a about after all also an and another any are as at be because been before being between both but by can could
    did do does during each either for from had has have he her him his how however i if in into is it its least less
    many may me might more most much must my no nor not of off on only or other our out over same shall she should so
    some such than that the their them then there these they this those to too up upon us very was we were what when
    where whether which while who whom whose why will with would you your""".split()  # noqa: SIM905
)


def least_uses(word_count: int) -> int:
    """A phrase needs more evidence than a word, and a large text has too many pairs that merely recur."""
    return max(automatic_min_count(word_count) + 2, word_count // 1_000_000)


def find_phrases(
    stretches: list[Stretch], rows: np.ndarray, words: Vocabulary, least: int, seeds: np.ndarray
) -> Work[list[str]]:
    """`rows` gives each entry's row among the words, or -1 if it cannot be in a phrase.

    A pair needs `least` uses, and one of the entries that `seeds` marks.
    """
    stage = Message("Finding phrases")
    rows = np.where(rows < np.count_nonzero(words.counts >= least), rows, -1)
    parts = []
    for number, stretch in enumerate(stretches):
        yield Progress(stage, number / len(stretches) / 2)
        ids = rows[stretch.entries]
        is_seed = seeds[stretch.entries]
        at = np.flatnonzero(stretch.adjacent() & (ids[:-1] >= 0) & (ids[1:] >= 0) & (is_seed[:-1] | is_seed[1:]))
        parts.append(np.sort((ids[at].astype(np.int64) << 31 | ids[at + 1]) << 1 | stretch.touching()[at]))

    # Pairs are counted for a range of first words at a time, each range about as large as a stretch.
    total, phrases = words.counts.sum(), []
    cuts = np.cumsum(words.counts).searchsorted(np.linspace(0, total, len(parts) + 1)[1:-1])
    for number, span in enumerate(pairwise([0, *cuts.tolist(), len(words)])):
        yield Progress(stage, 0.5 + number / len(parts) / 2)
        seen = np.concatenate([part[slice(*part.searchsorted(np.array(span, np.int64) << 32))] for part in parts])
        seen.sort()
        pairs, firsts, counts = np.unique(seen >> 1, return_index=True, return_counts=True)
        lefts, rights = pairs >> 31, pairs & 0x7FFFFFFF
        information = np.log(counts / words.counts[lefts] * total / words.counts[rights])
        good = (counts >= least) & (lefts != rights) & (information > LEAST_NPMI * np.log(total / counts))
        mostly_touching = seen[firsts + (counts - 1) // 2] & 1
        found = zip(lefts[good].tolist(), rights[good].tolist(), mostly_touching[good].tolist(), strict=True)
        phrases += [words.words[left] + ("" if touch else " ") + words.words[right] for left, right, touch in found]
    return phrases
