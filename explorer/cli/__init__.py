"""The command line: the window's actions, for runs that must be repeated or checked."""

import json
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from explorer import __version__
from explorer.cli import (
    cache,
    corpora,
    drawing,
    evaluating,
    labelling,
    predicting,
    questions,
    senses,
    sources,
    topics,
    training,
    words,
)
from explorer.cli.parsing import Parser
from explorer.cli.terminal import note
from explorer.core.messages import UserError, as_user_error, tr
from explorer.core.worker import end_all_workers
from explorer.space.query import UnknownWord
from explorer.storage import samples

_COMMAND_MODULES = (
    corpora,
    words,
    training,
    questions,
    evaluating,
    labelling,
    topics,
    predicting,
    senses,
    drawing,
    sources,
    cache,
)


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    parser = Parser(
        prog="embedding-explorer",
        usage="embedding-explorer [FILE... | COMMAND ...]",
        description="Without a command, opens the window on the given project, text files or sample.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog=parser.prog)
    for module in _COMMAND_MODULES:
        module.add_commands(commands)
    if not argv or _names_a_file(argv[0], commands.choices):
        from explorer.gui.application import run

        return run(argv)
    try:
        arguments = parser.parse_args(argv)
        output = arguments.run(arguments)
    except (UserError, MemoryError) as error:
        note(f"embedding-explorer: {as_user_error(error)}")
        if isinstance(error, UnknownWord) and error.suggestions:
            note(tr("Did you mean: {words}", words=", ".join(error.suggestions)))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        end_all_workers()
    text = json.dumps(output.value, ensure_ascii=False) if arguments.json else "\n".join(output.lines)
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))  # UTF-8 also where a pipe's default is not
    return 0


def _names_a_file(word: str, commands: Collection[str]) -> bool:
    """Anything else that is no command is likelier a mistyped one."""
    return word not in commands and (word.startswith(samples.PREFIX) or Path(word).exists() or "." in word[1:])
