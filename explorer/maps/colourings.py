"""What colours a map of documents: a column, the main topic, or clusters."""

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.column_groups import RowGroups, group_rows
from explorer.maps.clusters import find_groups
from explorer.maps.directions import find_directions, sample_documents
from explorer.space.comparing import telling_words
from explorer.space.documents import DocumentSpace, view_of
from explorer.space.model import Model, best
from explorer.space.topics import topics_of

Colouring = RowGroups

MOST_COLOURS = 18
_WORDS_IN_A_NAME = 3
_DOCUMENTS_AT_ONCE = 10_000


def colouring(model: Model, column: str) -> Work[Colouring]:
    return (yield from group_rows(view_of(model).corpus.documents, column, MOST_COLOURS))


def topic_colouring(model: Model) -> Colouring:
    """By each document's largest topic, under the user's name for it or else its commonest words."""
    topics, shares = topics_of(model)
    given, words = dict(enumerate(model.topic_names)), model.vocabulary.words
    names = [
        _name(
            number,
            [given[number]]
            if given.get(number)
            else [words[row] for row in best(counts, _WORDS_IN_A_NAME) if counts[row]],
        )
        for number, counts in enumerate(topics.word_counts.T)
    ]
    return Colouring(names, np.where(shares.any(axis=1), shares.argmax(axis=1), -1).astype(np.int32))


def clusters(space: DocumentSpace) -> Work[Colouring]:
    """k-means on a sample, then every document to its nearest centre. The largest cluster comes first."""
    from sklearn.metrics import pairwise_distances_argmin

    stage, filled = Message("Finding clusters"), np.flatnonzero(~space.is_blank)
    directions = yield from find_directions(space)
    yield Progress(stage)
    centres = find_groups(directions.of_documents(sample_documents(space, _DOCUMENTS_AT_ONCE))).centres
    nearest = np.empty(len(filled), np.intp)
    for first in range(0, len(filled), _DOCUMENTS_AT_ONCE):
        yield Progress(stage, first / len(filled))
        part = slice(first, first + _DOCUMENTS_AT_ONCE)
        nearest[part] = pairwise_distances_argmin(directions.of_documents(filled[part]), centres)
    sizes = np.bincount(nearest)
    members, names = np.full(len(space.is_blank), -1, np.int32), []
    for number, cluster in enumerate(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]):
        yield Progress(stage, 1.0)
        documents = filled[nearest == cluster]
        members[documents] = number
        names.append(_name(number, [word for word, _ in telling_words(space.view, documents, _WORDS_IN_A_NAME)]))
    return Colouring(names, members)


def _name(number: int, words: list[str]) -> str:
    return f"{number + 1}. {', '.join(words)}".rstrip()
