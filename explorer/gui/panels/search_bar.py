"""The search box, with the way back through its queries, the bookmarks, and the way into presenting."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.core.messages import tr
from explorer.figures.scene import Camera
from explorer.gui.actions.completing import offer_completions
from explorer.gui.appearance import icon
from explorer.gui.dialogs.bookmarks import fill_bookmarks
from explorer.gui.session import Session
from explorer.gui.widgets.basics import menu_tool, row, styled, tool
from explorer.gui.widgets.word_field import WordField


class SearchBar(QWidget):
    def __init__(self, session: Session, camera: Callable[[], Camera | None]) -> None:
        super().__init__()
        self._state = state = session.state
        self.field = WordField(tr("Search"))
        self.field.setObjectName("search")
        self.field.setPlaceholderText(tr("A word, a formula or a sentence"))
        self.field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._clear = self.field.addAction(icon("close"), QLineEdit.ActionPosition.TrailingPosition)
        self._clear.setText(tr("Clear"))
        self._clear.triggered.connect(lambda: session.asking.ask(""))
        self.field.submitted.connect(session.asking.ask)
        offer_completions(self.field, session)
        self.back = tool("left", tr("Previous query"), session.asking.go_back)
        self.forward = tool("right", tr("Next query"), session.asking.go_forward)
        self.bookmarks = menu_tool("bookmark", tr("Bookmarks"), lambda menu: fill_bookmarks(menu, session, camera()))
        self.present = tool("present", f"{tr('Present')} (F5)", partial(setattr, state, "is_presenting", True))
        self._tools = self.back, self.forward, self.bookmarks, self.present
        self.setLayout(row(self.back, self.forward, 3, (self.field, 1), 3, self.bookmarks, self.present, spacing=1))
        state.watch(self, self._show_query, "query")
        state.watch(self, self._show_tools, "earlier_queries", "later_queries", "is_presenting")

    def _show_query(self) -> None:
        if self.field.text().strip() != self._state.query or not self._state.query:
            self.field.setText(self._state.query)
        self._clear.setVisible(bool(self._state.query))

    def _show_tools(self) -> None:
        state = self._state
        styled(self.field, "large search" if state.is_presenting else "search").updateGeometry()
        self.back.setEnabled(bool(state.earlier_queries))
        self.forward.setEnabled(bool(state.later_queries))
        for each in self._tools:
            each.setVisible(not state.is_presenting)
