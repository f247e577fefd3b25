"""The map, with its tools, or whatever stands in its place."""

from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QCursor, QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QToolTip

from explorer.core.messages import Message, tr
from explorer.gui.actions.words import map_menu
from explorer.gui.dialogs.why_close import show_why_close
from explorer.gui.panels.map_controls import MapControls
from explorer.gui.panels.map_overlays import Components, SelectionBar, WayBack
from explorer.gui.panels.relations import HeatMap, RelationsForm
from explorer.gui.panels.search_bar import SearchBar
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, column, frame, magnification, no_mnemonic, row, styled, tip, tool
from explorer.gui.widgets.map_view import MapView
from explorer.maps.relations import INVITATIONS
from explorer.space.likeness import Likeness
from explorer.space.model import NO_VECTORS

_HOVERED_CHARACTERS = 240


class MapPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.view = view = MapView(tr("Map"))
        view.setObjectName("map")
        self.bar = SearchBar(session, lambda: view.chosen_camera)
        self.search = self.bar.field
        self.search.submitted.connect(lambda _: view.follow_marks())
        self.controls, self.relations, self.heat = MapControls(session), RelationsForm(session), HeatMap(session)
        self.selection, self.way_back, self.components = SelectionBar(session), WayBack(session), Components(session)
        self.heat.grid.clicked.connect(self._explain_cell)
        self.hint = Paragraph(look="lead")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view.word_clicked.connect(self._click)
        view.menu_wanted.connect(self._open_menu)
        view.document_clicked.connect(session.documents.find_similar)
        view.lassoed.connect(self._select)
        view.hover_changed.connect(self._show_hovered_text)
        self.lasso = tool("lasso", tr("Draw around points to select them (or Shift+drag)"), lambda: None)
        self.lasso.setCheckable(True)
        self.lasso.toggled.connect(partial(setattr, view, "drags_lasso"))
        tools = (
            self.lasso,
            tool("plus", tr("Zoom in"), lambda: view.zoom(1.6)),
            tool("minus", tr("Zoom out"), lambda: view.zoom(1 / 1.6)),
            tool("fit", tr("Show the whole map"), view.fit),
        )
        self._tools = frame(row(*tools, margins=2, spacing=0), "floating")
        corner = column(row(None, self.way_back), row(None, self.components))
        view.setLayout(
            column(
                corner, None, self.hint, None, row(None, self.selection), row(None, self._tools), margins=(8, 6, 12, 6)
            )
        )
        self._pictures = QStackedWidget()
        self._pictures.addWidget(view)
        self._pictures.addWidget(self.heat)
        controls = column(self.bar, self.controls, self.relations, margins=(12, 10, 12, 2), spacing=7)
        styled(self, "canvas").setLayout(column(controls, (self._pictures, 1), spacing=0))
        self._state.watch(self, self._follow_marks, "query")
        self._state.watch(self, lambda: view.follow_marks(self._state.camera), "camera", "slide")
        self._state.watch(
            self, self._show_parts, "scene", "model", "run", "corpus", "subject", "finding", "is_presenting"
        )
        self._state.watch(self, lambda: view.show_scene(self._state.scene), "scene")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._magnify()

    def _magnify(self) -> None:
        factor = magnification(self) if self._state.is_presenting else 1.0
        self.view.magnify(factor)
        self.heat.magnify(factor**1.5)

    def _click(self, word: str) -> None:
        if self._state.shows_relations and self._state.relations.lens == "graph":
            self._session.relating.toggle_opened(word)
            self.view.follow_marks()
        else:
            self._session.asking.ask(word)

    def _open_menu(self, word: str | None, place: QPoint) -> None:
        menu, reply = map_menu(self.view, self._session, word), self._state.reply
        if word:
            asked = reply.answer.query if reply and reply.answer else None
            other = str(asked) if asked and not asked.is_formula and str(asked) != word else ""
            why = QAction(
                tr("Why is it close to “{word}”?", word=no_mnemonic(other[:30]))
                if other
                else tr("Why is it close to…"),
                menu,
            )
            why.triggered.connect(lambda: show_why_close(self, self._session, other or word, word if other else ""))
            menu.insertAction(menu.actions()[1], why)
        menu.popup(place)

    def _explain_cell(self, cell: QModelIndex) -> None:
        if cell.row() != cell.column():
            words = self.heat.grid.matrix.row_names
            show_why_close(self, self._session, words[cell.row()], words[cell.column()])

    def _select(self, points: np.ndarray) -> None:
        state, scene = self._state, self.view.scene
        self.lasso.setChecked(False)
        if scene.documents is not None:
            model, shown = state.model, scene.cloud_size
            is_sample = model and model.view and shown == state.map_settings.words < model.view.document_count
            name = Message("Of the {shown:,} on the map", shown=shown) if is_sample else Message("Selected")
            self._session.documents.select(scene.documents[points], name)
        elif not state.shows_relations:
            rows = scene.cloud_rows[points]
            state.picked = rows if len(rows) else None

    def _show_hovered_text(self) -> None:
        point, numbers, corpus = self.view.hovered, self.view.scene.documents, self._state.explored
        if point is None or numbers is None or corpus is None or not 0 <= numbers[point] < len(corpus.documents):
            QToolTip.hideText()
        else:
            text = corpus.documents.texts[int(numbers[point])]
            QToolTip.showText(
                QCursor.pos(), tip(text[:_HOVERED_CHARACTERS] + "…" * (len(text) > _HOVERED_CHARACTERS)), self.view
            )

    def _follow_marks(self) -> None:
        if not self.view.underMouse():  # A word clicked on the map must not slide away from the pointer.
            self.view.follow_marks(self._state.camera)

    def _show_parts(self) -> None:
        state, finding, is_drawn = self._state, self._state.finding, len(self._state.scene.points) > 0
        self._pictures.setCurrentWidget(self.heat if finding and isinstance(finding.picture, Likeness) else self.view)
        self.controls.setVisible(not state.is_presenting)
        self.relations.setVisible(state.shows_relations and not state.is_presenting)
        self.lasso.setVisible(not state.shows_relations)
        self._tools.setVisible(is_drawn and not state.is_presenting)
        self._magnify()
        if is_drawn:
            self.hint.setText("")
        elif finding:
            self.hint.setText(str(finding.problem or tr(INVITATIONS[finding.relations.lens]))[:400])
        elif state.model and not state.model.has_vectors:
            self.hint.setText(tr(NO_VECTORS))
        elif state.model:
            self.hint.setText(tr("Drawing the map"))
        elif state.run and state.run.is_watched:
            self.hint.setText(str(state.run.stage))
        else:
            self.hint.setText(tr("Press Train to see this corpus’s words on a map.") if state.corpus else "")
