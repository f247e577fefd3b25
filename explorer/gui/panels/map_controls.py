"""What the map shows, and how."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.core.messages import mark, tr
from explorer.core.settings import declarations
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Segments, row, tip
from explorer.maps.settings import MapSettings

_METHOD, _WORDS = declarations(MapSettings)
_COUNTS = (200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)


class MapControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._colours, self._state = session.colours, session.state
        self.subject = Segments({"words": tr("Words"), "documents": tr("Documents")})
        self.subject.chosen.connect(self._choose_subject)
        self.method = Segments(_METHOD.choices or {}, tr(_METHOD.help))
        self.method.chosen.connect(lambda method: self._change(method=method))
        self.count = Choice(tr(_WORDS.label))
        self.count.setFixedWidth(150)
        self.count.chosen.connect(lambda count: self._change(words=count))
        self.colour = Choice(tr("Colour"))
        self.colour.setFixedWidth(170)
        self.colour.chosen.connect(partial(setattr, self._state, "colour_by"))
        self.setLayout(row(self.subject, self.method, self.count, self.colour, None, spacing=8))
        self._state.watch(self, self._show, "map_settings", "model", "subject", "colour_by", "verdicts")

    def _choose_subject(self, subject: str) -> None:
        self._state.subject, self._state.tab = subject, "documents" if subject == "documents" else "neighbours"

    def _change(self, **changes: str | int) -> None:
        self._state.map_settings = replace(self._state.map_settings, **changes)  # type: ignore[arg-type]

    def _show(self) -> None:
        state, model, settings = self._state, self._state.model, self._state.map_settings
        self.subject.show_value("documents" if state.shows_documents else "words")
        self.subject.buttons["words"].setEnabled(bool(model and model.has_words))
        self.subject.buttons["documents"].setEnabled(
            bool(model and model.view and (model.result.has_documents or not state.is_live))
        )
        self.method.show_value("pca" if state.is_live else settings.method)
        self.method.setEnabled(not state.is_live)
        if state.shows_documents and model and model.view:
            total, label = model.view.document_count, mark("{count:,} {count:document/documents}")
        else:
            total, label = len(model.vocabulary) if model else settings.words, mark("{count:,} {count:word/words}")
        self.count.setToolTip(
            tip(
                tr("The map shows a random sample of this many; search covers them all.")
                if state.shows_documents
                else tr(_WORDS.help)
            )
        )
        counts = sorted({min(count, total) for count in (*_COUNTS, settings.words)})
        # The largest choice stands for "all", and must not hold a larger model to this one's size.
        values = {max(count, settings.words) if count == total else count: count for count in counts}
        self.count.offer({value: tr(label, count=count) for value, count in values.items()})
        self.count.show_value(settings.words)
        self.colour.setVisible(state.shows_documents)
        self.colour.offer({key: f"{tr('Colour')}: {name}" for key, name in self._colours.choices.items()})
        self.colour.show_value(self._colours.chosen)
