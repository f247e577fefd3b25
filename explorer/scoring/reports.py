"""One model on one test, section by section, with the reasons for what it could not answer."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain

import numpy as np

from explorer.core.messages import Message, mark
from explorer.core.work import Work
from explorer.corpus.view import tokens_of
from explorer.scoring.exams import Labels, Pairs
from explorer.scoring.marks import Marks, Score
from explorer.scoring.words import MOST_WORDS, rows_of, scoring
from explorer.space.model import Model

_QUESTIONS_EXAMINED = 60
_WORDS_NAMED = 3

_RARE = mark("Words such as {words} occur less often than the minimum count, {min_count:,}.")
_BEYOND = mark("Words such as {words} are not among the {top:,} most frequent, which are all that count here.")
_DROPPED = mark("The cleaning removed words such as {words} before training.")
_SPLIT = mark(
    "The analysis splits or changes forms such as {words}, so the model never saw them whole. "
    "To test them, open the text with the Spaces tokenizer."
)
_ABSENT = mark("Words such as {words} never occur in the text that the model learned from.")


@dataclass(frozen=True, eq=False)
class Section:
    name: str
    members: np.ndarray  # the numbers of its questions
    score: Score
    reason: Message | None  # why it has no score


@dataclass(frozen=True, eq=False)
class Report:
    marks: Marks
    whole: Section
    sections: list[Section]
    missing: frozenset[str]  # the test's words that the model lacks


def report_on(model: Model, marks: Marks) -> Work[Report]:
    exam, missing = marks.exam, frozenset[str]()
    if not isinstance(exam, Labels) and exam.kind != "sentence-pairs":
        rows = rows_of(exam.texts, model.vocabulary)
        missing = frozenset(word for word, row in zip(exam.texts, rows, strict=True) if row < 0)

    def section(name: str, among: np.ndarray) -> Work[Section]:
        yield scoring()
        members, score = np.flatnonzero(among), marks.score(among)
        reason = None if score.exists else (yield from _why_no_score(model, marks, members, missing))
        return Section(name, members, score, reason)

    sections = []
    for number, name in enumerate(marks.sections if any(marks.sections) else ()):
        sections.append((yield from section(name, marks.is_asked & (marks.section_of == number))))
    return Report(marks, (yield from section("", marks.is_asked)), sections, missing)


def _why_no_score(model: Model, marks: Marks, members: np.ndarray, missing: frozenset[str]) -> Work[Message]:
    exam = marks.exam
    if isinstance(exam, Labels):
        return Message("Too few different texts have this label for any to be held out.")
    if isinstance(exam, Pairs) and marks.is_answered.any():
        return Message("A rank correlation needs pairs that differ in rating and in cosine, and too few here do.")
    if not missing:
        return Message("In every pair there is a sentence with no word that the model knows.")
    questions = [exam.question(number) for number in members[:_QUESTIONS_EXAMINED]]
    words = [word for word, _ in Counter(chain(*questions)).most_common() if word in missing]
    view, by_reason = model.view, defaultdict(list)
    analysed = (
        (yield from tokens_of(words, view.corpus.analysis.settings, view.cleaning)) if view else [[]] * len(words)
    )
    for word, parts in zip(words, analysed, strict=True):
        by_reason[_reason(model, word, parts)].append(word)
    # The one that stands in the way of the most questions.
    reason = max(by_reason, key=lambda each: len(questions) - sum(map(set(by_reason[each]).isdisjoint, questions)))
    named, top = ", ".join(by_reason[reason][:_WORDS_NAMED]), min(len(model.vocabulary), MOST_WORDS)
    return Message(reason, words=named, top=top, min_count=view.min_count if view else 0)


def _reason(model: Model, word: str, parts: list[str]) -> str:
    view = model.view
    if (view or model).vocabulary.find(word) is not None:
        return _BEYOND
    if view and view.rare.find(word) is not None:
        return _RARE
    if view and view.why_dropped(word):
        return _DROPPED
    is_changed = [part.lower() for part in parts] != [word.lower()]
    return _SPLIT if is_changed and (rows_of(parts, model.vocabulary) >= 0).any() else _ABSENT
