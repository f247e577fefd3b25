"""A model as a JSON record and a shelf of arrays."""

from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.core.settings import Settings
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import VectorChoice
from explorer.models.registry import MODELS
from explorer.models.result import History, Result
from explorer.models.sparse import SparseRows
from explorer.models.subwords import Cutter, Subwords
from explorer.space.model import IMPORTED, Model
from explorer.storage.packing import Record, Shelf, checked_text, require, unpack_settings

_MATRICES = ("word_vectors", "context_vectors", "biases", "sketch")


def pack_model(model: Model, shelf: Shelf) -> Record:
    result = model.result
    if model.view is None:
        shelf.put_vocabulary("vocabulary", result.vocabulary)
    for name in _MATRICES:
        if (matrix := getattr(result, name)) is not None:
            shelf.put_floats(name, matrix)
    if result.singular_values is not None:
        shelf.put_floats("singular_values", result.singular_values[:, None])
    if result.sparse_vectors is not None:
        _pack_sparse(result.sparse_vectors, shelf / "sparse")
    shelf.put_floats("curve", result.history.curve)
    return {
        "name": model.name,
        "kind": result.kind,
        "settings": asdict(result.settings),
        "choice": asdict(model.choice),
        "words": len(result.vocabulary),
        "subwords": _pack_subwords(result.subwords, shelf / "subwords") if result.subwords else None,
        "epoch_losses": result.history.epoch_losses,
        "train_seconds": result.history.seconds,
        "stopped": result.history.stopped,
    }


def unpack_model(record: Record, shelf: Shelf, view: View | None) -> Model:
    vocabulary = view.vocabulary if view else shelf.vocabulary("vocabulary")
    size = record.get("words", len(vocabulary))
    require(0 < size <= len(vocabulary), "words")
    if size < len(vocabulary):
        vocabulary = Vocabulary(vocabulary.words[:size], vocabulary.counts[:size])
    settings_type = Settings if record["kind"] == IMPORTED else MODELS[record["kind"]].settings_type
    history = History(
        shelf.floats("curve", np.float64, columns=2),
        tuple(map(float, record["epoch_losses"])),
        float(record["train_seconds"]),
        bool(record["stopped"]),
    )
    offers = _unpack_sparse_model(shelf, size) if "sketch" in shelf else _unpack_dense_model(record, shelf, size)
    result = Result(record["kind"], unpack_settings(settings_type, record["settings"]), vocabulary, history, **offers)
    return Model(result, view, checked_text(record["name"])).choosing(
        unpack_settings(VectorChoice, record.get("choice", {}))
    )


def _unpack_dense_model(record: Record, shelf: Shelf, size: int) -> dict[str, Any]:
    offers: dict[str, Any] = {"word_vectors": shelf.floats("word_vectors", np.float32, size)}
    dimensions = offers["word_vectors"].shape[1]
    for name, columns in (("context_vectors", dimensions), ("biases", 2)):
        if name in shelf:
            offers[name] = shelf.floats(name, np.float32, size, columns)
    if "singular_values" in shelf:
        offers["singular_values"] = shelf.floats("singular_values", np.float32, dimensions, 1).ravel()
    if record.get("subwords"):
        offers["subwords"] = _unpack_subwords(record["subwords"], shelf / "subwords", dimensions)
    return offers


def _pack_sparse(matrix: SparseRows, shelf: Shelf) -> None:
    shelf.put_bounds("sizes", matrix.bounds)
    shelf.put_integers("columns", matrix.columns)
    shelf.put_floats("values", matrix.values[:, None])


def _unpack_sparse_model(shelf: Shelf, size: int) -> dict[str, Any]:
    cells = shelf / "sparse"
    values = cells.floats("values", np.float32, columns=1).ravel()
    columns = cells.integers("columns", np.int32, len(values), below=size)
    matrix = SparseRows(cells.bounds("sizes", len(values), size), columns, values, size)
    return {"sparse_vectors": matrix, "sketch": shelf.floats("sketch", np.float32, size)}


def _pack_subwords(subwords: Subwords, shelf: Shelf) -> Record:
    shelf.put_floats("vectors", subwords.vectors)
    if subwords.keys is not None and subwords.rows is not None:
        shelf.put_integers("keys", subwords.keys)
        shelf.put_integers("rows", subwords.rows)
    return asdict(subwords.cutter)


def _unpack_subwords(record: Record, shelf: Shelf, dimensions: int) -> Subwords:
    cutter = Cutter(int(record["shortest"]), int(record["longest"]), bool(record["jamo"]))
    vectors = shelf.floats("vectors", np.float32, columns=dimensions)
    require(len(vectors), "subwords")
    if "keys" not in shelf:
        return Subwords(cutter, vectors)
    keys = shelf.integers("keys", np.int64)
    require(len(keys) and (np.diff(keys) > 0).all(), "keys")
    return Subwords(cutter, vectors, keys, shelf.integers("rows", np.int32, len(keys), below=len(vectors)))
