"""Groups a word's vectors into senses, and names each by its telling words."""

import warnings
from dataclasses import dataclass

import numpy as np

from explorer.corpus.companions import signed_log_likelihood
from explorer.corpus.phrases import FUNCTION_WORDS
from explorer.senses.uses import Uses
from explorer.space.model import unit

MOST_SENSES = 8
_USES_PER_SENSE = 2  # at least, on average, when the number of senses is found
_MOST_LINKS = 30
# By the number of uses. At modularity's usual 1, one sense is split by its topics; few uses, by chance.
_RESOLUTIONS = {50: 0.45, 150: 0.75}
_WORDS_IN_NAME = 4
_WORTH = {"verb": 0.5, "adjective": 0.5, "adverb": 0.1, "negation": 0.1}  # in a name, where a noun has 1


@dataclass(frozen=True, eq=False)
class Senses:
    layer: int
    members: np.ndarray  # the sense of each use; the commonest is 0
    order: np.ndarray  # the uses, the most typical of their senses first
    words: list[list[str]]  # for each sense, those that set its sentences apart

    @property
    def names(self) -> list[str]:
        return [f"{number}  {', '.join(words)}".strip() for number, words in enumerate(self.words, 1)]


def directions(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors from the mean, which is what all the word's uses share. Zeros if they are all alike."""
    offsets = vectors - vectors[0]
    if np.abs(offsets).max() <= 1e-5 * np.abs(vectors).max():
        return np.zeros_like(vectors)
    return unit(offsets - offsets.mean(axis=0))


def nearest(units: np.ndarray, count: int) -> np.ndarray:
    """For each, the others that are closest, in no order."""
    cosines = units @ units.T
    np.fill_diagonal(cosines, -np.inf)
    return np.argpartition(-cosines, count - 1, axis=1)[:, :count].copy()


def find_senses(uses: Uses, vectors: np.ndarray, layer: int, count: int | None = None) -> Senses:
    units = directions(vectors[layer])
    members = group(units, count)
    centres = unit(np.array([units[members == sense].mean(axis=0) for sense in range(members.max() + 1)]))
    typicality = (units * centres[members]).sum(axis=1) if members.any() else np.ones(len(units))
    return Senses(layer, members, np.argsort(-typicality, kind="stable"), _telling_words(uses, members, typicality))


def group(units: np.ndarray, count: int | None = None) -> np.ndarray:
    """Spectral clustering of the graph of nearest neighbours, so that a loose sense counts as much as a tight one.

    Without a count, it takes the grouping of the highest modularity.
    """
    from scipy.sparse import csr_array
    from sklearn.cluster import KMeans
    from sklearn.manifold import spectral_embedding

    size = len(units)
    counts = (
        [min(count, max(size - 1, 2))] if count else range(1, min(MOST_SENSES, max(size // _USES_PER_SENSE, 2)) + 1)
    )
    if size < 3 or not units.any():
        return np.arange(size) if units.any() and counts[0] > 1 else np.zeros(size, np.intp)
    ends = nearest(units, min(round(1.5 * size**0.5), max(size // 5, 2 if size > 6 else 1), _MOST_LINKS))
    starts = np.arange(size, dtype=np.int32).repeat(ends.shape[1])
    links = csr_array((np.ones(ends.size), (starts, ends.ravel().astype(np.int32))), (size, size))
    with warnings.catch_warnings(action="ignore"):  # of a graph in pieces, which is what clear senses give
        axes = spectral_embedding(links + links.T, n_components=max(counts), drop_first=False, random_state=0)
        trials = [KMeans(each, n_init=5, random_state=0).fit_predict(unit(axes[:, :each])) for each in counts]
    resolution = float(np.interp(size, list(_RESOLUTIONS), list(_RESOLUTIONS.values())))
    members = max(trials, key=lambda trial: _modularity(trial[starts], trial[ends.ravel()], resolution))
    return np.argsort(np.argsort(-np.bincount(members), kind="stable"))[members]


def _modularity(one_end: np.ndarray, other_end: np.ndarray, resolution: float) -> float:
    """From the groups at the two ends of each link (Reichardt and Bornholdt, 2006)."""
    shares = np.bincount(np.append(one_end, other_end)) / (2 * len(one_end))
    return float(np.mean(one_end == other_end) - resolution * shares @ shares)


def _telling_words(uses: Uses, members: np.ndarray, typicality: np.ndarray) -> list[list[str]]:
    """Commoner in a sense's sentences than in the other senses', and ranked by G² against the whole corpus.

    A word weighs more close to the use, and in a typical sentence, which decides where most words occur once.
    """
    view, sizes = uses.view, [len(each) for each in uses.company]
    rows, columns = np.unique(np.concatenate(uses.company), return_inverse=True)
    closeness = np.concatenate([1 / (2 + np.arange(size)) for size in sizes])
    counts, weights = np.zeros((2, members.max() + 1, len(rows)))
    np.add.at(counts, (members.repeat(sizes), columns), 1)
    np.add.at(weights, (members.repeat(sizes), columns), closeness * np.maximum(typicality, 0.01).repeat(sizes))
    words = [view.vocabulary.words[row] for row in rows]
    worth = np.array([_WORTH.get(view.part_of_speech(row), 1) for row in rows])
    is_content = np.array([word.lower() not in FUNCTION_WORDS and word != uses.word for word in words], bool)
    rates, totals, names = counts / np.bincount(members)[:, None], view.vocabulary.counts[rows], []
    for inside, weight, rate in zip(counts, weights, rates, strict=True):
        scores = signed_log_likelihood(inside, totals, inside.sum(), view.vocabulary.counts.sum())
        scores = (1 + np.maximum(scores, 0)) * worth * weight / np.sqrt(np.maximum(inside, 1))
        order = np.argsort(-scores, kind="stable")
        is_telling = is_content & (inside > 0) & (rate >= rates.max(axis=0))
        names.append([words[at] for at in order[is_telling[order]][:_WORDS_IN_NAME]])
    return names
