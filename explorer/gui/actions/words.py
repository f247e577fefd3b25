"""What any word, sentence or table offers, wherever it is shown."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from explorer.core.messages import tr
from explorer.corpus.corpus import Corpus
from explorer.gui.actions.exporting import add_table_actions, copy_table
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.session import Session
from explorer.gui.widgets.basics import menu_tool, no_mnemonic, passing_menu
from explorer.gui.widgets.grid import Grid
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.reader import Reader
from explorer.gui.widgets.rows import Rows


def add_word_actions(menu: QMenu, session: Session, word: str) -> None:
    shown = no_mnemonic(word[:30])
    explore = menu.addAction(tr("Explore “{word}”", word=shown), partial(session.asking.ask, word))
    explore.setEnabled(session.state.model is not None)
    pin = menu.addAction(tr("Pin it to the map"), partial(session.mapping.toggle_pin, word))
    pin.setCheckable(True)
    pin.setChecked(word in session.state.pinned)
    pin.setEnabled(session.state.model is not None)
    if session.state.corpus:
        menu.addAction(tr("Make it a stop word"), partial(session.cleaner.add_stop_word, word))
    menu.addAction(tr("Copy the word"), lambda: QGuiApplication.clipboard().setText(word))
    menu.addSeparator()


def offer_table(
    rows: Rows | Grid,
    session: Session,
    word_of: Callable[[Any], str] | None = None,
    more: Callable[[QMenu], object] | None = None,
) -> QToolButton:
    """Gives the list its menu, and returns a button that opens the same."""

    def open_menu(row: Any, place: QPoint) -> None:
        menu = passing_menu(rows)
        if word_of and row is not None:
            add_word_actions(menu, session, word_of(row))
        fill(menu)
        menu.popup(place)

    def fill(menu: QMenu) -> None:
        add_table_actions(menu, session, rows)
        if more:
            menu.addSeparator()
            more(menu)

    rows.menu_wanted.connect(open_menu)
    rows.copy_wanted.connect(lambda: copy_table(session, rows.table))
    return menu_tool("more", tr("Copy or save the table"), fill)


def map_menu(view: MapView, session: Session, word: str | None) -> QMenu:
    menu = passing_menu(view)
    if word:
        add_word_actions(menu, session, word)
    if session.state.pinned:
        menu.addAction(tr("Unpin all words"), partial(setattr, session.state, "pinned", ()))
    view.add_actions(menu)
    return menu


def offer_map(view: MapView, session: Session) -> None:
    view.menu_wanted.connect(lambda word, place: map_menu(view, session, word).popup(place))
    view.word_clicked.connect(session.asking.ask)


def open_document(
    parent: QWidget, session: Session, corpus: Corpus, document: int, passage: tuple[str, str, str] | None = None
) -> None:
    reader, dialog = Reader(), Dialog(parent, tr("Document"))
    answers: dict[str, Callable[[], object]] = {tr("Close"): lambda: None}
    model = session.state.model
    if model and model.corpus is corpus:
        answers = {tr("Find similar documents"): partial(session.documents.find_similar, document), **answers}
    dialog.lay_out((reader, 1), answers=answers, can_cancel=False)
    dialog.resize(640, 520)
    dialog.open()
    reader.show_document(corpus.documents, document, passage)
