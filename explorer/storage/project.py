"""A project, and its file. docs/project-format.md describes what is written."""

import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from explorer import __version__
from explorer.core.files import remove_abandoned_drafts
from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import Corpus
from explorer.maps.sight import Bookmark, Sight
from explorer.models.result import Result
from explorer.space.model import Model
from explorer.space.replay import Replay
from explorer.storage.archive import DAMAGE, Arrays, fitting_in_memory, read_arrays, read_manifest, write_archive
from explorer.storage.corpus_records import pack_corpus, pack_view, unpack_cleaning, unpack_corpus, unpack_view
from explorer.storage.model_records import pack_model, unpack_model
from explorer.storage.packing import Shelf, require
from explorer.storage.sight_records import (
    pack_bookmark,
    pack_replay,
    sight_of_version_1,
    unpack_bookmark,
    unpack_replay,
    unpack_sight,
)

SUFFIX = ".embx"
FORMAT = "embedding-explorer-project"
VERSION = 2


@dataclass(frozen=True, eq=False)
class Project:
    corpora: Mapping[Corpus, Cleaning] = field(default_factory=dict)  # each with its cleaning for the next model
    models: tuple[Model, ...] = ()  # oldest first
    layouts: Mapping[Model, np.ndarray] = field(default_factory=dict)  # finished t-SNE maps of the top words
    document_layouts: Mapping[Model, np.ndarray] = field(default_factory=dict, kw_only=True)
    replays: Mapping[Result, Replay] = field(default_factory=dict, kw_only=True)
    bookmarks: tuple[Bookmark, ...] = field(default=(), kw_only=True)
    # What the window was showing.
    corpus: Corpus | None = None
    model: Model | None = None
    sight: Sight | None = None  # None follows the model


def save_project(project: Project, path: Path, smallest: bool = False) -> Work[None]:
    saving = Progress(Message("Saving {name}", name=path.name))
    arrays: Arrays = {}
    shelf = Shelf(arrays)
    corpora, models = list(project.corpora), project.models
    views = list(dict.fromkeys(model.view for model in models if model.view))
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION, "written_by": __version__}
    manifest |= {"corpora": [], "views": [], "models": []}
    for number, (corpus, cleaning) in enumerate(project.corpora.items()):
        yield saving
        record = pack_corpus(corpus, shelf / "corpora" / number)
        manifest["corpora"].append(record | {"cleaning": asdict(cleaning)})
    for number, view in enumerate(views):
        yield saving
        record = pack_view(view, shelf / "views" / number)
        manifest["views"].append(record | {"corpus": corpora.index(view.corpus)})
    for number, model in enumerate(models):
        yield saving
        record = pack_model(model, shelf / "models" / number)
        manifest["models"].append(record | {"view": views.index(model.view) if model.view else None})
        for name, layouts in (("tsne", project.layouts), ("document_tsne", project.document_layouts)):
            if model in layouts:
                (shelf / "models" / number).put_floats(name, layouts[model])
        if model.result in project.replays:
            pack_replay(project.replays[model.result], shelf / "models" / number / "replay")
    manifest["bookmarks"] = [pack_bookmark(each, models) for each in project.bookmarks]
    manifest["window"] = {
        "corpus": corpora.index(project.corpus) if project.corpus else None,
        "model": models.index(project.model) if project.model else None,
        "sight": project.sight and asdict(project.sight),
    }
    yield from write_archive(path, manifest, arrays, saving.stage, smallest)


def open_project(path: Path, stage: Message | None = None) -> Work[Project]:
    stage = stage or Message("Opening {name}", name=path.name)
    try:
        file = path.open("rb")
    except OSError as error:
        raise UserError("Cannot open {name}: {reason}.", name=path, reason=error.strerror) from error
    with fitting_in_memory(path.name):
        try:
            with file, zipfile.ZipFile(file) as archive:
                manifest = read_manifest(archive)
                require(manifest["format"] == FORMAT and manifest["version"] >= 1, "format")
                if manifest["version"] <= VERSION:
                    arrays = yield from read_arrays(archive, stage)
                    project = yield from _unpack(manifest, Shelf(arrays), Progress(stage, 1.0))
                    remove_abandoned_drafts(path)
                    return project
        except DAMAGE as error:
            raise UserError("{name} is damaged, or is not a project file. Try another copy.", name=path.name) from error
    raise UserError("{name} was saved by a newer Embedding Explorer. Update to open it.", name=path.name)


def _unpack(manifest: dict[str, Any], shelf: Shelf, working: Progress) -> Work[Project]:
    cleanings, views, models, layouts, document_layouts, replays = {}, [], [], {}, {}, {}
    for number, record in enumerate(manifest["corpora"]):
        yield working
        corpus = unpack_corpus(record, shelf / "corpora" / number)
        cleanings[corpus] = unpack_cleaning(record["cleaning"])
    corpora = list(cleanings)
    for number, record in enumerate(manifest["views"]):
        yield working
        views.append(unpack_view(record, shelf / "views" / number, corpora[record["corpus"]]))
    for number, record in enumerate(manifest["models"]):
        yield working
        place = shelf / "models" / number
        models.append(model := unpack_model(record, place, _pick(views, record["view"])))
        if "tsne" in place:
            layouts[model] = place.floats("tsne", np.float32, columns=2)
            require(len(layouts[model]) <= len(model.vocabulary), "tsne")
        if "document_tsne" in place:
            document_layouts[model] = place.floats("document_tsne", np.float32, columns=2)
        if "frames" in place / "replay":
            replays[model.result] = unpack_replay(place / "replay", model)
    window = manifest["window"]
    sight = sight_of_version_1(window) if manifest["version"] == 1 else window["sight"]
    return Project(
        cleanings,
        tuple(models),
        layouts,
        document_layouts=document_layouts,
        replays=replays,
        bookmarks=tuple(unpack_bookmark(record, models) for record in manifest.get("bookmarks", ())),
        corpus=_pick(corpora, window["corpus"]),
        model=_pick(models, window["model"]),
        sight=None if sight is None else unpack_sight(sight),
    )


def _pick(things: list[Any], number: int | None) -> Any:
    return None if number is None else things[number]
