"""Tables, figures and vectors, on their way out."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import Message, tr
from explorer.gui.dialogs.files import ask_before_replacing, ask_to_save
from explorer.gui.jobs import Job, call
from explorer.gui.naming import model_title
from explorer.gui.session import Session
from explorer.gui.state import Notice
from explorer.gui.widgets.figure import add_saving
from explorer.gui.widgets.grid import Grid
from explorer.gui.widgets.rows import Rows, Table
from explorer.space.model import Model
from explorer.storage.tables import TABLE_FORMATS, clipboard_text, save_table
from explorer.storage.vectors import EXPORT_FORMATS, export_model, written_files


class _Cells:
    """A table's cells, made as they are written."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __len__(self) -> int:
        return len(self._table.rows)

    def __iter__(self) -> Iterator:
        return (self._table.cells(self._table.rows[number]) for number in range(len(self)))


def copy_table(session: Session, table: Table) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        session.state.notice = Notice(Message("Copied {count:,} {count:row/rows}.", count=len(table.rows)))

    session.jobs.start("copy", Job(call(clipboard_text, table.header, _Cells(table)), copy))


def ask_for_table_file(parent: QWidget, session: Session, name: str, then: Callable[[Path], object]) -> None:
    kinds = {tr(label): suffix for suffix, label in TABLE_FORMATS.items()}
    ask_to_save(parent, session.preferences, tr("Save the table"), name, kinds, lambda path, _: then(path))


def choose_table_file(parent: QWidget, session: Session, table: Table) -> None:
    def write(path: Path) -> None:
        session.projects.write(path, save_table(path, table.header, _Cells(table)))

    ask_for_table_file(parent, session, table.name, write)


def add_table_actions(menu: QMenu, session: Session, rows: Rows | Grid) -> None:
    if isinstance(rows, Grid):
        add_saving(menu, rows)
    for action in (
        menu.addAction(tr("Copy the table"), partial(copy_table, session, rows.table)),
        menu.addAction(tr("Save the table…"), partial(choose_table_file, rows, session, rows.table)),
    ):
        action.setEnabled(len(rows.table.rows) > 0)


def choose_vector_file(parent: QWidget, session: Session, model: Model, documents: bool) -> None:
    formats = {tr(kind.label): name for name, kind in EXPORT_FORMATS.items()}

    def write(path: Path, label: str) -> None:
        def export() -> None:
            session.projects.write(path, export_model(model, path, formats[label], documents))

        ask_before_replacing(parent, [each for each in written_files(path, formats[label]) if each != path], export)

    kinds = {label: EXPORT_FORMATS[name].suffix for label, name in formats.items()}
    title = tr("Export document vectors…") if documents else tr("Export word vectors…")
    ask_to_save(parent, session.preferences, title.rstrip("…"), model_title(model, session.state.models), kinds, write)
