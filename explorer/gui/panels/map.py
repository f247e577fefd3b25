"""The search box, and the map under it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QToolTip

from explorer.core.messages import Message, tr
from explorer.gui.actions.completing import offer_completions
from explorer.gui.actions.words import offer_map
from explorer.gui.appearance import icon
from explorer.gui.panels.map_controls import MapControls
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, column, frame, row, styled, tip, tool
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.word_field import WordField

_HOVERED_CHARACTERS = 240


class MapPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.search = styled(WordField(tr("Search")), "search")
        self.search.setObjectName("search")
        self.search.setPlaceholderText(tr("A word, a formula or a sentence"))
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._clear = self.search.addAction(icon("close"), QLineEdit.ActionPosition.TrailingPosition)
        self._clear.triggered.connect(lambda: session.asking.ask(""))
        self.search.submitted.connect(self._ask)
        offer_completions(self.search, session)
        self.controls = MapControls(session)

        self.view = view = MapView(tr("Map"))
        view.setObjectName("map")
        offer_map(view, session)
        self.hint = Paragraph(look="lead")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view.document_clicked.connect(session.documents.find_similar)
        view.lassoed.connect(self._select)
        view.hover_changed.connect(self._show_hovered_text)
        self.lasso = tool("lasso", tr("Draw around documents to select them (or Shift+drag)"), lambda: None)
        self.lasso.setCheckable(True)
        self.lasso.toggled.connect(partial(setattr, view, "drags_lasso"))
        tools = (
            self.lasso,
            tool("plus", tr("Zoom in"), lambda: view.zoom(1.6)),
            tool("minus", tr("Zoom out"), lambda: view.zoom(1 / 1.6)),
            tool("fit", tr("Show the whole map"), view.fit),
        )
        self._tools = frame(row(*tools, margins=2, spacing=0), "floating")
        view.setLayout(column(None, self.hint, None, row(None, self._tools), margins=(24, 8, 10, 8)))
        controls = column(self.search, self.controls, margins=(12, 10, 12, 2), spacing=7)
        styled(self, "canvas").setLayout(column(controls, (view, 1), spacing=0))
        self._state.watch(self, self._show_query, "query")
        self._state.watch(self, self._show_hint, "scene", "model", "run", "corpus")
        self._state.watch(self, lambda: view.show_scene(self._state.scene), "scene")

    def _ask(self, text: str) -> None:
        self._session.asking.ask(text)
        self.view.follow_marks()

    def _select(self, points: np.ndarray) -> None:
        self.lasso.setChecked(False)
        if (documents := self.view.scene.documents) is not None:
            model, shown = self._state.model, self.view.scene.cloud_size
            is_sample = model and model.view and shown == self._state.map_settings.words < model.view.document_count
            name = Message("Of the {shown:,} on the map", shown=shown) if is_sample else Message("Selected")
            self._session.documents.select(documents[points], name)

    def _show_hovered_text(self) -> None:
        point, numbers, corpus = self.view.hovered, self.view.scene.documents, self._state.explored
        if point is None or numbers is None or corpus is None or not 0 <= numbers[point] < len(corpus.documents):
            QToolTip.hideText()
        else:
            text = corpus.documents.texts[int(numbers[point])]
            QToolTip.showText(
                QCursor.pos(), tip(text[:_HOVERED_CHARACTERS] + "…" * (len(text) > _HOVERED_CHARACTERS)), self.view
            )

    def _show_query(self) -> None:
        if self.search.text().strip() != self._state.query or not self._state.query:
            self.search.setText(self._state.query)
        self._clear.setVisible(bool(self._state.query))
        if not self.view.underMouse():  # A word clicked on the map must not slide away from the pointer.
            self.view.follow_marks()

    def _show_hint(self) -> None:
        state, is_drawn = self._state, self._state.scene.cloud_size > 0
        self.lasso.setVisible(state.scene.documents is not None)
        self._tools.setVisible(is_drawn)
        if is_drawn:
            self.hint.setText("")
        elif state.model:
            self.hint.setText(tr("Drawing the map"))
        elif state.run and state.run.is_watched:
            self.hint.setText(str(state.run.stage))
        else:
            self.hint.setText(tr("Press Train to see this corpus’s words on a map.") if state.corpus else "")
