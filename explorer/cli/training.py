"""`train`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from explorer.cli.cleaning import list_files
from explorer.cli.corpora import add_corpus, view_from
from explorer.cli.encoders import add_encoder, with_encoder
from explorer.cli.parsing import (
    Arguments,
    Commands,
    add_command,
    add_settings,
    check_out,
    given_settings,
    settings_from,
)
from explorer.cli.sources import open_source
from explorer.cli.terminal import Output, drive, note
from explorer.contrasting.shell import flag_of
from explorer.core.messages import UserError, tr
from explorer.core.settings import declarations
from explorer.models.choice import VectorChoice
from explorer.models.kind import ModelKind
from explorer.models.registry import MODELS
from explorer.models.start import settings_to_continue
from explorer.space.training import train_model
from explorer.storage.project import Project, save_project

_USUAL = next(iter(MODELS))
_COMMON = {"dim", "window", "epochs", "negative", "subsample", "learning_rate", "threads", "seed"}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "train", _train, "Train a model and save it as a project.")
    add_corpus(parser)
    parser.add_argument("--model", choices=MODELS, help=f"(default: that of --from, or {_USUAL})")
    parser.add_argument(
        "--from",
        dest="start",
        type=Path,
        metavar="SOURCE",
        help="Train further from a project's newest model, or from a file of vectors.",
    )
    parser.add_argument("--out", type=Path, required=True, help="The project file to write.")
    add_settings(parser, *(kind.settings_type for kind in MODELS.values()), VectorChoice)
    add_encoder(parser)


def _train(arguments: Arguments) -> Output:
    sources = [arguments.start] if arguments.start else []
    check_out(arguments.out, [*arguments.corpus, *list_files(arguments), *sources])
    start = open_source(arguments.start) if arguments.start else None
    earlier = MODELS.get(start.result.kind) if start else None
    kind = MODELS[arguments.model or (earlier.name if earlier and earlier.can_start else _USUAL)]
    usual = settings_to_continue(start.result.settings) if start and kind is earlier else kind.settings_type()
    settings = replace(usual, **_given_settings(arguments, kind))
    choice = settings_from(arguments, VectorChoice)
    cleaned = view_from(arguments)
    settings = with_encoder(arguments, kind.name, settings)
    model = drive(train_model(kind.name, cleaned, settings, start)).choosing(choice)
    result, view = model.result, model.view or cleaned
    project = Project({view.corpus: cleaned.cleaning}, (model,), corpus=view.corpus, model=model)
    drive(save_project(project, arguments.out))
    history = result.history
    used = {"model": kind.name, **asdict(result.settings), "min_count": view.min_count}
    summary = f"{len(result.vocabulary):,} words, {history.seconds:.1f} s"
    if history.epoch_losses:
        summary += f", {kind.curve_label.lower()} {history.epoch_losses[-1]:.4f}"
    losses = [-value for value in history.epoch_losses] if result.topics else history.epoch_losses
    facts: dict[str, Any] = {"train_seconds": history.seconds, "loss": losses, "settings": used}
    if held_out := history.held_out:
        summary += f", held-out perplexity {held_out.perplexity:,.1f} (unigram {held_out.unigram_perplexity:,.1f})"
        facts["perplexity"] = None if held_out.impossible else held_out.perplexity  # JSON has no infinity.
        facts["unigram_perplexity"] = held_out.unigram_perplexity
    return Output(facts, [f"{summary}: {arguments.out}"])


def _given_settings(arguments: Arguments, kind: ModelKind) -> dict[str, Any]:
    """One script may give every model the common options. Another model's own option is a slip."""
    own = {each.name for each in declarations(kind.settings_type)}
    others = {each.name for other in MODELS.values() for each in declarations(other.settings_type)} - own
    for name in sorted(others & vars(arguments).keys()):
        flag = flag_of(name)
        if name not in _COMMON:
            raise UserError(
                "{model} has no {flag}. Leave it out, or choose another --model.", model=kind.name, flag=flag
            )
        note(tr("{flag} has no effect on {model}.", flag=flag, model=kind.name))
    return given_settings(arguments, kind.settings_type)
