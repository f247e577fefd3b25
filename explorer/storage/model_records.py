"""A model as a JSON record and a shelf of arrays."""

from dataclasses import asdict

import numpy as np

from explorer.core.settings import Settings
from explorer.corpus.view import View
from explorer.models.registry import MODELS
from explorer.models.result import History, Result
from explorer.space.model import IMPORTED, Model
from explorer.storage.packing import Record, Shelf, checked_text, require, unpack_settings

_MATRICES = ("word_vectors", "context_vectors")


def pack_model(model: Model, shelf: Shelf) -> Record:
    result = model.result
    if model.view is None:
        shelf.put_vocabulary("vocabulary", result.vocabulary)
    for name in _MATRICES:
        if (matrix := getattr(result, name)) is not None:
            shelf.put_floats(name, matrix)
    shelf.put_floats("curve", result.history.curve)
    return {
        "name": model.name,
        "kind": result.kind,
        "settings": asdict(result.settings),
        "epoch_losses": result.history.epoch_losses,
        "train_seconds": result.history.seconds,
        "stopped": result.history.stopped,
    }


def unpack_model(record: Record, shelf: Shelf, view: View | None) -> Model:
    vocabulary = view.vocabulary if view else shelf.vocabulary("vocabulary")
    settings_type = Settings if record["kind"] == IMPORTED else MODELS[record["kind"]].settings_type
    history = History(
        shelf.floats("curve", np.float64, columns=2),
        tuple(map(float, record["epoch_losses"])),
        float(record["train_seconds"]),
        bool(record["stopped"]),
    )
    matrices = {name: shelf.floats(name, np.float32, len(vocabulary)) for name in _MATRICES if name in shelf}
    require(matrices and len(vocabulary), "vectors")
    result = Result(record["kind"], unpack_settings(settings_type, record["settings"]), vocabulary, history, **matrices)
    return Model(result, view, checked_text(record["name"]))
