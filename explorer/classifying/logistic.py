"""scikit-learn's logistic regression on unit vectors, with its penalty chosen on the validation documents."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.classifying.features import Features, stack
from explorer.classifying.split import Split
from explorer.classifying.verdict import Classifier
from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.core.worker import Worker

_FITTING = Message("Fitting the logistic regression")
_STRENGTHS = (1.0, 4.0, 16.0, 64.0, 256.0)  # scikit-learn's C, the inverse of the penalty
_UNVALIDATED_STRENGTH = 16.0
_MOST_WEIGHTS = 5_000_000  # the solver holds some 30 copies; past this, the rarest words are left out
_PRODUCTS_IN_THIS_PROCESS = 200_000  # a fit this small ends before another process could start
_DOCUMENTS_AT_ONCE = 10_000
_NUMBERS_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Linear:
    weights: np.ndarray  # dimensions × labels
    biases: np.ndarray  # minus infinity for a label that it never saw

    def probabilities(self, vectors: Any) -> np.ndarray:
        from scipy.special import softmax
        from sklearn.preprocessing import normalize

        return softmax(normalize(vectors[:, : len(self.weights)]) @ self.weights + self.biases, axis=1)

    def classify(self, embed: Callable[[Any], Work[Any]], documents: Any) -> Work[np.ndarray]:
        return self.probabilities((yield from embed(documents)))


@dataclass(frozen=True, eq=False)
class _Rows:
    """Some rows of a matrix, in pieces. Pickled whole, they would hold the GIL and stall the window."""

    vectors: Any
    documents: np.ndarray
    width: int

    def __iter__(self) -> Iterator[Any]:
        for documents in np.array_split(self.documents, min(len(self.documents), self._pieces)):
            yield self.vectors[documents][:, : self.width]

    def __reduce__(self) -> tuple:
        return list, (), None, iter(self)

    @property
    def _pieces(self) -> int:
        return 1 + self.vectors.size // _NUMBERS_AT_ONCE


def begin_logistic(features: Features, split: Split, worker: Worker) -> Work[Classifier]:
    """A large fit, which cannot be interrupted, starts in the worker at once. The work collects it."""
    fitted, validating = split.learnable(features.is_blank)
    documents, labels = np.concatenate([fitted, validating]), len(split.labels)
    rows = _Rows(features.vectors, documents, _MOST_WEIGHTS // labels)
    task = rows, split.truth[documents], len(fitted), labels
    if features.vectors.size * labels <= _PRODUCTS_IN_THIS_PROCESS:
        return _classifier(fit_linear(*task), features)
    return _classifier(worker.result(worker.submit(fit_linear, *task), Progress(_FITTING)), features)


def _classifier(fitting: Work[Linear], features: Features) -> Work[Classifier]:
    linear = yield from fitting
    predicted = np.empty(len(features.is_blank), np.int32)
    for first in range(0, len(predicted), _DOCUMENTS_AT_ONCE):
        yield Progress(Message("Predicting the labels"), first / len(predicted))
        part = slice(first, first + _DOCUMENTS_AT_ONCE)
        predicted[part] = linear.probabilities(features.vectors[part]).argmax(axis=1)
    predicted[features.is_blank] = -1
    return Classifier(predicted, features.vocabulary, partial(linear.classify, features.embed))


def fit_linear(
    rows: Iterable[Any], truth: np.ndarray, fitted: int, labels: int, chosen: float = _UNVALIDATED_STRENGTH
) -> Work[Linear]:
    """The rows after the first `fitted` choose the penalty, and then join the last fit. Without any, it is `chosen`."""
    yield Progress(_FITTING)
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss
    from sklearn.preprocessing import normalize

    vectors = normalize(stack(list(rows)), copy=False)
    centre, scale = np.zeros(vectors.shape[1]), 1.0
    if isinstance(vectors, np.ndarray):  # Learned vectors can crowd into a narrow cone, which would slow the solver.
        centre = vectors.mean(axis=0)
        scale = float(np.sqrt(vectors.var(axis=0).sum())) or 1.0
        vectors = (vectors - centre) / scale
    regression, least = LogisticRegression(max_iter=300, warm_start=True), np.inf
    for number, strength in enumerate(_STRENGTHS if fitted < len(truth) else ()):
        _solve(regression.set_params(C=strength), vectors[:fitted], truth[:fitted])
        yield Progress(_FITTING, (number + 1) / (len(_STRENGTHS) + 1))
        loss = log_loss(truth[fitted:], regression.predict_proba(vectors[fitted:]), labels=regression.classes_)
        if loss >= least:
            break
        chosen, least = strength, loss
    _solve(regression.set_params(C=chosen), vectors, truth)

    weights, biases, seen = np.zeros((vectors.shape[1], labels)), np.full(labels, -np.inf), regression.classes_
    biases[seen] = 0
    scored = seen[-len(regression.coef_) :]  # Of two labels, scikit-learn scores only the second.
    weights[:, scored] = regression.coef_.T / scale
    biases[scored] = regression.intercept_ - centre @ weights[:, scored]
    return Linear(weights.astype(np.float32), biases)


def _solve(regression: Any, vectors: Any, truth: np.ndarray) -> None:
    from threadpoolctl import threadpool_limits

    # It warns when it stops short of its tolerance, and when the labels are many for the rows.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=UserWarning):
        regression.fit(vectors, truth)
