"""Chooses the two sides."""

from functools import partial

from PySide6.QtWidgets import QFrame

from explorer.core.messages import tr
from explorer.corpus.corpus import Corpus
from explorer.corpus.filters import RowFilter
from explorer.gui.contrast.pair_flow import USUAL, Pairs, Pick
from explorer.gui.contrast.parts import full_title, heir_of, word_models
from explorer.gui.dialogs.filtering import FilterDialog, describe_filter
from explorer.gui.naming import corpus_titles
from explorer.gui.session import Session
from explorer.gui.state import State
from explorer.gui.widgets.basics import Label, Segments, row
from explorer.gui.widgets.explained import explained_button, explained_choice

_OTHER_ROWS = "other rows"
_WIDEST = 260


def pick_title(pick: Pick, state: State) -> str:
    if isinstance(pick, Corpus):
        return corpus_titles(state.corpora).get(pick, "")
    if isinstance(pick, RowFilter):
        return f"{pick.column}: {pick.low}" if pick.low and pick.low == pick.high else describe_filter(pick)
    return full_title(heir_of(pick, state.models) or pick, state)


class PairForm(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state, self._flow = session, session.state, session.part(Pairs)
        self._own = own = self._flow.own
        self.mode = Segments(
            {"models": tr("Two models"), "corpora": tr("Two corpora"), "groups": tr("Two groups")},
            tr("Compare two trained models, or train one on each of two corpora or two groups of rows."),
        )
        self.mode.chosen.connect(partial(setattr, own, "mode"))
        self.column = explained_choice(
            tr("Column"), tr("The column that divides the current corpus into groups."), self._flow.choose_column
        )
        self.sides = (
            explained_choice(tr("Left side"), tr("What is shown on the left."), partial(self._pick, 0)),
            explained_choice(
                tr("Right side"), tr("What is shown on the right, turned to match the left."), partial(self._pick, 1)
            ),
        )
        self.like = explained_choice(
            tr("Model and settings"),
            tr("Both sides are trained with this model and its settings."),
            partial(setattr, own, "like"),
        )
        for choice in (self.column, *self.sides, self.like):
            choice.setMaximumWidth(_WIDEST)
        self.start = explained_button(
            tr("Compare"),
            tr("Find the words whose neighbours differ most between the two sides."),
            self._flow.start,
            "primary",
        )
        sides = (self.sides[0], 30), Label("↔", "muted"), (self.sides[1], 30)
        self.setLayout(row(self.mode, 4, (self.column, 15), *sides, 4, (self.like, 30), self.start, None, spacing=8))
        own.watch(self, self._show, "mode", "picks", "like", "corpus", "column", "groups")
        self._state.watch(self, self._show, "models", "corpora")

    def _pick(self, side: int, value: Pick | str) -> None:
        if not isinstance(value, str):
            self._flow.pick(side, value)
        elif corpus := self._own.corpus:
            self._show()
            earlier = self._flow.picked[side]
            FilterDialog(self, self._session, corpus.documents, earlier, partial(self._flow.pick, side)).open()

    def _show(self) -> None:
        state, own, picked = self._state, self._own, self._flow.picked
        self.mode.show_value(own.mode)
        self.column.offer({name: name for name in (own.corpus.documents.grouping_columns if own.corpus else ())})
        self.column.show_value(own.column)
        self.column.setVisible(own.mode == "groups")
        self.column.setEnabled(self.column.count() > 0)
        choices = self._choices()
        for side, value in zip(self.sides, picked, strict=True):
            side.offer(choices)
            side.show_value(value)
            side.setEnabled(bool(choices))
        trained = [model for model in reversed(word_models(state)) if model.view]
        like = {model: tr("Settings of {name}", name=full_title(model, state)) for model in trained}
        self.like.offer({None: tr("{model}, automatic settings", model=tr(USUAL.label)), **like})
        self.like.show_value(own.like)
        self.like.setVisible(own.mode != "models")
        self.start.setEnabled(self._flow.can_start)

    def _choices(self) -> dict[object, str]:
        state, own = self._state, self._own
        if own.mode != "groups":
            picks: list[Pick] = [*word_models(state)] if own.mode == "models" else [*state.corpora]
            return {each: pick_title(each, state) for each in picks}
        if own.column is None:
            return {}
        groups: dict[object, str] = {rows: f"{pick_title(rows, state)}  ({size:,})" for rows, size in own.groups}
        others = {rows: pick_title(rows, state) for rows in self._flow.picked if rows and rows not in groups}
        return groups | others | {_OTHER_ROWS: tr("Other rows…")}
