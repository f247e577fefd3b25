"""Which model to train and how, what that will cost, and the button that starts it."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.messages import UserError, tr
from explorer.gui.naming import model_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import (
    Choice,
    Label,
    Line,
    Paragraph,
    button,
    clear,
    column,
    frame,
    row,
    scrolling,
    tool,
)
from explorer.gui.widgets.quantities import duration, memory
from explorer.gui.widgets.settings_form import SettingsForm
from explorer.models.registry import MODELS


class ModelForm(QWidget):
    settings: SettingsForm

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._training, self._state = session.training, session.state
        self.kind = Choice(tr("Model"))
        goals = {
            kind.name: (f"{tr(kind.goal)}: {tr(kind.label)}", tr(kind.summary)) for kind in MODELS.values() if kind.goal
        }
        self.kind.add_group(tr("Recommended for"), goals)
        for family in dict.fromkeys(kind.family for kind in MODELS.values()):
            members = [kind for kind in MODELS.values() if kind.family == family and not kind.goal]
            if members:
                self.kind.add_group(tr(family), {kind.name: (tr(kind.label), tr(kind.summary)) for kind in members})
        self.kind.chosen.connect(self._training.choose_kind)
        self.summary, self.cost, self._start_name = Paragraph(look="small"), Label(look="small"), Line(look="accent")
        afresh = tool("close", tr("Start from random vectors"), lambda: self._training.start_from(None))
        self.start = frame(row((self._start_name, 1), afresh))
        self.train = button("", self._training.start, "primary")
        self.reset = button(tr("Reset"), self._reset, "link")
        self._slot = column()
        self._shown_kind = ""
        inset = (14, 0, 14, 0)
        self.setLayout(
            column(
                column(row(Label(tr("Model"), "section"), None, self.reset), self.kind, margins=inset),
                scrolling(frame(column(self.summary, self._slot, None, margins=inset, spacing=8))),
                column(self.start, row((self.cost, 1), self.train), margins=inset, spacing=2),
            )
        )
        self.train.setMinimumWidth(112)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._state.watch(self, self._show, "kind", "settings", "view", "corpus", "start", "models")

    def _reset(self) -> None:
        self._shown_kind = ""
        self._training.set_settings(MODELS[self._state.kind].settings_type())

    def _show(self) -> None:
        state, settings = self._state, self._training.settings
        kind = MODELS[state.kind]
        is_reset = not state.settings and self._shown_kind and self.settings.problem.text()
        if state.kind != self._shown_kind or settings != self.settings.settings or is_reset:
            self._shown_kind = state.kind
            self.kind.show_value(state.kind)
            self.summary.setText(tr(kind.summary))
            clear(self._slot)
            self.settings = SettingsForm(settings)
            self.settings.edited.connect(self._training.set_settings)
            self.settings.refused.connect(self._training.refuse_settings)
            self.settings.entered.connect(self._training.start)
            self._slot.addWidget(self.settings)
            self._training.refuse_settings(None)
        self.reset.setEnabled(settings != kind.settings_type())
        self.start.setVisible(state.start is not None)
        if state.start:
            self._start_name.setText(tr("Starts from {name}", name=model_title(state.start, state.models)))
        self.train.setText(tr("Train further") if state.start else tr("Train"))
        self.train.setEnabled(state.corpus is not None)
        self.cost.setText("")
        self.settings.show_automatic(None)
        if state.view is None or not len(state.view.ids):
            return
        start = state.start.as_start(kind.name) if state.start else None
        try:
            self.settings.show_automatic(kind.resolve(settings, state.view, start))
            cost = kind.estimate(settings, state.view, start)
        except UserError:
            return  # Train says why.
        self.cost.setText(
            tr("≈ {time} · {memory}", time=duration(cost.seconds, roughly=True), memory=memory(cost.bytes))
        )
        self.cost.setToolTip(tr("The time and memory that training is expected to take"))
