"""Questions to a topic model: what each topic is about, where it occurs, and how many topics to look for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings
from explorer.core.work import Progress, StopEarly, Work, relay
from explorer.corpus.column_groups import group_rows
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View
from explorer.models.lda import LDA, LdaSettings
from explorer.models.result import Topics, TrainingProgress
from explorer.models.sparse import runs
from explorer.space.copies import find_copies
from explorer.space.documents import view_of
from explorer.space.model import Model, best

USUAL_RELEVANCE = 0.6  # the best for naming topics in Sievert and Shirley, 2014
MOST_GROUPS = 24
_TYPICAL = 30
_COHERENT_WORDS = 10
_NUMBERS_AT_ONCE = 1_000_000
_MEASURING = Message("Measuring the topics")


class Topic(NamedTuple):
    number: int  # from 0
    share: float  # of the text's words
    coherence: float  # from -1 to 1
    typical: list[int]  # the documents with most of it, no text twice


class TopicWord(NamedTuple):
    row: int
    word: str
    in_topic: float  # how many of its uses belong to the topic
    overall: int


class Shares(NamedTuple):
    groups: list[str]
    sizes: np.ndarray  # the documents with words in each group
    shares: np.ndarray  # (groups, topics): the mean of those documents' shares


@dataclass(frozen=True, kw_only=True)
class CoherenceProgress(Progress):
    points: tuple[tuple[int, float], ...]  # so far


def topics_of(model: Model) -> tuple[Topics, np.ndarray]:
    """With each document's shares of them."""
    topics, shares = model.result.topics, model.result.document_vectors
    if topics is None or shares is None:
        raise UserError("This model has no topics. Train LDA to find them.")
    return topics, shares


def describe_topics(model: Model) -> Work[list[Topic]]:
    (topics, shares), view = topics_of(model), view_of(model)
    scores = yield from coherences(topics, view)
    copies = yield from find_copies(view.corpus.documents.texts)
    is_listed = copies.collapse(np.diff(view.document_bounds) > 0) > 0
    found = []
    for number, share in enumerate((topics.sizes / topics.sizes.sum()).tolist()):
        yield Progress(_MEASURING, 1.0)
        typical = best(np.where(is_listed, shares[:, number], -np.inf), _TYPICAL)
        found.append(Topic(number, share, scores[number], typical[shares[typical, number] > share].tolist()))
    return found


def topic_words(model: Model, number: int, relevance: float, count: int) -> list[TopicWord]:
    """By λ log P(word | topic) + (1 − λ) log (P(word | topic) / P(word)), where λ is `relevance`.

    So 1 gives the topic's commonest words, and 0 those most particular to it.
    """
    topics, vocabulary = topics_of(model)[0], model.vocabulary
    used = np.flatnonzero(topics.word_counts[:, number])
    in_topic, overall = topics.word_counts[used, number].astype(np.float64), vocabulary.counts[used]
    rows = used[best(np.log(in_topic / overall ** (1 - relevance)), count)].tolist()
    return [
        TopicWord(row, vocabulary.words[row], float(topics.word_counts[row, number]), int(vocabulary.counts[row]))
        for row in rows
    ]


def topic_shares(model: Model, column: str) -> Work[Shares]:
    """Numbers and dates come in order, binned if they have many values. A group with no words is left out."""
    from scipy.sparse import csr_array

    shares, view = topics_of(model)[1], view_of(model)
    groups = yield from group_rows(view.corpus.documents, column, MOST_GROUPS)
    counted = np.flatnonzero((groups.members >= 0) & (np.diff(view.document_bounds) > 0))
    sizes = np.bincount(groups.members[counted], minlength=len(groups.names))
    sums = np.zeros((len(sizes), shares.shape[1]))
    for part in np.array_split(counted, 1 + shares.size // _NUMBERS_AT_ONCE):
        yield Progress(_MEASURING)
        cells = groups.members[part], np.arange(len(part))
        sums += csr_array((np.ones(len(part)), cells), (len(sizes), len(part))) @ shares[part]
    kept = np.flatnonzero(sizes)
    return Shares([groups.names[group] for group in kept], sizes[kept], sums[kept] / sizes[kept, None])


def coherences(topics: Topics, stream: WordStream) -> Work[list[float]]:
    """For each topic, the mean NPMI (Bouma, 2009) over the pairs of its commonest words, by shared documents.

    A pair that shares none scores -1, and a topic with no pair 0.
    """
    tops = []
    for counts in topics.word_counts.T:
        yield Progress(_MEASURING)
        tops.append(best(np.where(counts > 0, counts, -np.inf), _COHERENT_WORDS))
    words = np.unique(np.concatenate(tops))
    together = yield from _shared_documents(stream, words)
    documents, scores = np.count_nonzero(np.diff(stream.document_bounds)), []
    for top in tops:
        places = words.searchsorted(top)
        chances = together[np.ix_(places, places)] / documents
        one, other = np.triu_indices(len(top), 1)
        both, alone = chances[one, other], chances.diagonal()
        npmi, mixed = np.where(both > 0, 0.0, -1.0), (both > 0) & (both < 1)
        npmi[mixed] = np.log(both[mixed] / (alone[one] * alone[other])[mixed]) / -np.log(both[mixed])
        scores.append(float(npmi.mean()) if len(npmi) else 0.0)
    return scores


def _shared_documents(stream: WordStream, words: np.ndarray) -> Work[np.ndarray]:
    from scipy.sparse import csr_array

    places, bounds = np.full(len(stream.vocabulary), -1, np.int32), stream.document_bounds
    places[words] = np.arange(len(words))
    together = np.zeros((len(words), len(words)), np.int32)
    for first, end in runs(bounds, _NUMBERS_AT_ONCE // 5):
        yield Progress(_MEASURING, first / len(bounds))
        columns = places.take(stream.ids[bounds[first] : bounds[end]])
        kept = np.flatnonzero(columns >= 0)
        edges = kept.searchsorted(bounds[first : end + 1] - bounds[first])
        has = csr_array((np.ones(len(kept), np.int32), columns[kept], edges), (end - first, len(words)))
        has.sum_duplicates()
        has.data[:] = 1
        pairs = (has.T @ has).tocoo()
        together[pairs.row, pairs.col] += pairs.data
    return together


def coherence_by_count(view: View, settings: Settings, counts: Sequence[int]) -> Work[list[tuple[int, float]]]:
    """The mean coherence of a model with each number of topics. Stopping keeps those that were finished."""
    assert isinstance(settings, LdaSettings)
    view.require_words()
    trials = [replace(settings, topics=count) for count in counts]
    seconds = [LDA.estimate(trial, view).seconds for trial in trials]
    points: list[tuple[int, float]] = []
    done = 0.0

    def as_part(progress: Progress) -> Progress:
        nonlocal done
        trial = len(points)
        if isinstance(progress, TrainingProgress) and progress.fraction is not None:
            done = (sum(seconds[:trial]) + seconds[trial] * progress.fraction) / sum(seconds)
        return CoherenceProgress(Message("Trying {count} topics", count=counts[trial]), done, points=tuple(points))

    with suppress(StopEarly):
        for count, trial in zip(counts, trials, strict=True):
            result = yield from relay(LDA.train(view, trial), as_part)
            assert result.topics
            if result.history.stopped:
                break
            scores = yield from relay(coherences(result.topics, view), as_part)
            points.append((count, float(np.mean(scores))))
    return points
