"""Every model that can be trained, by the name that the command line and saved projects use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings
from explorer.core.work import Work, finish
from explorer.corpus.stream import WordStream
from explorer.corpus.vocabulary import Vocabulary
from explorer.models import word2vec
from explorer.models.choice import AS_TRAINED, VectorChoice
from explorer.models.result import Result


@dataclass(frozen=True)
class ModelKind:
    name: str
    label: str
    summary: str
    settings_type: type[Settings]
    train: Callable[[WordStream, Any], Work[Result]]  # takes a settings_type
    resolve: Callable[[Any, WordStream], Settings]  # fills in the automatic values, at once
    choice: VectorChoice = AS_TRAINED


def _word2vec(name: str, label: str, summary: str) -> ModelKind:
    train, resolve = partial(word2vec.train, name), partial(word2vec.resolve, name)
    return ModelKind(name, label, summary, word2vec.Word2VecSettings, train, resolve)


MODELS: dict[str, ModelKind] = {
    kind.name: kind
    for kind in (
        _word2vec("skipgram", mark("Skip-gram"), mark("Each word predicts the words around it; best for rare words.")),
        _word2vec("cbow", mark("CBOW"), mark("The words around a blank predict what fills it; the fastest to train.")),
    )
}


def warm_up() -> None:
    """Compile, or load from the cache, all that training with the default output layer needs."""
    bounds = np.array([0, 2], np.int64)
    stream = WordStream(Vocabulary(["a", "b"], np.ones(2, np.int64)), np.arange(2, dtype=np.int32), bounds, bounds)
    for kind in MODELS.values():
        settings: Any = kind.settings_type
        finish(kind.train(stream, settings(epochs=1)))
