"""Views, bookmarks and replays as JSON records and arrays."""

import math
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from explorer.maps.relations import Relations
from explorer.maps.settings import MapSettings
from explorer.maps.sight import Bookmark, Sight
from explorer.space.model import Model
from explorer.space.neighbours import ANALOGY_METHODS
from explorer.space.replay import Replay
from explorer.storage.packing import Record, Shelf, checked_text, checked_texts, require, unpack_settings


def sight_of_version_1(window: Record) -> Record:
    subject = {None: "", False: "words", True: "documents"}[window.get("maps_documents")]
    return asdict(Sight()) | {
        "query": window["query"],
        "subject": subject,
        "map_settings": window["map"],
        "colour_by": window.get("colour_by", ""),
        "pinned": [],
        "document_query": window["query"] or None,
    }


def unpack_sight(record: Record) -> Sight:
    settings, relations = (
        unpack_settings(MapSettings, record["map_settings"]),
        unpack_settings(Relations, record["relations"]),
    )
    typed = relations.across, relations.up, relations.on_axes, relations.pairs, relations.words
    checked_texts(
        [*settings.only_words, *relations.opened, relations.root, *(text for text in typed if text is not None)]
    )
    require(all(type(number) is int and 0 <= number < 2**31 for number in settings.only_documents), "documents")
    require(record["subject"] in ("", "words", "documents", "relations"), "subject")
    require(record["analogy_method"] in ANALOGY_METHODS, "method")
    require(isinstance(record["document_query"], str | int | None), "query")
    return Sight(
        checked_text(record["query"]),
        record["subject"],
        settings,
        checked_text(record["colour_by"]),
        relations,
        checked_texts(record["pinned"]),
        record["analogy_method"],
        record["document_query"],
    )


def pack_bookmark(bookmark: Bookmark, models: Sequence[Model]) -> Record:
    model = [each.result for each in models].index(bookmark.result)
    return {"name": bookmark.name, "model": model, "sight": asdict(bookmark.sight), "camera": bookmark.camera}


def unpack_bookmark(record: Record, models: Sequence[Model]) -> Bookmark:
    camera = None
    if record["camera"] is not None:
        x, y, zoom = map(float, record["camera"])
        camera = x, y, zoom
        require(math.isfinite(x + y) and 0.01 < zoom < 10_000, "camera")
    return Bookmark(checked_text(record["name"]), models[record["model"]].result, unpack_sight(record["sight"]), camera)


def pack_replay(replay: Replay, shelf: Shelf) -> None:
    shelf.put_floats("epochs", replay.epochs[:, None])
    shelf.put_bytes("frames", replay.frames)


def unpack_replay(shelf: Shelf, model: Model) -> Replay:
    epochs, frames = shelf.floats("epochs", np.float64, columns=1).ravel(), shelf.bytes("frames")
    require(
        frames.ndim == 3 and frames.size and len(frames) == len(epochs) > 1 and (np.diff(epochs) > 0).all(), "frames"
    )
    require(model.has_words and frames.shape[1] <= len(model.vocabulary), "frames")
    return Replay(epochs, frames, model.vocabulary)
