"""Asking a language model."""

from explorer.cli.parsing import Commands


def add_commands(commands: Commands) -> None:
    pass
