"""A message that floats over the page, and a strip for the progress of opening a corpus."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from explorer.core.messages import tr
from explorer.corpus.analysing import AnalysisProgress
from explorer.gui.panels.activity import Activity
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, button, no_mnemonic, row, styled, tool

_PASSING_MILLISECONDS = 4000
_WIDEST = 660


class NoticeBanner(QFrame):
    """Errors, and messages with something to do, stay until they are dismissed."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        page.installEventFilter(self)
        self._state = session.state
        self.text = Paragraph()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.act = button("", self._act, "link")
        self.dismiss = tool("close", tr("Close"), self._dismiss)
        self.setLayout(row((self.text, 1), self.act, self.dismiss, margins=(16, 9, 10, 9), spacing=12))
        self._timer = QTimer(self, singleShot=True, interval=_PASSING_MILLISECONDS)
        self._timer.timeout.connect(self._dismiss)
        self._state.watch(self, self._show, "notice")

    def _show(self) -> None:
        notice = self._state.notice
        self._timer.stop()
        if notice is None:
            self.hide()
            return
        styled(self, "alarm" if notice.is_error else "toast")
        styled(self.text, "error" if notice.is_error else "").setText(str(notice.text)[:600])
        self.act.setVisible(notice.action is not None)
        if notice.action:
            self.act.setText(no_mnemonic(str(notice.action[0])))
        elif not notice.is_error:
            self._timer.start()
        self.show()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        """In a corner, so that nothing under the pointer moves and the middle stays free."""
        if page := self.parentWidget():
            extra = self.act.sizeHint().width() + 12 if self.act.isVisible() else 0
            width = min(self.text.fontMetrics().horizontalAdvance(self.text.text()) + extra + 84, _WIDEST)
            self.resize(width, max(self.heightForWidth(width), 40))
            self.move(page.width() - width - 18, page.height() - self.height() - 18)
            self.raise_()

    def _act(self) -> None:
        notice = self._state.notice
        self._dismiss()
        if notice and notice.action:
            notice.action[1]()

    def _dismiss(self) -> None:
        self._state.notice = None


class OpeningBanner(Activity):
    def __init__(self, session: Session) -> None:
        super().__init__(session.jobs, lambda: session.jobs["open"])
        styled(self, "notice")
        styled(self.text, "").setMinimumWidth(300)
        self.parts.setContentsMargins(16, 6, 10, 6)
        self.parts.setStretchFactor(self.bar, 1)
        self.start = button(
            tr("Start with the part done so far"), lambda: self.job.stop() if self.job else None, "link"
        )
        self.parts.insertWidget(2, self.start)
        self.refreshed.connect(self._offer_start)

    def _offer_start(self) -> None:
        self.start.setVisible(isinstance(self.job and self.job.progress, AnalysisProgress))
