"""The command line that trains a model again."""

import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from explorer.contrasting.shell import can_pass, command_line, flag_of, needs_powershell, option
from explorer.core.messages import Message, UserError
from explorer.core.settings import Settings, declarations
from explorer.corpus.filter_text import format_range, format_values, parse_range, parse_values
from explorer.corpus.filters import RowFilter
from explorer.corpus.origin import Origin
from explorer.corpus.reading.options import NAMED_SEPARATORS
from explorer.corpus.reading.sources import stamp_of
from explorer.corpus.view import View
from explorer.corpus.word_classes import CONTENT_CLASSES
from explorer.corpus.word_lists import format_line, parse_synonyms, parse_words
from explorer.models.encoder import encoder_name
from explorer.space.model import Model


@dataclass(frozen=True)
class Command:
    line: str
    notes: tuple[Message, ...]  # where to run it, and why it may give other vectors
    is_exact: bool


class NeedsProject(UserError):
    """The text or its cleaning cannot be put on a command line, but a saved project holds both."""


def repeating_command(
    model: Model, saved: tuple[Path, int] | None = None, windows: bool = sys.platform == "win32"
) -> Command:
    """`saved` is a project that holds the model, with its number there. It is used only where it must be."""
    if model.view is None:
        raise UserError("These vectors were imported, so there is no training to repeat.")
    kind = model.result.kind
    training = ["--model", kind, *_settings(model.result.settings), *_settings(model.choice)]
    if encoder := encoder_name(model.result.settings):
        training += option("--encoder", encoder)
    try:
        text, notes = _text(model.view)
        text += _cleaning(model.view)
        if not can_pass([*text, *training], windows):
            raise _too_intricate()
    except NeedsProject as reason:
        if saved is None:
            raise
        text = [_path(saved[0]), "--of-model", str(saved[1])]
        notes = [reason, Message("The command takes the text and its cleaning from {name}.", name=saved[0].name)]
    arguments = ["embedding-explorer", "train", *text, *training, "--out", f"repeated-{kind}.embx"]
    if windows and needs_powershell(arguments):
        notes.append(Message("Run it in PowerShell, not in the Command Prompt."))
    departures = _departures(model)
    return Command(command_line(arguments, windows), (*departures, *notes), not departures)


def _departures(model: Model) -> list[Message]:
    result, found = model.result, []
    if result.is_continued:
        found.append(
            Message(
                "This model began from other vectors, and the command begins from random ones. "
                "To begin as it did, add --from with a file or project of those vectors."
            )
        )
    if result.history.stopped:
        found.append(Message("This model was stopped early, and the command trains to the end."))
    if getattr(result.settings, "threads", 1) > 1:
        found.append(Message("Several threads never give quite the same vectors twice. One thread does."))
    return found


def _settings(settings: Settings) -> list[str]:
    """Defaults too, so that the command outlives a change to them."""
    arguments = []
    for each in declarations(type(settings)):
        value = getattr(settings, each.name)
        if value is None or not (each.applies(settings) or value != each.default):
            continue
        if each.kind is bool:
            arguments.append(flag_of(each.name if value else f"no_{each.name}"))
        else:
            arguments += option(flag_of(each.name), value)
    return arguments


def _text(view: View) -> tuple[list[str], list[Message]]:
    corpus, origin = view.corpus, view.corpus.documents.origin
    if corpus.sample:
        return [f"sample:{corpus.sample}"], []
    if corpus.is_partial:
        raise NeedsProject("Only part of this text was analysed, and its files hold all of it.")
    if origin is None:
        raise NeedsProject("This text was pasted, or its files are not on record.")
    if origin.is_absolute and stamp_of(origin.paths) != origin.stamp:
        raise NeedsProject("The files of this text have been changed or moved since they were read.")
    where = Message("Run it in the folder that holds {name}, which must not have changed.", name=origin.paths[0])
    notes = [] if origin.is_absolute else [where]
    return [*map(_path, origin.paths), *_reading(origin, corpus.documents.text_columns)], notes


def _path(path: Path) -> str:
    """Never to be taken for a flag or a sample."""
    return f"./{path}" if str(path).startswith(("-", "sample:")) else str(path)


def _reading(origin: Origin, columns: tuple[str, ...]) -> list[str]:
    options = asdict(origin.options)
    del options["text_columns"]
    names = {separator: name for name, separator in NAMED_SEPARATORS.items()}
    options["separator"] = names.get(options["separator"], options["separator"])
    arguments = [each for column in columns for each in option("--column", column)]
    arguments += ["--drop-duplicates"] * options.pop("drop_duplicates")
    for name, value in options.items():
        arguments += [] if value is None else option(flag_of(name), value)
    return arguments


def _cleaning(view: View) -> list[str]:
    analysis, cleaning = view.corpus.analysis, view.cleaning
    arguments = ["--tokenizer", analysis.settings.tokenizer, "--min-count", str(view.min_count)]
    if analysis.is_korean and set(cleaning.word_classes) != set(CONTENT_CLASSES):
        arguments += option("--pos", ",".join(cleaning.word_classes))
    for flag, words in (("--user-words", analysis.settings.user_words), ("--stop-words", cleaning.stop_words)):
        if words:
            _check(parse_words(line := format_line(words)) == words)
            arguments += option(flag, line)
    groups = [format_line(group) for group in cleaning.synonyms]
    _check(parse_synonyms("\n".join(groups)) == cleaning.synonyms)
    arguments += [each for group in groups for each in option("--synonyms", group)]
    for each in cleaning.filters:
        if each.values is not None:
            _check(parse_values(format_values(each)) == RowFilter(each.column, each.values))
            arguments += option("--where", format_values(each))
        if each.low or each.high:
            _check(parse_range(format_range(each)) == RowFilter(each.column, None, each.low, each.high))
            arguments += option("--range", format_range(each))
    return arguments + ["--phrases"] * cleaning.phrases


def _check(is_read_back: bool) -> None:
    if not is_read_back:
        raise _too_intricate()


def _too_intricate() -> NeedsProject:
    return NeedsProject("This model’s lists or names are too long or too unusual for a command line.")
