"""Choosing an encoder by its name or folder, and what to run when the extra is missing."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QLineEdit

from explorer.core.messages import tr
from explorer.encoders import extra
from explorer.encoders.catalogue import BERT, KNOWN, title_of
from explorer.gui.actions.encoders import LANE, with_encoder
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.dialogs.files import ask_to_open
from explorer.gui.panels.activity import Activity
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Paragraph, button, column, row, tip


class _Other(Enum):
    NAME = auto()
    FOLDER = auto()


class MissingExtra(QFrame):
    """Hidden where the extra is installed."""

    def __init__(self) -> None:
        super().__init__()
        self.command = QLineEdit(extra.install_command(), readOnly=True)
        self.command.setToolTip(tip(self.command.text()))
        self.command.setAccessibleName(tr("The command to run"))
        self.copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(self.command.text()))
        self.copy.setToolTip(tip(tr("Copy the command.")))
        advice = tr("This needs PyTorch and Transformers. Run this in a terminal, then start the program again.")
        self.setLayout(column(Paragraph(advice, "muted"), row((self.command, 1), self.copy)))
        if extra.is_installed():
            self.hide()


class EncoderChoice(QFrame):
    def __init__(self, session: Session, names: Sequence[str], choose: Callable[[Any], object]) -> None:
        """`choose` gets the name of an encoder once it is on this computer, or one of the other values offered.

        It may be called after the page was built again, so it belongs to a flow.
        """
        super().__init__()
        self._session, self._names, self._choose = session, names, choose
        self._value: object = None
        self.choice, self.summary, self.missing = Choice(tr("Encoder")), Paragraph(look="small"), MissingExtra()
        self.choice.setToolTip(tip(tr("The network that reads the text: one from Hugging Face, or from a folder.")))
        self.choice.chosen.connect(self._chosen)
        self.activity = Activity(session.jobs, lambda: session.jobs[LANE])
        self.activity.text.hide()  # It needs a line of its own here.
        self.activity.refreshed.connect(lambda: self.summary.setText(self.activity.text.text()))
        session.jobs.changed.connect(self._show_summary)
        self.setLayout(column(self.choice, self.summary, self.missing, self.activity))
        self.show_value(names[0])

    def show_value(self, value: object, others: Mapping[Any, str] | None = None) -> None:
        """`others` are listed first, such as the project's own models."""
        names = [*self._names, value] if isinstance(value, str) else self._names
        more = {_Other.NAME: tr("Another from Hugging Face…"), _Other.FOLDER: tr("From a folder…")}
        self._value = value
        self.choice.offer({**(others or {}), **{name: title_of(name) for name in names}, **more})
        self.choice.show_value(value)
        self._show_summary()

    def _show_summary(self) -> None:
        if not self._session.jobs[LANE]:
            known = KNOWN.get(self._value) if isinstance(self._value, str) else None
            self.summary.setText(tr(known.summary) if known else "")

    def _chosen(self, value: object) -> None:
        self.choice.show_value(self._value)  # until the other is ready
        if value is _Other.NAME:
            self._ask_for_name()
        elif value is _Other.FOLDER:
            ask_to_open(self, self._session.preferences, None, lambda paths: self._fetch(str(paths[0])))
        elif isinstance(value, str):
            self._fetch(value)
        else:
            self._choose(value)

    def _ask_for_name(self) -> None:
        dialog = Dialog(self, tr("Encoder"))
        field = QLineEdit(placeholderText=BERT, maxLength=200)
        field.setMinimumWidth(420)
        field.setAccessibleName(tr("The model’s name on Hugging Face"))
        answers = {tr("Use this model"): lambda: self._fetch(field.text().strip())}
        dialog.lay_out(Paragraph(field.accessibleName(), "strong"), field, answers=answers)
        dialog.open()

    def _fetch(self, name: str) -> None:
        choose = self._choose
        with_encoder(self, self._session, name, lambda encoder: choose(encoder.name))
