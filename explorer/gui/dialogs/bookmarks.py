"""The menu of bookmarks, and the dialog that renames, reorders and removes them."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QMenu, QWidget

from explorer.core.messages import tr
from explorer.figures.scene import Camera
from explorer.gui.dialogs.asking import Dialog, ask_for_name
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, button, column, no_mnemonic, row


def fill_bookmarks(menu: QMenu, session: Session, camera: Camera | None) -> None:
    state = session.state
    add = menu.addAction(tr("Bookmark this view"), partial(session.bookmarking.add, camera))
    add.setEnabled(state.model in state.models)
    if parent := menu.parentWidget():
        menu.addAction(tr("Arrange bookmarks…"), lambda: BookmarksDialog(parent, session).open()).setEnabled(
            bool(state.bookmarks)
        )
    menu.addSeparator()
    for number, bookmark in enumerate(state.bookmarks):
        action = menu.addAction(
            no_mnemonic(f"{number + 1}. {bookmark.name}"), partial(session.bookmarking.show, number)
        )
        action.setCheckable(number == state.slide)
        action.setChecked(True)


class BookmarksDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Bookmarks"))
        self._state, self._flow = session.state, session.bookmarking
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Bookmarks"))
        self.list.itemDoubleClicked.connect(self._rename)
        self.list.currentRowChanged.connect(self._enable)
        self.up = button(tr("Move up"), partial(self._move, -1), picture="up")
        self.down = button(tr("Move down"), partial(self._move, 1), picture="down")
        self.rename = button(tr("Rename…"), self._rename)
        self.remove = button(tr("Remove"), lambda: self._flow.remove(self.list.currentRow()))
        how = Paragraph(tr("While presenting, Page Down and Page Up step through them in this order."), "muted")
        parts = row((self.list, 1), column(self.up, self.down, self.rename, self.remove, None), spacing=10)
        self.lay_out(how, parts, answers={tr("Close"): lambda: None}, can_cancel=False)
        self.resize(520, 380)
        self._state.watch(self, self._show, "bookmarks")

    def _move(self, by: int) -> None:
        self._flow.move(self.list.currentRow(), self.list.currentRow() + by)
        self.list.setCurrentRow(self.list.currentRow() + by)

    def _rename(self) -> None:
        number = self.list.currentRow()
        ask_for_name(self, tr("Rename"), self._state.bookmarks[number].name, partial(self._flow.rename, number))

    def _show(self) -> None:
        current, bookmarks = max(0, self.list.currentRow()), self._state.bookmarks
        self.list.clear()
        self.list.addItems([f"{number}. {bookmark.name}" for number, bookmark in enumerate(bookmarks, 1)])
        self.list.setCurrentRow(min(current, len(bookmarks) - 1))
        self._enable()

    def _enable(self) -> None:
        number = self.list.currentRow()
        self.up.setEnabled(number > 0)
        self.down.setEnabled(0 <= number < self.list.count() - 1)
        self.rename.setEnabled(number >= 0)
        self.remove.setEnabled(number >= 0)
