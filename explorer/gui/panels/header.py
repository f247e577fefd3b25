"""The bar across the top: the menus, the pages, and work in progress."""

from PySide6.QtWidgets import QFrame, QGridLayout

from explorer.core.messages import LANGUAGES
from explorer.gui.pages import can_show, page_titles
from explorer.gui.panels.activity import Activity
from explorer.gui.panels.menus import MenuBar
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Segments, button, row, styled


class Header(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state = state = session.state
        self.menus = MenuBar(session)
        self.pages = Segments(page_titles())
        self.pages.chosen.connect(self._go)
        self.activity = Activity(session.jobs, lambda: session.jobs.shown)
        other = next(code for code in LANGUAGES if code != state.language)
        self.language = button(LANGUAGES[other], lambda: setattr(state, "language", other), "link")
        grid = QGridLayout(styled(self, "header"))
        grid.setContentsMargins(8, 4, 14, 5)
        grid.addLayout(row(self.menus, None), 0, 0)
        grid.addWidget(self.pages, 0, 1)
        grid.addLayout(row(None, self.activity, self.language, spacing=12), 0, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(2, 1)
        state.watch(self, self._show, "page", "corpus", "corpora", "models")

    def _go(self, page: str) -> None:
        """An error has been seen by now, and belongs to the page that is left."""
        self._state.page = page
        if self._state.notice and self._state.notice.is_error:
            self._state.notice = None

    def _show(self) -> None:
        state = self._state
        for page, each in self.pages.buttons.items():
            each.setEnabled(can_show(state, page))
        self.pages.show_value(state.page)
