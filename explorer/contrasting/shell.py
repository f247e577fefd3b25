"""Arguments written so that a shell hands them on unchanged."""

import re
import shlex
from collections.abc import Sequence

_LONGEST_LINE = 8000  # Windows' Command Prompt takes 8,191 characters.
_BARE_ON_WINDOWS = re.compile(r"[\w./\\:=-]+")
# Inside double quotes these mean something to PowerShell or to the Command Prompt.
_NEEDS_POWERSHELL = re.compile(r"[$`%!“”„]")


def flag_of(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def option(flag: str, value: object) -> list[str]:
    """Joined where the value would pass for a flag, or be dropped as empty."""
    text = str(value)
    return [f"{flag}={text}"] if text[:1] in ("", "-") else [flag, text]


def can_pass(arguments: Sequence[str], windows: bool) -> bool:
    """Windows PowerShell has no safe way to hand on a double quote, or a quoted backslash at the end."""
    if sum(len(each) + 3 for each in arguments) > _LONGEST_LINE or not all(map(str.isprintable, arguments)):
        return False
    quoted = [each for each in arguments if not _BARE_ON_WINDOWS.fullmatch(each)]
    return not (windows and any('"' in each or each.endswith("\\") for each in quoted))


def needs_powershell(arguments: Sequence[str]) -> bool:
    return any(map(_NEEDS_POWERSHELL.search, arguments))


def command_line(arguments: Sequence[str], windows: bool) -> str:
    return " ".join(map(_for_windows, arguments)) if windows else shlex.join(arguments)


def _for_windows(argument: str) -> str:
    if _BARE_ON_WINDOWS.fullmatch(argument):
        return argument
    if _NEEDS_POWERSHELL.search(argument):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", argument) + "'"
    return f'"{argument}"'
