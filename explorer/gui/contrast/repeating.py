"""Copying the command that repeats a model, and a paragraph on how it was made."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from explorer.contrasting.command import Command, NeedsProject, repeating_command
from explorer.contrasting.methods import methods_paragraph
from explorer.core.messages import Message, tr
from explorer.gui.actions.saving import save
from explorer.gui.dialogs.asking import ask
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.state import Notice
from explorer.space.model import Model
from explorer.storage.samples import corpus_title


def offer_repeating(menu: QMenu, parent: QWidget, session: Session, model: Model) -> None:
    """Imported vectors have neither."""
    if model.corpus:
        menu.addAction(tr("Copy the command line"), partial(_copy_command, parent, session, model))
        paragraph = partial(methods_paragraph, model, corpus_title(model.corpus))
        copied = Message("Copied the methods paragraph.")
        menu.addAction(tr("Copy a methods paragraph"), lambda: _copy(session, paragraph(), copied))


def _copy_command(parent: QWidget, session: Session, model: Model) -> None:
    state, window = session.state, parent.window()
    if model not in state.models:  # It was removed while the project was being saved.
        return
    saved = (state.path.absolute(), state.models.index(model) + 1) if state.path and not state.is_modified else None

    def offer_saving(error: Exception) -> None:
        if not isinstance(error, NeedsProject):
            state.report(error)
            return
        remedy = tr("A command can take the text and its cleaning from the project, once that is saved.")
        save_and_copy = partial(save, window, session, partial(_copy_command, window, session, model))
        ask(window, tr("Save the project first?"), f"{error} {remedy}", {tr("Save and copy"): save_and_copy})

    def copy(command: Command) -> None:
        exact = Message("Copied the command that repeats this model exactly.")
        _copy(session, command.line, told := exact if command.is_exact else Message("Copied the command."))
        if command.notes:
            ask(window, str(told), "\n\n".join(map(str, command.notes)), {tr("Close"): lambda: None}, can_cancel=False)

    # It looks at every file of a folder.
    session.jobs.start("copy", Job(call(repeating_command, model, saved), copy, failed=offer_saving, owner=window))


def _copy(session: Session, text: str, told: Message) -> None:
    QGuiApplication.clipboard().setText(text)
    session.state.notice = Notice(told)
