"""The search box, and the map under it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit

from explorer.core.messages import tr
from explorer.core.settings import declarations
from explorer.gui.actions.words import offer_completions, offer_map
from explorer.gui.appearance import icon
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Paragraph, Segments, column, frame, row, styled, tip, tool
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.word_field import WordField
from explorer.maps.settings import MapSettings

_METHOD, _WORDS = declarations(MapSettings)
_WORD_COUNTS = (200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)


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
        self.method = Segments(_METHOD.choices or {}, tr(_METHOD.help))
        self.method.chosen.connect(lambda method: self._change(method=method))
        self.words = Choice(tr(_WORDS.label))
        self.words.setToolTip(tip(tr(_WORDS.help)))
        self.words.setFixedWidth(124)
        self.words.chosen.connect(lambda words: self._change(words=words))

        self.view = view = MapView(tr("Map"))
        view.setObjectName("map")
        offer_map(view, session)
        self.hint = Paragraph(look="lead")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tools = (
            tool("plus", tr("Zoom in"), lambda: view.zoom(1.6)),
            tool("minus", tr("Zoom out"), lambda: view.zoom(1 / 1.6)),
            tool("fit", tr("Show the whole map"), view.fit),
        )
        self._tools = frame(row(*tools, margins=2, spacing=0), "floating")
        view.setLayout(column(None, self.hint, None, row(None, self._tools), margins=(24, 8, 10, 8)))
        controls = row((self.search, 1), self.method, self.words, margins=(12, 10, 12, 4), spacing=8)
        styled(self, "canvas").setLayout(column(controls, (view, 1), spacing=0))
        self._state.watch(self, self._show_query, "query")
        self._state.watch(self, self._show_settings, "map_settings", "model")
        self._state.watch(self, self._show_hint, "word_map", "model", "run", "corpus")
        self._state.watch(self, lambda: view.show_scene(self._state.scene), "scene")

    def _ask(self, text: str) -> None:
        self._session.asking.ask(text)
        self.view.follow_marks()

    def _change(self, **changes: str | int) -> None:
        self._state.map_settings = replace(self._state.map_settings, **changes)  # type: ignore[arg-type]

    def _show_query(self) -> None:
        if self.search.text().strip() != self._state.query or not self._state.query:
            self.search.setText(self._state.query)
        self._clear.setVisible(bool(self._state.query))
        if not self.view.underMouse():  # A word clicked on the map must not slide away from the pointer.
            self.view.follow_marks()

    def _show_settings(self) -> None:
        state, settings = self._state, self._state.map_settings
        self.method.show_value("pca" if state.is_live else settings.method)
        self.method.setEnabled(not state.is_live)
        total = len(state.model.vocabulary) if state.model else settings.words
        counts = sorted({min(count, total) for count in (*_WORD_COUNTS, settings.words)})
        # The largest choice stands for "all", and must not hold a larger model to this one's size.
        values = {max(count, settings.words) if count == total else count: count for count in counts}
        self.words.offer({value: tr("{count:,} {count:word/words}", count=count) for value, count in values.items()})
        self.words.show_value(settings.words)

    def _show_hint(self) -> None:
        state, word_map = self._state, self._state.word_map
        self._tools.setVisible(word_map is not None)
        if word_map:
            self.hint.setText("")
        elif state.model:
            self.hint.setText(tr("Drawing the map"))
        elif state.run and state.run.is_watched:
            self.hint.setText(str(state.run.stage))
        else:
            self.hint.setText(tr("Press Train to see this corpus’s words on a map.") if state.corpus else "")
