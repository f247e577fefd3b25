"""Models that need PyTorch to be trained, with random numbers instead."""

import numpy as np

from explorer.models.elmo_network import shapes
from explorer.models.language import MARKS
from explorer.models.registry import MODELS
from explorer.models.result import History, Result
from explorer.space.model import Model


def stand_in(name, view):
    rng, size, kind = np.random.default_rng(0), len(view.vocabulary), MODELS[name]
    if name == "encoder":
        settings = kind.settings_type(encoder="/no/such/folder")
        offers = {"document_vectors": rng.random((len(view.included), 4), "f")}
    else:
        settings = kind.resolve(kind.settings_type(dim=4), view)
        weights = {part: rng.random(shape, "f") for part, shape in shapes(size + MARKS, 4).items()}
        offers = {"word_vectors": rng.random((size, 4), "f"), "parameters": weights}
    return Model(Result(name, settings, view.vocabulary, History.without_epochs(1.0), **offers), view)
