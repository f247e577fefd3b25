"""The SOURCE argument, and `export`."""

from pathlib import Path

from explorer.cli.parsing import Arguments, Commands, Parser, add_command, check_out
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.space.model import Model
from explorer.storage.project import open_project
from explorer.storage.vector_export import EXPORT_FORMATS, export_vectors


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", _export, "Save the word vectors for other tools.")
    add_source(parser)
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="word2vec")
    parser.add_argument("--out", type=Path, required=True)


def add_source(parser: Parser) -> None:
    parser.add_argument("source", metavar="SOURCE", type=Path, help="A project; its newest model is used.")


def open_source(path: Path) -> Model:
    project = drive(open_project(path))
    if not project.models:
        raise UserError("{name} holds no trained model. Train one and save it first.", name=path.name)
    return project.models[-1]


def _export(arguments: Arguments) -> Output:
    check_out(arguments.out, [arguments.source])
    model = open_source(arguments.source)
    drive(export_vectors(model.vocabulary.words, model.word_vectors, arguments.out, arguments.format))
    words, dimensions = model.word_vectors.shape
    return Output({"words": words, "dimensions": dimensions}, [f"{words:,} words × {dimensions}: {arguments.out}"])
