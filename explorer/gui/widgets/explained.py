"""Controls that come with their one-sentence tooltip."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QPushButton

from explorer.gui.widgets.basics import Choice, button, tip


def explained_button(text: str, help_text: str, act: Callable[[], object], look: str = "") -> QPushButton:
    made = button(text, act, look)
    made.setToolTip(tip(help_text))
    return made


def explained_choice(
    name: str, help_text: str, choose: Callable[[Any], object], choices: Mapping[Any, str] | None = None
) -> Choice:
    made = Choice(name, choices)
    made.setToolTip(tip(help_text))
    made.chosen.connect(choose)
    return made
