"""What the map shows, and how."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.core.messages import mark, tr
from explorer.core.settings import declarations
from explorer.gui.dialogs.mapped_words import ask_for_mapped_words
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Segments, frame, row, tip
from explorer.maps.relations import LENSES, Relations
from explorer.maps.settings import MapSettings
from explorer.maps.tsne import MAX_POINTS

_METHOD, _WORDS, *_ = declarations(MapSettings)
(_LENS,) = declarations(Relations)
_COUNTS = (200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 1_000_000)
_CHOSEN, _TYPED = "chosen", "typed"


class MapControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.subject = Segments({"words": tr("Words"), "documents": tr("Documents"), "relations": tr("Relations")})
        self.subject.buttons["relations"].setToolTip(tip(tr(_LENS.help)))
        self.subject.chosen.connect(self._choose_subject)
        self.lens = Segments({lens: tr(label) for lens, label in LENSES.items()}, tr(_LENS.help))
        self.lens.chosen.connect(lambda lens: session.relating.change(lens=lens))
        self.method = Segments(_METHOD.choices or {}, tr(_METHOD.help))
        self.method.chosen.connect(self._choose_method)
        self.count, self.colour = Choice(tr(_WORDS.label)), Choice(tr("Colour"))
        self.count.chosen.connect(self._choose_count)
        self.colour.chosen.connect(partial(setattr, self._state, "colour_by"))
        self.colour.setToolTip(tip(tr("What the colours stand for")))
        self.count.setMaximumWidth(170)
        self.colour.setMaximumWidth(200)
        self._of_maps = frame(row(self.method, (self.count, 50), (self.colour, 55), None))
        self.setLayout(row(self.subject, self.lens, (self._of_maps, 1000), None))
        self._state.watch(
            self, self._show, "map_settings", "model", "subject", "colour_by", "verdicts", "relations", "query"
        )

    def _choose_subject(self, subject: str) -> None:
        self._state.subject, self._state.tab = subject, "documents" if subject == "documents" else "neighbours"

    def _choose_method(self, method: str) -> None:
        words = self._state.map_settings.words
        self._session.mapping.change(method=method, words=min(words, MAX_POINTS) if method == "tsne" else words)

    def _choose_count(self, count: int | str) -> None:
        state, mapping = self._state, self._session.mapping
        if count == _TYPED:
            ask_for_mapped_words(self, self._session)
            self._show()
        elif isinstance(count, int):
            method = "pca" if min(count, self._total) > MAX_POINTS else state.map_settings.method
            mapping.change(
                words=count, method=method, **{"only_documents" if state.shows_documents else "only_words": ()}
            )

    @property
    def _total(self) -> int:
        state, model = self._state, self._state.model
        if state.shows_documents and model and model.view:
            return model.view.document_count
        return len(model.vocabulary) if model else state.map_settings.words

    def _show(self) -> None:
        state, model, colours = self._state, self._state.model, self._session.colours
        self.subject.show_value(
            "relations" if state.shows_relations else "documents" if state.shows_documents else "words"
        )
        for subject in ("words", "relations"):
            self.subject.buttons[subject].setEnabled(bool(model and model.has_words))
        self.subject.buttons["documents"].setEnabled(
            bool(model and model.view and (model.result.has_documents or (model.has_words and not state.is_live)))
        )
        self.lens.setVisible(state.shows_relations)
        self.lens.show_value(state.relations.lens)
        self._of_maps.setVisible(not state.shows_relations)
        self.method.show_value("pca" if state.is_live else state.map_settings.method)
        self.method.setEnabled(not state.is_live)
        self._show_counts()
        self.colour.setVisible(bool(colours.choices))
        self.colour.offer({key: f"{tr('Colour')}: {name}" for key, name in colours.choices.items()})
        self.colour.show_value(colours.chosen)

    def _show_counts(self) -> None:
        state, settings, total = self._state, self._state.map_settings, self._total
        if state.shows_documents:
            label, chosen = mark("{count:,} {count:document/documents}"), len(settings.only_documents)
            self.count.setToolTip(tip(tr("The map shows a random sample of this many; search covers them all.")))
        else:
            label, chosen = mark("{count:,} {count:word/words}"), len(settings.only_words)
            self.count.setToolTip(tip(tr(_WORDS.help)))
        counts = sorted({min(count, total) for count in (*_COUNTS, settings.words, _WORDS.high or 0)})
        # The largest choice stands for "all", and must not hold a larger model to this one's size.
        choices: dict[object, str] = {
            max(count, settings.words) if count == total else count: tr(label, count=count) for count in counts
        }
        if chosen:
            choices[_CHOSEN] = tr("{count:,} chosen", count=chosen)
        if state.model and state.model.has_words and not state.shows_documents:
            choices[_TYPED] = tr("A list of words…")
        self.count.offer(choices)
        self.count.show_value(_CHOSEN if chosen else settings.words)
