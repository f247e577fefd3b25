"""The SOURCE argument, and `export`."""

import zipfile
from dataclasses import asdict
from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, Parser, add_command, add_settings, check_out, settings_from
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.models.choice import VectorChoice
from explorer.models.settings import fill_automatic
from explorer.space.model import Model
from explorer.storage.project import open_project
from explorer.storage.vectors import EXPORT_FORMATS, export_model, is_vector_file, open_vectors, written_files


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", _export, "Save the word or document vectors for other tools.")
    add_source(parser)
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="word2vec", help="(default: %(default)s)")
    parser.add_argument("--documents", action="store_true", help="Save a vector for each document, not each word.")
    parser.add_argument("--out", type=Path, required=True, help="The file to write.")


def add_source(parser: Parser) -> None:
    help_text = "A project, whose newest model is used, or a file of vectors."
    parser.add_argument("source", metavar="SOURCE", type=Path, help=help_text)
    add_settings(parser, VectorChoice)


def model_from(arguments: Arguments) -> Model:
    model = open_source(arguments.source)
    return model.choosing(fill_automatic(settings_from(arguments, VectorChoice), **asdict(model.choice)))


def open_source(path: Path) -> Model:
    may_be_project = path.suffix.lower() == ".embx" or (
        zipfile.is_zipfile(path) and path.suffix.lower() not in (".zip", ".npz")
    )
    if not may_be_project or is_vector_file(path):
        return drive(open_vectors([path]))
    project = drive(open_project(path))
    if not project.models:
        raise UserError("{name} holds no trained model. Train one and save it first.", name=path.name)
    return project.models[-1]


def _export(arguments: Arguments) -> Output:
    paths = written_files(arguments.out, arguments.format)
    for path in paths:
        check_out(path, [arguments.source])
    model = model_from(arguments)
    rows, dimensions = drive(export_model(model, arguments.out, arguments.format, arguments.documents))
    kind = "documents" if arguments.documents else "words"
    summary = f"{rows:,} {kind} × {dimensions}: {', '.join(map(str, paths))}"
    return Output({kind: rows, "dimensions": dimensions}, [summary])
