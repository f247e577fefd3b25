"""`map`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli.parsing import Arguments, Commands, add_command, add_settings, check_out, settings_from
from explorer.cli.sources import add_source, model_from
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.maps.colourings import Colouring, clusters, colouring, topic_colouring
from explorer.maps.document_map import map_documents
from explorer.maps.settings import MapSettings
from explorer.maps.word_colours import CLASS, FREQUENCY, colour_words, colours_of
from explorer.maps.word_map import MOST_TYPED_WORDS, map_words
from explorer.space.documents import DocumentSpace, embed_documents
from explorer.space.finder import Finder, first_few
from explorer.space.model import Model
from explorer.storage.tables import save_table

if TYPE_CHECKING:
    from explorer.figures.scene import Scene

_DPIS = (96, 192, 300, 600)
_FIGURE_SIZE = (1400, 1000)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "map", _map, "Save a map of the most frequent words, or of documents.")
    add_source(parser)
    parser.add_argument("--out", type=Path, required=True, help="A .tsv, .png, .svg or .pdf file.")
    parser.add_argument("--documents", action="store_true", help="Map a sample of documents, as many as --words.")
    colour_help = (
        "For words: cluster, frequency or class. For documents: a column, topic or cluster. "
        "(default: the labels, else topics, else clusters)"
    )
    parser.add_argument("--colour-by", metavar="NAME", help=colour_help)
    parser.add_argument("--only", metavar="WORDS", help="Map these words alone, parted by commas or spaces.")
    parser.add_argument("--dpi", type=int, choices=_DPIS, default=192, help="The resolution of a PNG. (default: 192)")
    add_settings(parser, MapSettings)


def _map(arguments: Arguments) -> Output:
    settings, out = settings_from(arguments, MapSettings), arguments.out
    if out.suffix.lower() not in (".tsv", ".png", ".svg", ".pdf"):
        raise UserError("--out must end in .tsv, .png, .svg or .pdf, and {name} does not.", name=out.name)
    check_out(out, [arguments.source])
    if arguments.documents:
        if arguments.only:
            raise UserError("--only applies to a map of words. Leave out --documents.")
        return _map_documents(model_from(arguments), settings, arguments.colour_by, out, arguments.dpi)
    model, colour_by = model_from(arguments), arguments.colour_by or "cluster"
    if colour_by not in (colours := ["cluster", *(name for name in colours_of(model) if name in (FREQUENCY, CLASS))]):
        raise UserError(
            "These words can be coloured by {choices}. For a column, add --documents.", choices=", ".join(colours)
        )
    if arguments.only:
        listed = drive(Finder().words(arguments.only, model, MOST_TYPED_WORDS))
        if listed.lacking or not listed.found:
            raise UserError("The model lacks these words: {words}", words=first_few(listed.lacking))
        settings = replace(settings, only_words=tuple(listed.known_to(model)))
    began = time.perf_counter()
    word_map = drive(map_words(model, settings))
    seconds, points = time.perf_counter() - began, word_map.points
    if out.suffix.lower() == ".tsv":
        words = map(model.vocabulary.words.__getitem__, word_map.rows.tolist())
        drive(save_table(out, ("word", "x", "y"), zip(words, *points.T, strict=True)))
    else:
        from explorer.figures.word_scene import map_scene

        _save_figure(out, map_scene(word_map, colouring=colour_words(word_map, colour_by, None)), arguments.dpi)
    return Output({"seconds": seconds, "points": len(points)}, [f"{len(points):,} words, {seconds:.1f} s: {out}"])


def _map_documents(model: Model, settings: MapSettings, colour_by: str | None, out: Path, dpi: int) -> Output:
    began = time.perf_counter()
    space = drive(embed_documents(model))
    colours = _colours(space, colour_by)
    document_map = drive(map_documents(space, settings))
    seconds, shown = time.perf_counter() - began, document_map.documents.tolist()
    if out.suffix.lower() == ".tsv":
        names, texts = [*colours.names, None], space.view.corpus.documents.texts
        rows = (
            (number, x, y, names[colours.members[number]], texts[number])
            for number, (x, y) in zip(shown, document_map.points, strict=True)
        )
        drive(save_table(out, ("document", "x", "y", "group", "text"), rows))
    else:
        from explorer.figures.document_scene import document_scene
        from explorer.figures.scene import Scene

        _save_figure(out, document_scene(document_map, Scene(), colours), dpi)
    return Output({"seconds": seconds, "points": len(shown)}, [f"{len(shown):,} documents, {seconds:.1f} s: {out}"])


def _colours(space: DocumentSpace, name: str | None) -> Colouring:
    """A column called topic or cluster goes before the model's."""
    model, documents = space.model, space.view.corpus.documents
    name = name or documents.label_column
    if name is None or (name in ("topic", "cluster") and name not in documents.columns):
        by_topic = name == "topic" or (name is None and model.result.topics is not None)
        return topic_colouring(model) if by_topic else drive(clusters(space))
    return drive(colouring(model, name))


def _save_figure(out: Path, scene: "Scene", dpi: int) -> None:
    from PySide6.QtCore import QSize

    from explorer.figures import export, theme
    from explorer.figures.scene import Camera

    export.start_without_window()
    export.save_figure(out, export.scene_figure(scene, Camera(), QSize(*_FIGURE_SIZE), theme.THEMES["light"]), dpi)
