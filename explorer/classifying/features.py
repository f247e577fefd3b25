"""A model's vectors for every document, with all that is fitted to documents fitted to the training ones alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.classifying.streams import only_words, select
from explorer.core.messages import Message
from explorer.core.settings import Settings
from explorer.core.work import Progress, Work, relay
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.encoder import infer_texts, reads_text
from explorer.models.kind import ModelKind
from explorer.models.registry import MODELS
from explorer.space.documents import blank_documents, infer, own_vectors, squared_lengths, view_of
from explorer.space.model import Model
from explorer.space.pooling import USUAL_POOLING, Pooler


@dataclass(frozen=True, eq=False)
class Features:
    vectors: Any  # an array or SciPy's CSR
    is_blank: np.ndarray
    vocabulary: Vocabulary | None  # None if the model reads texts as they are
    embed: Callable[[Any], Work[Any]]  # new documents: a stream over that vocabulary, or else strings


def features_of(model: Model, is_training: np.ndarray) -> Work[Features]:
    view, result = view_of(model), model.result
    if reads_text(result):  # It has learned nothing from any of the documents.
        vectors = own_vectors(result)
        return Features(vectors, (yield from squared_lengths(vectors)) == 0, None, partial(infer_texts, result))
    if result.has_documents:
        return (yield from refit(MODELS[result.kind], result.settings, view, is_training))
    pooler = yield from Pooler.of(model, (yield from select(view, is_training)), USUAL_POOLING)
    is_blank = yield from blank_documents(view, len(model.vocabulary))
    return Features((yield from pooler.pool(view)), is_blank, model.vocabulary, pooler.pool)


def refit(kind: ModelKind, settings: Settings, view: View, is_training: np.ndarray) -> Work[Features]:
    """Trains the model again, on the training documents and their own vocabulary, and infers the other documents."""
    counts = (yield from select(view, is_training)).vocabulary.counts
    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= view.min_count)]
    whole = yield from only_words(view, kept)
    stage = Message("Training {model} on the training rows", model=Message(kind.label))
    training = kind.train((yield from select(whole, is_training)), settings)
    result = yield from relay(training, lambda progress: Progress(stage, progress.fraction))
    parts = [own_vectors(result), (yield from infer(result, (yield from select(whole, ~is_training))))]
    stacked = stack(parts)
    yield Progress(stage)
    places = np.where(is_training, np.cumsum(is_training), np.cumsum(~is_training) + is_training.sum()) - 1
    return Features(stacked[places], np.diff(whole.document_bounds) == 0, result.vocabulary, partial(infer, result))


def stack(parts: list[Any]) -> Any:
    from scipy.sparse import vstack

    return np.vstack(parts) if isinstance(parts[0], np.ndarray) else vstack(parts, format="csr")
