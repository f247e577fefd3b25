"""`map`."""

import time
from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, add_command, add_settings, check_out, settings_from
from explorer.cli.sources import add_source, model_from
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.maps.settings import MapSettings
from explorer.maps.word_map import map_words
from explorer.storage.tables import save_table

_FIGURE_SIZE = (1400, 1000)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "map", _map, "Save a map of the most frequent words.")
    add_source(parser)
    parser.add_argument("--out", type=Path, required=True, help="A .tsv, .png, .svg or .pdf file.")
    add_settings(parser, MapSettings)


def _map(arguments: Arguments) -> Output:
    settings, out = settings_from(arguments, MapSettings), arguments.out
    if out.suffix.lower() not in (".tsv", ".png", ".svg", ".pdf"):
        raise UserError("--out must end in .tsv, .png, .svg or .pdf, and {name} does not.", name=out.name)
    check_out(out, [arguments.source])
    model = model_from(arguments)
    began = time.perf_counter()
    word_map = drive(map_words(model, settings))
    seconds, points = time.perf_counter() - began, word_map.points
    if out.suffix.lower() == ".tsv":
        drive(save_table(out, ("word", "x", "y"), zip(model.vocabulary.words, *points.T, strict=False)))
    else:
        from PySide6.QtCore import QSize

        from explorer.figures import export, scene, theme

        export.start_without_window()
        export.save_figure(out, scene.map_scene(word_map), scene.Camera(), QSize(*_FIGURE_SIZE), theme.THEMES["light"])
    return Output({"seconds": seconds, "points": len(points)}, [f"{len(points):,} words, {seconds:.1f} s: {out}"])
