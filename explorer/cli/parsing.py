"""Commands and their flags, the settings' among them."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeAlias, TypeVar

from explorer.cli.terminal import Output
from explorer.contrasting.shell import flag_of
from explorer.core.files import check_destination
from explorer.core.messages import UserError
from explorer.core.settings import Settings, declarations

S = TypeVar("S", bound=Settings)
Arguments = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("{problem}. See {command} --help.", problem=message, command=self.prog)


def add_command(commands: Commands, name: str, run: Callable[[Arguments], Output], summary: str) -> Parser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON value.")
    return parser


def add_settings(parser: Parser, *settings_types: type[Settings]) -> None:
    declared = [each for kind in settings_types for each in declarations(kind)]
    for name in dict.fromkeys(each.name for each in declared):
        declaration = next(each for each in declared if each.name == name)
        agreed = all(each.default == declaration.default for each in declared if each.name == name)
        default = "automatic" if declaration.automatic else declaration.default if agreed else "follows the model"
        choices = [choice for each in declared if each.name == name for choice in each.choices or ()]
        how: dict[str, Any] = {"type": declaration.kind, "choices": list(dict.fromkeys(choices)) or None}
        if declaration.kind is bool:
            how = {"action": argparse.BooleanOptionalAction}
        elif not declaration.choices:
            how["metavar"] = "N"
        help_text = f"{declaration.help} (default: {default})".replace("%", "%%")
        parser.add_argument(flag_of(name), default=argparse.SUPPRESS, help=help_text, **how)


def given_settings(arguments: Arguments, settings_type: type[Settings]) -> dict[str, Any]:
    names = {declaration.name for declaration in declarations(settings_type)}
    return {name: value for name, value in vars(arguments).items() if name in names}


def settings_from(arguments: Arguments, settings_type: type[S]) -> S:
    return settings_type(**given_settings(arguments, settings_type))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text}")
    return int(text)


def natural(text: str) -> int:
    return 0 if text == "0" else positive(text)


def check_out(out: Path, inputs: Sequence[str | Path]) -> None:
    check_destination(out)
    if out.exists() and any(Path(name).exists() and out.samefile(name) for name in inputs):
        raise UserError("{name} is the input, and would be overwritten. Choose another --out.", name=out)
