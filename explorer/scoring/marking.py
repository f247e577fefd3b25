"""Any model sits any test."""

import numpy as np

from explorer.classifying import ClassifierSettings
from explorer.classifying.features import features_of
from explorer.classifying.logistic import begin_logistic
from explorer.classifying.split import split_documents
from explorer.core.messages import UserError
from explorer.core.work import Work
from explorer.core.worker import Worker
from explorer.scoring.exams import Analogies, Exam, Labels
from explorer.scoring.marks import Marks
from explorer.scoring.sentences import mark_sentence_pairs
from explorer.scoring.words import mark_analogies, mark_word_pairs
from explorer.space.documents import view_of
from explorer.space.model import Model


def mark_exam(model: Model, exam: Exam) -> Work[Marks]:
    if not exam.suits(model):
        raise unsuited(model, exam)
    if isinstance(exam, Labels):
        return (yield from _mark_labels(model, exam))
    if isinstance(exam, Analogies):
        return (yield from mark_analogies(model, exam))
    return (yield from (mark_sentence_pairs if exam.of_sentences else mark_word_pairs)(model, exam))


def unsuited(model: Model, exam: Exam) -> UserError:
    if isinstance(exam, Labels) and model.corpus is not exam.corpus:
        return UserError("These labels belong to another corpus than the model’s.")
    return UserError("This test needs word vectors, and the model has none. Train a word model such as Skip-gram.")


def _mark_labels(model: Model, exam: Labels) -> Work[Marks]:
    """The accuracy that `classify` gives, without the wait for its baselines."""
    usual, worker = ClassifierSettings(), Worker()
    split = yield from split_documents(view_of(model), exam.column, usual.hold_out, usual.seed)
    features = yield from features_of(model, split.is_training)
    try:
        predicted = (yield from begin_logistic(features, split, worker)).predicted
    finally:
        worker.end()
    answers = np.where(predicted < 0, split.majority, predicted)
    values, asked = (answers == split.truth).astype(float), split.is_held_out
    return Marks(exam, asked, asked, values, split.labels, split.truth, split.labels, answers)
