"""Scoring a model on test sets."""

from explorer.cli.parsing import Commands


def add_commands(commands: Commands) -> None:
    pass
