"""What can be done with the documents of the model on show."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import tr
from explorer.gui.actions.exporting import ask_for_table_file
from explorer.gui.dialogs.comparing import ComparisonDialog
from explorer.gui.dialogs.duplicates import DuplicatesDialog
from explorer.gui.dialogs.term_matrix import TermMatrixDialog
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.maps.colourings import Colouring
from explorer.space.comparing import term_matrix
from explorer.space.documents import DocumentSpace
from explorer.space.duplicates import near_duplicates
from explorer.storage.labelled_rows import labelled_rows
from explorer.storage.samples import corpus_title
from explorer.storage.tables import save_table


def has_documents(session: Session) -> bool:
    model = session.state.model
    return bool(model and model.view and model.has_vectors and not session.state.is_live)


def document_actions() -> dict[str, Callable[[QWidget, Session], None]]:
    return {
        tr("Near-duplicates…"): show_duplicates,
        tr("Document-term matrix…"): show_term_matrix,
        tr("Export rows with their findings…"): export_rows,
    }


def add_document_actions(menu: QMenu, parent: QWidget, session: Session) -> None:
    for label, act in document_actions().items():
        menu.addAction(label, partial(act, parent, session)).setEnabled(has_documents(session))


def compare(parent: QWidget, session: Session, numbers: Sequence[int]) -> None:
    window = parent.window()
    session.spaces.then(lambda space: ComparisonDialog(window, session, space, numbers).open(), "dialog")


def show_duplicates(parent: QWidget, session: Session) -> None:
    def search(space: DocumentSpace) -> None:
        job = Job(near_duplicates(space), lambda groups: DuplicatesDialog(window, session, space, groups).open())
        session.jobs.start("dialog", job)

    window = parent.window()
    session.spaces.then(search, "dialog")


def show_term_matrix(parent: QWidget, session: Session) -> None:
    window, model = parent.window(), session.state.model
    if model and (view := model.view):
        job = Job(term_matrix(model), lambda terms: TermMatrixDialog(window, session, view, terms).open())
        session.jobs.start("dialog", job)


def export_rows(parent: QWidget, session: Session) -> None:
    """The original rows, with each one's topic, cluster and predicted label."""
    if not (session.state.model and (corpus := session.state.model.corpus)):
        return

    def choose_file(findings: dict[str, Colouring]) -> None:
        def write(path: Path) -> None:
            session.projects.write(path, save_table(path, *labelled_rows(corpus, findings)))

        ask_for_table_file(window, session, f"{Path(corpus_title(corpus)).stem} + {' + '.join(findings)}", write)

    window = parent.window()
    session.colours.with_findings(choose_file)
