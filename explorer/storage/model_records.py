"""A model as a JSON record and a shelf of arrays."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.core.settings import Settings
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.choice import VectorChoice
from explorer.models.encoder import reads_text
from explorer.models.registry import MODELS
from explorer.models.result import HeldOut, History, Result, Topics
from explorer.models.sparse import SparseRows
from explorer.models.subwords import LONGEST_NGRAM, Cutter, Subwords
from explorer.space.model import IMPORTED, Model
from explorer.storage.packing import Record, Shelf, checked_text, checked_texts, require, unpack_settings

_MATRICES = ("word_vectors", "context_vectors", "biases", "sketch", "document_vectors", "output_layer")
_COLUMNS = ("singular_values", "idf", "null_vector")


def pack_model(model: Model, shelf: Shelf) -> Record:
    result = model.result
    if model.view is None:
        shelf.put_vocabulary("vocabulary", result.vocabulary)
    for name in _MATRICES:
        if (matrix := getattr(result, name)) is not None:
            shelf.put_floats(name, matrix)
    for name in _COLUMNS:
        if (column := getattr(result, name)) is not None:
            shelf.put_floats(name, column[:, None])
    if result.sparse_vectors is not None:
        _pack_sparse(result.sparse_vectors, shelf / "sparse")
    if result.document_terms is not None:
        _pack_sparse(result.document_terms, shelf / "document_terms")
    shelf.put_floats("curve", result.history.curve)
    return {
        "name": model.name,
        "number": model.number,
        "kind": result.kind,
        "settings": asdict(result.settings),
        "choice": asdict(model.choice),
        "words": len(result.vocabulary),
        "subwords": _pack_subwords(result.subwords, shelf / "subwords") if result.subwords else None,
        "topics": _pack_topics(result.topics, model.topic_names, shelf / "topics") if result.topics else None,
        "parameters": _pack_parameters(result.parameters, shelf / "parameters"),
        "epoch_losses": result.history.epoch_losses,
        "train_seconds": result.history.seconds,
        "is_continued": result.is_continued,
        "software": result.software,
        "stopped": result.history.stopped,
        "held_out": _pack_held_out(result.history.held_out, shelf) if result.history.held_out else None,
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
        _unpack_held_out(record["held_out"], shelf) if record.get("held_out") else None,
    )
    offers = _unpack_documents(record, shelf, size, len(view.document_bounds) - 1) if view else {}
    if record.get("parameters"):
        offers["parameters"] = _unpack_parameters(record["parameters"], shelf / "parameters")
    if "sketch" in shelf:
        offers |= _unpack_sparse_model(shelf, size)
    elif "word_vectors" in shelf or not offers:
        offers |= _unpack_dense_model(record, shelf, size)
    offers["is_continued"] = bool(record.get("is_continued", " ← " in record["name"]))  # once told by the name alone
    offers["software"] = checked_text(record.get("software", ""))
    result = Result(record["kind"], unpack_settings(settings_type, record["settings"]), vocabulary, history, **offers)
    require(_is_whole(result, view), "model")
    names = checked_texts(record["topics"]["names"]) if result.topics else ()
    return Model(
        result, view, checked_text(record["name"]), topic_names=names, number=int(record.get("number", 0))
    ).choosing(unpack_settings(VectorChoice, record.get("choice", {})))


def _is_whole(result: Result, view: View | None) -> bool:
    if result.kind == IMPORTED:
        return view is None and not result.parameters
    if result.subwords and result.subwords.keys is None:  # Only a fastText file has buckets.
        return False
    kind = MODELS[result.kind]
    documents = result.document_terms.values if result.document_terms is not None else result.document_vectors
    if documents is not None and not ((kind.infer or reads_text(result)) and documents.any()):
        return False
    return view is not None and bool(result.parameters) == bool(kind.language_model) and kind.is_whole(result)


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


def _pack_held_out(held_out: HeldOut, shelf: Shelf) -> Record:
    record = asdict(held_out)
    shelf.put_floats("held_out_curve", record.pop("curve"))
    return record


def _unpack_held_out(record: Record, shelf: Shelf) -> HeldOut:
    counts = int(record["words"]), int(record["impossible"])
    losses = float(record["loss"]), float(record["unigram_loss"])
    require(0 <= counts[1] <= counts[0] > 0 and all(0 <= loss < 700 for loss in losses), "held_out")  # exp overflows
    return HeldOut(*counts, *losses, shelf.floats("held_out_curve", np.float64, columns=2))


def _pack_parameters(parameters: Mapping[str, np.ndarray], shelf: Shelf) -> Record:
    """Gives the shape of each array of floats, and None for whole numbers."""
    for name, array in parameters.items():
        if array.dtype.kind == "f":
            shelf.put_floats(name, array if array.ndim == 2 else array.reshape(-1, 1))
        else:
            shelf.put_integers(name, array)
    return {name: array.shape if array.dtype.kind == "f" else None for name, array in parameters.items()}


def _unpack_parameters(shapes: Record, shelf: Shelf) -> dict[str, np.ndarray]:
    return {
        name: shelf.integers(name, np.int64) if shape is None else shelf.floats(name, np.float32).reshape(shape)
        for name, shape in shapes.items()
    }


def _pack_sparse(matrix: SparseRows, shelf: Shelf) -> None:
    shelf.put_bounds("sizes", matrix.bounds)
    shelf.put_integers("columns", matrix.columns)
    shelf.put_floats("values", matrix.values[:, None])


def _unpack_sparse(shelf: Shelf, height: int, width: int) -> SparseRows:
    values = shelf.floats("values", np.float32, columns=1).ravel()
    columns = shelf.integers("columns", np.int32, len(values), below=width)
    return SparseRows(shelf.bounds("sizes", len(values), height), columns, values, width)


def _unpack_documents(record: Record, shelf: Shelf, size: int, documents: int) -> dict[str, Any]:
    offers: dict[str, Any] = {}
    if "values" in shelf / "document_terms":
        offers["document_terms"] = _unpack_sparse(shelf / "document_terms", documents, size)
    elif "document_vectors" in shelf:
        offers["document_vectors"] = shelf.floats("document_vectors", np.float32, documents)
        dimensions = offers["document_vectors"].shape[1]
        if "output_layer" in shelf:
            offers["output_layer"] = shelf.floats("output_layer", np.float32, size)
        if "null_vector" in shelf:
            offers["null_vector"] = shelf.floats("null_vector", np.float32, dimensions, 1).ravel()
        if record.get("topics"):
            offers["topics"] = _unpack_topics(record["topics"], shelf / "topics", size, dimensions)
    if offers and "idf" in shelf:
        offers["idf"] = shelf.floats("idf", np.float32, size, 1).ravel()
    return offers


def _pack_topics(topics: Topics, names: tuple[str, ...], shelf: Shelf) -> Record:
    shelf.put_floats("word_counts", topics.word_counts)
    shelf.put_floats("document_prior", topics.document_prior[:, None])
    return {"word_prior": topics.word_prior, "names": names}


def _unpack_topics(record: Record, shelf: Shelf, size: int, count: int) -> Topics:
    topics = Topics(
        shelf.floats("word_counts", np.float32, size, count),
        shelf.floats("document_prior", np.float32, count, 1).ravel(),
        float(record["word_prior"]),
    )
    require(topics.word_counts.min() >= 0 and topics.document_prior.min() > 0 < topics.word_prior < np.inf, "topics")
    return topics


def _unpack_sparse_model(shelf: Shelf, size: int) -> dict[str, Any]:
    matrix = _unpack_sparse(shelf / "sparse", size, size)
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
    require(len(vectors) and cutter.longest <= LONGEST_NGRAM, "subwords")
    if "keys" not in shelf:
        return Subwords(cutter, vectors)
    keys = shelf.integers("keys", np.int64)
    require(len(keys) and (np.diff(keys) > 0).all(), "keys")
    return Subwords(cutter, vectors, keys, shelf.integers("rows", np.int32, len(keys), below=len(vectors)))
