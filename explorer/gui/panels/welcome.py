"""The first screen: the samples, a place for one's own text, and earlier work."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from explorer.core.messages import tr
from explorer.gui.actions import opening
from explorer.gui.actions.saving import after_saving
from explorer.gui.session import Session
from explorer.gui.widgets.basics import (
    Label,
    Line,
    Paragraph,
    button,
    clear,
    column,
    frame,
    row,
    scrolling,
    styled,
    tip,
)
from explorer.storage.samples import SAMPLES

_WIDTH = 940
_CENTRE = Qt.AlignmentFlag.AlignCenter


class WelcomePage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cards = {key: self._card(key) for key in SAMPLES}
        self._recovered, self._recent = column(), row(spacing=18)
        lead = tr("Watch words find their places, then ask them questions. Your text never leaves this computer.")
        content = frame(
            column(
                Label("Embedding Explorer", "title"),
                Paragraph(lead, "lead"),
                18,
                self._recovered,
                Label(tr("Train on a sample"), "section"),
                row(*((card, 1) for card in self.cards.values()), spacing=12),
                16,
                Label(tr("Or on your own text"), "section"),
                self._drop_zone(),
                10,
                self._recent,
                spacing=8,
            )
        )
        content.setMaximumWidth(_WIDTH)
        page = frame(column(None, row(None, (content, 100), None), None, margins=(24, 16, 24, 36)))
        styled(self, "canvas").setLayout(column(scrolling(page)))
        session.state.watch(self, self._show_earlier_work, "page", "path")

    def _card(self, key: str) -> QPushButton:
        sample = SAMPLES[key]
        card = button("", partial(self._session.corpora.open_sample, key), "card")
        card.setAccessibleName(tr(sample.title))
        card.setFixedHeight(132)
        parts = Line(tr(sample.title), "card title"), Paragraph(tr(sample.summary), "muted")
        example = sample.queries[0] if " " in sample.queries[0] else " · ".join(sample.queries[:3])
        card.setLayout(column(*parts, None, Line(example, "accent"), margins=16, spacing=4))
        return card

    def _drop_zone(self) -> QWidget:
        session = self._session
        self.open_files = button(tr("Open files…"), partial(opening.choose_files, self, session), picture="file")
        folder = button(tr("Open a folder…"), partial(opening.choose_folder, self, session), picture="folder")
        self.paste = button(tr("Paste text…"), partial(opening.type_text, self, session), picture="paste")
        heading = Label(tr("Drop files or text here"), "card title")
        kinds = Label(tr("Text, CSV, Excel, JSON or zip · other tools’ vectors · saved projects"), "muted")
        heading.setAlignment(_CENTRE)
        kinds.setAlignment(_CENTRE)
        buttons = row(None, self.open_files, folder, self.paste, None, spacing=8)
        return frame(column(heading, kinds, 8, buttons, margins=26, spacing=4), "drop")

    def _show_earlier_work(self) -> None:
        session = self._session
        if session.state.page != "welcome":
            return
        clear(self._recovered)
        for copy in session.recovery.abandoned()[:3]:
            self._recovered.addWidget(self._offer_recovery(copy))
        clear(self._recent)
        if recent := session.preferences.recent[:5]:
            self._recent.addWidget(Label(tr("Recent projects"), "section"))
        for path in recent:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 140)
            link = button(name, partial(opening.open_paths, self, session, [path]), "link")
            link.setToolTip(tip(str(path)))
            self._recent.addWidget(link)
        self._recent.addStretch(1)

    def _offer_recovery(self, copy: Path) -> QWidget:
        session = self._session

        def discard() -> None:
            session.recovery.forget(copy)
            self._show_earlier_work()

        when = f"{datetime.fromtimestamp(copy.stat().st_mtime):%Y-%m-%d %H:%M}"
        text = Line(tr("The window closed unexpectedly with unsaved models ({time}).", time=when))
        recover = partial(after_saving, self, session, partial(session.recovery.recover, copy))
        buttons = button(tr("Discard"), discard), button(tr("Recover"), recover, "primary")
        return frame(row((text, 1), *buttons, margins=(14, 8, 8, 8), spacing=8), "floating")
