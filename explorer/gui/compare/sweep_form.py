"""Which model, which setting, and which values a sweep tries."""

from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout

from explorer.core.messages import UserError, tr
from explorer.core.setting_texts import value_text
from explorer.core.settings import Declaration, Settings
from explorer.gui.compare.queues import SWEEP_LANE, Queues
from explorer.gui.compare.time_note import TimeNote
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Paragraph, clear, column, row, styled, tip
from explorer.gui.widgets.explained import explained_button, explained_choice
from explorer.gui.widgets.settings_form import SettingsForm
from explorer.models.registry import MODELS
from explorer.scoring.sweeps import (
    Sweep,
    can_sweep,
    listed_values,
    parse_values,
    takes_seeds,
    usual_values,
    variable_settings,
)

_SEED_COUNTS = (1, 2, 3, 5, 10)


class SweepForm(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state, self._queues = session.state, session.part(Queues)
        self._draft = self._queues.draft
        self._problem: UserError | None = None
        kinds = {name: tr(kind.label) for name, kind in MODELS.items() if can_sweep(kind)}
        self.kind = explained_choice(
            tr("Model"), tr("The kind of model that every run trains."), self._choose_kind, kinds
        )
        self.varied, self.values = Choice(tr("Setting to vary")), QLineEdit(maxLength=2000)
        self.seeds = explained_choice(
            tr("Seeds for each value"),
            tr("Several seeds show how much of a difference is chance."),
            self._choose_seeds,
            {count: str(count) for count in _SEED_COUNTS},
        )
        self.values.setAccessibleName(tr("Values"))
        self.values.setToolTip(tip(tr("A list such as 50, 100, 200, or a range such as 1-8.")))
        self.varied.chosen.connect(self._choose_setting)
        self.values.textEdited.connect(self._type_values)
        self.values.returnPressed.connect(self._start)
        self.start = explained_button(tr("Run the sweep"), tr("Train a model for each value."), self._start, "primary")
        self.stop = explained_button(
            tr("Stop"), tr("Stop training, and keep the finished runs."), lambda: self._queues.cancel(SWEEP_LANE)
        )
        self.note, self._others = Paragraph(look="small"), QVBoxLayout()
        self._estimate = TimeNote(session.jobs, self.note)
        fields = (
            part
            for each in (self.kind, self.varied, self.values)
            for part in (Label(each.accessibleName(), "section"), each, 2)
        )
        seeds = row((Label(self.seeds.accessibleName()), 1), self.seeds)
        others = Label(tr("The other settings"), "section"), self._others
        self.setLayout(column(*fields, seeds, 4, self.start, self.stop, self.note, 10, *others, None, margins=14))
        self.seeds.show_value(self._draft.seeds)
        self._choose_kind(self._draft.kind if self._draft.kind in kinds else next(iter(kinds)))
        self._state.watch(self, self._show_plan, "view", "corpus")
        self._queues.own.watch(self, self._show_plan, "is_sweeping")

    @property
    def _settings(self) -> Settings:
        return self._draft.settings.get(self._draft.kind) or MODELS[self._draft.kind].settings_type()

    @property
    def _declaration(self) -> Declaration:
        variable = variable_settings(self._settings)
        return next((each for each in variable if each.name == self._draft.varied), variable[0])

    def _sweep(self) -> Sweep:
        if self._problem:
            raise self._problem
        varied = self._declaration
        values = listed_values(varied) or parse_values(self.values.text(), varied)
        seeds = self._draft.seeds if takes_seeds(self._settings, varied) else 1
        return Sweep(self._draft.kind, self._settings, varied, values, seeds)

    def _choose_kind(self, kind: str) -> None:
        self._draft.kind = kind
        self.kind.show_value(kind)
        self.others = SettingsForm(self._settings)
        self.others.edited.connect(self._keep_settings)
        self.others.refused.connect(self._refuse_settings)
        clear(self._others)
        self._others.addWidget(self.others)
        self._keep_settings(self._settings)

    def _keep_settings(self, settings: Settings) -> None:
        self._draft.settings[self._draft.kind], self._problem = settings, None
        self.varied.offer({each.name: tr(each.label) for each in variable_settings(settings)})
        self._choose_setting(self._declaration.name)

    def _refuse_settings(self, problem: UserError) -> None:
        self._problem = problem
        self._show_plan()

    def _choose_setting(self, name: str) -> None:
        self._draft.varied = name
        varied, settings, view = self._declaration, self._settings, self._state.view
        self.varied.show_value(name)
        self.varied.setToolTip(tip(tr(varied.help)))
        if listed := listed_values(varied):
            self.values.setText(", ".join(value_text(varied, value) for value in listed))
        else:
            present = getattr(MODELS[self._draft.kind].resolve(settings, view) if view else settings, name, None)
            self.values.setText(self._draft.values.get(name) or usual_values(varied, present))
        self.values.setCursorPosition(0)
        self.values.setEnabled(not listed)
        self.seeds.setEnabled(takes_seeds(settings, varied))
        for other, field in self.others.fields.items():
            field.setEnabled(other != name)
        self._show_plan()

    def _type_values(self, text: str) -> None:
        self._draft.values[self._draft.varied] = text
        self._show_plan()

    def _choose_seeds(self, count: int) -> None:
        self._draft.seeds = count
        self._show_plan()

    def _show_plan(self) -> None:
        view, is_running = self._state.view, self._queues.own.is_sweeping
        self._estimate.drop()
        self.start.setVisible(not is_running)
        self.stop.setVisible(is_running)
        try:
            orders = self._sweep().orders
            if view:
                view.require_words()
        except UserError as problem:
            self.start.setEnabled(False)
            styled(self.note, "error").setText(str(problem))
            return
        self.start.setEnabled(view is not None)
        if view is None:
            styled(self.note, "small").setText("" if self._state.corpus else tr("Open a corpus to train on."))
            return
        self.others.show_automatic(MODELS[self._draft.kind].resolve(self._settings, view))
        runs = tr("{count:,} {count:run/runs}", count=len(orders))
        styled(self.note, "small")
        self._estimate.show(orders, view, runs)

    def _start(self) -> None:
        if self.start.isEnabled() and self.start.isVisible():
            self._queues.start_sweep(self._sweep())
