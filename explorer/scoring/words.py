"""Analogies and word pairs, by gensim's rules: any letter case, and the 300,000 most frequent words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.sparse import runs
from explorer.scoring.exams import Analogies, Pairs
from explorer.scoring.marks import Marks
from explorer.space.model import Model

MOST_WORDS = 300_000
_QUESTIONS_AT_ONCE = 4096
_ASKED_AT_ONCE = 512
_ROWS_AT_ONCE = 40  # of scores, which then stay in the processor's cache
_WORDS_AT_ONCE = 8192
_SPARSE_CELLS_AT_ONCE = 200_000

_spellings: WeakKeyDictionary[Vocabulary, tuple[dict[str, int], np.ndarray]] = WeakKeyDictionary()


def scoring(fraction: float | None = None) -> Progress:
    return Progress(Message("Scoring"), fraction)


def _key(word: str) -> str:
    return word.upper().replace(" ", "_")  # Formats that part words by spaces write New_York.


def _spelled(vocabulary: Vocabulary) -> tuple[dict[str, int], np.ndarray]:
    """The most frequent spelling of a word stands for them all: its row by key, and for each row."""
    if vocabulary not in _spellings:
        firsts: dict[str, int] = {}
        rows = [firsts.setdefault(_key(word), row) for row, word in enumerate(vocabulary.words[:MOST_WORDS])]
        _spellings[vocabulary] = firsts, np.array(rows, np.intp)
    return _spellings[vocabulary]


def rows_of(words: Sequence[str], vocabulary: Vocabulary) -> np.ndarray:
    """-1 for a word that it lacks."""
    firsts = _spelled(vocabulary)[0]
    return np.array([firsts.get(_key(word), -1) for word in words], np.intp)


def mark_word_pairs(model: Model, exam: Pairs) -> Work[Marks]:
    rows = rows_of(exam.texts, model.vocabulary)[exam.questions]
    is_answered, cosines, matrix = (rows >= 0).all(axis=1), np.zeros(len(rows)), _matrix(model)
    for numbers in _batches(np.flatnonzero(is_answered), rows):
        yield scoring(numbers[0] / len(rows))
        first, second = rows[numbers].T
        scales = model.inverse_lengths[first] * model.inverse_lengths[second]
        cosines[numbers] = (matrix[first] * matrix[second]).sum(axis=1) * scales
    return Marks(exam, np.ones_like(is_answered), is_answered, cosines)


def mark_analogies(model: Model, exam: Analogies) -> Work[Marks]:
    rows = rows_of(exam.texts, model.vocabulary)[exam.questions]
    is_answered, answers = (rows >= 0).all(axis=1), np.full(len(rows), -1)
    for numbers in _batches(np.flatnonzero(is_answered), rows):
        answers[numbers] = yield from _solve(model, rows[numbers, :3], scoring(numbers[0] / len(rows)))
    is_right = (answers >= 0) & (np.append(_spelled(model.vocabulary)[1], -1)[answers] == rows[:, 3])
    values, asked = is_right.astype(float), np.ones_like(is_answered)
    return Marks(exam, asked, is_answered, values, exam.sections, exam.section_of, model.vocabulary.words, answers)


def _solve(model: Model, questions: np.ndarray, progress: Progress) -> Work[np.ndarray]:
    """3CosAdd. The cosine with b - a + c is a sum of three cosines, and questions share most of their words."""
    asked, places = np.unique(questions, return_inverse=True)
    places = places.reshape(-1, 3)
    order = np.lexsort(places.T[1::-1])
    edges = np.flatnonzero(np.diff(places[order, :2], axis=0).any(axis=1)) + 1
    groups = [part for same in np.split(order, edges) for part in np.array_split(same, -(-len(same) // _ROWS_AT_ONCE))]
    matrix, standing_for = _matrix(model), _spelled(model.vocabulary)[1]
    directions = matrix[asked] * model.inverse_lengths[asked, None]
    answers, highest = np.full(len(questions), -1), np.full(len(questions), -np.inf)
    for start, end in _blocks(matrix, len(standing_for)):
        yield progress
        if isinstance(matrix, np.ndarray):
            closeness = directions @ matrix[start:end].T
        else:
            closeness = (matrix[start:end] @ directions.T).T.toarray(order="C")
        closeness *= model.inverse_lengths[start:end]
        # A question's own words cannot be its answer. With all else positive, `abs` keeps that true for a too.
        closeness += 2
        own = np.flatnonzero(np.isin(standing_for[start:end], asked))
        closeness[asked.searchsorted(standing_for[start + own]), own] = -np.inf
        found = np.empty_like(answers)
        for group in groups:
            a, b = places[group[0], :2]
            scores = closeness[places[group, 2]]
            scores += closeness[b] - np.abs(closeness[a])
            found[group] = scores.argmax(axis=1)
        at_a, at_b, at_c = closeness[places.T, found]
        found_scores = at_c + (at_b - np.abs(at_a))
        is_better = found_scores > highest
        answers[is_better], highest[is_better] = start + found[is_better], found_scores[is_better]
    return answers


def _matrix(model: Model) -> Any:
    sparse = model.result.sparse_vectors
    return model.word_vectors if sparse is None else sparse.as_scipy()


def _blocks(matrix: Any, count: int) -> Iterator[tuple[int, int]]:
    edges = {*range(0, count, _WORDS_AT_ONCE), count}
    if not isinstance(matrix, np.ndarray):
        edges |= {first for first, _ in runs(matrix.indptr[: count + 1], _SPARSE_CELLS_AT_ONCE)}
    return pairwise(sorted(edges))


def _batches(numbers: np.ndarray, rows: np.ndarray) -> Iterator[np.ndarray]:
    """Runs of questions that have few enough words between them."""
    if len(numbers) > _QUESTIONS_AT_ONCE or len(set(rows[numbers].ravel().tolist())) > _ASKED_AT_ONCE:
        for half in np.array_split(numbers, 2):
            yield from _batches(half, rows)
    elif len(numbers):
        yield numbers
