"""One-hot vectors, the bag of words, the document-term matrix and TF-IDF."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked, dense
from explorer.models.term_counts import apply_tfidf, count_terms, fit_idf


@dataclass(frozen=True)
class CountingSettings(Settings):
    stage: str = setting(
        "matrix",
        label="Stage",
        help="Each stage builds on the one before it.",
        choices={"onehot": "One-hot", "bag": "Bag of words", "matrix": "Document-term matrix", "tfidf": "TF-IDF"},
    )


@dataclass(frozen=True, eq=False)
class Counted(Worked):
    one_hot: np.ndarray
    distances: np.ndarray  # between the one-hot vectors
    counts: np.ndarray
    frequencies: np.ndarray
    idf: np.ndarray
    tfidf: np.ndarray


def _work(text: Text, settings: CountingSettings) -> Work[Counted]:
    counts = yield from count_terms(text.stream)
    frequencies, idf = yield from fit_idf(counts)
    tfidf = yield from apply_tfidf(text.stream, idf)
    one_hot = np.eye(len(text.words))
    distances = np.linalg.norm(one_hot[:, None] - one_hot, axis=2)
    return Counted(text, settings, one_hot, distances, dense(counts), frequencies, idf, dense(tfidf))


_CHEERS = "광복절 만세\n대한민국 만세 독립 만세\n애국 독립 만세"

COUNTING = Lesson(
    name="counting",
    tab=mark("Counting"),
    title=mark("Text becomes numbers"),
    prose={
        "onehot": mark(
            "Give each word a dimension of its own. Every word is then exactly as far from every other, so these "
            "vectors know nothing of meaning. Click any two words’ cell."
        ),
        "bag": mark(
            "Add up a document’s one-hot vectors, and only the counts remain. Shuffle the words: the sentences "
            "change, and their bags do not."
        ),
        "matrix": mark(
            "Stack the bags: a row for each document, a column for each word. Documents with similar rows use similar "
            "words. Click a cell to see what it counts."
        ),
        "tfidf": mark(
            "A word that many documents use says little about any of them. TF-IDF scales each count by how rare the "
            "word is, and a word in every document weighs 0. Click a cell for its arithmetic."
        ),
    },
    examples=(
        Example(mark("Document-term matrix"), _CHEERS, CountingSettings("matrix"), (1, 1)),
        Example(
            mark("TF-IDF"),
            "대한민국 좋아요 대한민국 역사 좋아요\n공학 좋아요 나머진 관심 없어요\n저는 잘래요",
            CountingSettings("tfidf"),
        ),
        Example(
            mark("Word order"), "April is the cruelest month\nthe month is cruelest April", CountingSettings("bag")
        ),
        Example(mark("One-hot"), _CHEERS, CountingSettings("onehot")),
    ),
    room=Room(lines=6, line_words=10, different_words=14),
    work=_work,
    can_shuffle=True,
)
