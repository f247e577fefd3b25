"""The senses of a word."""

from explorer.cli.parsing import Commands


def add_commands(commands: Commands) -> None:
    pass
