"""What floats over the map: the things to do with a selection, and the choice of principal components."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from explorer.core.messages import Message, tr
from explorer.core.settings import declarations
from explorer.gui.session import Session
from explorer.gui.state import Notice
from explorer.gui.widgets.basics import Choice, Label, button, column, row, styled, tip, tool
from explorer.maps.settings import MapSettings

_COMPARED = 12  # as many as can be read without scrolling
_COMPONENTS = {each.name: each for each in declarations(MapSettings) if each.name in ("across", "up")}


class SelectionBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.count = Label(look="section")
        self.isolate = button(tr("Map only these"), self._isolate, "link")
        self.compare = button(tr("Heat map"), lambda: session.relating.compare(self._words[:_COMPARED]), "link")
        self.copy = button(tr("Copy"), self._copy, "link")
        self.dismiss = tool("close", tr("Select nothing"), self._dismiss)
        parts = self.count, self.isolate, self.compare, self.copy, self.dismiss
        styled(self, "floating").setLayout(row(*parts, margins=(10, 3, 8, 3), spacing=12))
        self._state.watch(self, self._show, "picked", "selection", "subject", "model")

    @property
    def _words(self) -> list[str]:
        model, picked = self._state.model, self._state.picked
        return [model.vocabulary.words[row] for row in picked.tolist()] if model and picked is not None else []

    def _isolate(self) -> None:
        if self._state.shows_documents and self._state.selection:
            self._session.mapping.isolate_documents(self._state.selection.documents.tolist())
        else:
            self._session.mapping.isolate_words(self._words)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText("\n".join(self._words))
        self._state.notice = Notice(Message("Copied {count:,} {count:row/rows}.", count=len(self._words)))

    def _dismiss(self) -> None:
        self._state.picked = self._state.selection = None

    def _show(self) -> None:
        state = self._state
        if state.shows_documents:
            count = len(state.selection.documents) if state.selection else 0
            self.count.setText(tr("{count:,} {count:document/documents}", count=count))
        else:
            count = 0 if state.picked is None else len(state.picked)
            self.count.setText(tr("{count:,} {count:word/words}", count=count))
        self.compare.setText(
            tr("Heat map of the top {count}", count=_COMPARED) if count > _COMPARED else tr("Heat map")
        )
        self.compare.setVisible(not state.shows_documents)
        self.copy.setVisible(not state.shows_documents)
        self.setVisible(bool(count and state.model and not state.shows_relations))


class WayBack(QFrame):
    """From a map of chosen words or documents."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._mapping, self._state = session.mapping, session.state
        self.button = button(tr("Back to the whole map"), self._restore, "link", "left")
        styled(self, "floating").setLayout(row(self.button, margins=(6, 3, 10, 3)))
        self._state.watch(self, self._show, "map_settings", "subject", "model", "is_presenting")

    def _restore(self) -> None:
        self._mapping.isolate_documents(()) if self._state.shows_documents else self._mapping.isolate_words(())

    def _show(self) -> None:
        state, settings = self._state, self._state.map_settings
        chosen = settings.only_documents if state.shows_documents else settings.only_words
        self.setVisible(bool(chosen and state.model) and not (state.shows_relations or state.is_presenting))


class Components(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.choices = {name: Choice(tr(each.label)) for name, each in _COMPONENTS.items()}
        for name, choice in self.choices.items():
            choice.setToolTip(tip(f"{tr(_COMPONENTS[name].help)} {tr('The figure is its share of the variance.')}"))
            choice.setFixedWidth(142)
            choice.chosen.connect(partial(self._choose, name))
        self.setLayout(column(*self.choices.values(), spacing=3))
        self._state.watch(
            self, self._show, "word_map", "document_map", "map_settings", "subject", "moment", "is_presenting"
        )

    def _choose(self, name: str, number: int) -> None:
        """The axes swap rather than both take one component."""
        chosen = {each: getattr(self._state.map_settings, each) for each in self.choices}
        swapped = {each: chosen[name] for each in chosen if chosen[each] == number}
        self._session.mapping.change(**swapped | {name: number})

    def _show(self) -> None:
        state, shown = self._state, self._state.word_map or self._state.document_map
        variances = shown.variances if shown else ()
        self.setVisible(any(variances) and not (state.shows_relations or state.moment or state.is_presenting))
        for (name, choice), arrow in zip(self.choices.items(), "→↑", strict=True):
            choice.offer({number: f"{arrow} PC{number} · {share:.1%}" for number, share in enumerate(variances, 1)})
            choice.show_value(getattr(state.map_settings, name))
