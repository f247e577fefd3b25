"""The main window: its pages, its title, and what is dropped on it."""

from pkgutil import resolve_name

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from explorer.gui import appearance
from explorer.gui.actions.figures import choose_figure_file
from explorer.gui.actions.opening import opener_of
from explorer.gui.actions.saving import after_saving
from explorer.gui.layouts import place_window, remember_dividers, remember_window
from explorer.gui.pages import PAGES
from explorer.gui.panels.banners import NoticeBanner, OpeningBanner
from explorer.gui.panels.header import Header
from explorer.gui.session import Session
from explorer.gui.widgets.basics import column, frame
from explorer.gui.widgets.figure import FigureWanted

TITLE = "Embedding Explorer"


class Window(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._may_close = False
        self.setAcceptDrops(True)
        self.setMinimumSize(1000, 600)
        place_window(self, session.preferences)
        session.state.watch(self, self._build, "theme", "language")
        session.state.watch(self, self._show_page, "page")
        session.state.watch(self, self._show_stage, "is_presenting")
        session.state.watch(self, self._show_title, "path", "is_modified")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._build)

    def page(self, name: str) -> QWidget:
        """Built when it is first needed, so that the window opens sooner."""
        if name not in self._pages:
            self._pages[name] = resolve_name(PAGES[name].maker)(self.session)
            self._stack.addWidget(self._pages[name])
            remember_dividers(self._pages[name], name, self.session.preferences)
        return self._pages[name]

    def rehearse(self) -> None:
        """Lay out and paint the main page unseen. The first time is slow, and far slower beside busy threads."""
        self.page("explore").resize(self._stack.size())
        self.page("explore").grab()

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, FigureWanted):
            choose_figure_file(event.picture, self.session)

    def closeEvent(self, event: QCloseEvent) -> None:
        state = self.session.state
        if self._may_close or not (state.is_modified or state.run or self.session.jobs.is_writing):
            remember_window(self, self.session.preferences)
            self.session.jobs.end()
            event.accept()
        elif self.session.jobs.is_writing:  # A save in progress may leave nothing to ask about.
            event.ignore()
            self.session.jobs.after_writing(self.close)
        else:
            event.ignore()
            after_saving(self, self.session, lambda: self.session.jobs.after_writing(self._close_now))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.session.asking.go_back()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.session.asking.go_forward()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and opener_of(self, self.session, event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if open_it := opener_of(self, self.session, event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the source delete its text.
            event.accept()
            open_it()

    def _close_now(self) -> None:
        self._may_close = True
        self.close()

    def _build(self) -> None:
        """Everything on show comes from the state, so another language or theme simply builds it again."""
        session = self.session
        appearance.apply(session.state.theme, session.state.language)
        self._pages: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self.header, self.opening = Header(session), OpeningBanner(session)
        content = frame(column(self.header, self.opening, (self._stack, 1), spacing=0))
        content.addActions(self.header.menus.commands)  # so that their keys work while the menus are hidden
        self.header.setHidden(session.state.is_presenting)
        self.notice = NoticeBanner(session, content)
        self.setCentralWidget(content)
        self.page("explore")  # Building it later would stall the first training.
        self._show_page()

    def _show_page(self) -> None:
        page = self.page(self.session.state.page)
        self._stack.setCurrentWidget(page)
        page.setFocus()

    def _show_stage(self) -> None:
        state, others = self.session.state, self.windowState() & ~Qt.WindowState.WindowFullScreen
        self.header.setHidden(state.is_presenting)
        self.setWindowState(others | Qt.WindowState.WindowFullScreen if state.is_presenting else others)
        if state.is_presenting and state.model and not PAGES[state.page].is_for_audience:
            state.page = "explore"
        self.page(state.page).setFocus()

    def _show_title(self) -> None:
        state = self.session.state
        self.setWindowTitle(f"{state.path.stem}[*] – {TITLE}" if state.path else f"{TITLE}[*]")
        self.setWindowModified(state.is_modified)
