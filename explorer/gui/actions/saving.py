"""Saving the project, and asking before unsaved work is dropped."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.dialogs.asking import ask
from explorer.gui.dialogs.files import ask_to_save
from explorer.gui.session import Session
from explorer.storage.project import SUFFIX
from explorer.storage.samples import corpus_title


def save(parent: QWidget, session: Session, then: Callable[[], object] = lambda: None) -> None:
    if session.state.path:
        session.projects.save(session.state.path, then)
    else:
        save_as(parent, session, then)


def save_as(parent: QWidget, session: Session, then: Callable[[], object] = lambda: None) -> None:
    state = session.state
    stem = state.path.stem if state.path else corpus_title(state.corpus) if state.corpus else tr("Project")
    kinds = {tr("Project"): SUFFIX}
    ask_to_save(
        parent,
        session.preferences,
        tr("Save the project"),
        stem,
        kinds,
        lambda path, _: session.projects.save(path, then),
    )


def after_saving(parent: QWidget, session: Session, then: Callable[[], object]) -> None:
    """Go on once the work is saved, or the person has let it go."""
    state = session.state
    if not state.is_modified and not state.run:
        then()
        return

    def stop_and_save() -> None:
        session.training.after_stopping(lambda: save(parent, session, then))

    ask(
        parent,
        tr("Save your work first?"),
        tr("Corpora, cleaning and models that are not saved will be lost."),
        {tr("Don’t save"): then, tr("Save"): stop_and_save},
    )
