"""`train`."""

from dataclasses import asdict
from pathlib import Path

from explorer.cli.cleaning import list_files
from explorer.cli.corpora import add_corpus, view_from
from explorer.cli.parsing import Arguments, Commands, add_command, add_settings, check_out, settings_from
from explorer.cli.terminal import Output, drive
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.storage.project import Project, save_project


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "train", _train, "Train a model and save it as a project.")
    add_corpus(parser)
    parser.add_argument("--model", choices=MODELS, default=next(iter(MODELS)), help="(default: %(default)s)")
    parser.add_argument("--out", type=Path, required=True, help="The project file to write.")
    add_settings(parser, *(kind.settings_type for kind in MODELS.values()))


def _train(arguments: Arguments) -> Output:
    kind = MODELS[arguments.model]
    settings = settings_from(arguments, kind.settings_type)
    check_out(arguments.out, [*arguments.corpus, *list_files(arguments)])
    view = view_from(arguments)
    view.require_words()
    result = drive(kind.train(view, settings))
    model = Model(result, view)
    drive(save_project(Project({view.corpus: view.cleaning}, (model,), corpus=view.corpus, model=model), arguments.out))
    history = result.history
    used = {"model": kind.name, **asdict(result.settings), "min_count": view.min_count}
    summary = f"{len(result.vocabulary):,} words, {history.seconds:.1f} s"
    if history.epoch_losses:
        summary += f", loss {history.epoch_losses[-1]:.4f}"
    return Output(
        {"train_seconds": history.seconds, "loss": history.epoch_losses, "settings": used},
        [f"{summary}: {arguments.out}"],
    )
