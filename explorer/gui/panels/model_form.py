"""Which model to train and how, what that will cost, and the button that starts it."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.messages import UserError, tr
from explorer.core.settings import Settings
from explorer.core.work import Work
from explorer.corpus.view import View
from explorer.gui.jobs import Job
from explorer.gui.naming import model_title
from explorer.gui.panels.sentence_encoder import SentenceEncoderChoice, train_when_ready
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
from explorer.models.kind import Estimate, ModelKind, view_for
from explorer.models.registry import MODELS
from explorer.space.model import Model


def _plan(
    kind: ModelKind, settings: Settings, view: View, start: Model | None
) -> Work[tuple[View, Settings, Estimate]]:
    """The view that this model would train on, its automatic settings, and its cost."""
    view = yield from view_for(kind, view)
    vectors = start.as_start(kind.name) if start else None
    return view, kind.resolve(settings, view, vectors), kind.estimate(settings, view, vectors)


class ModelForm(QWidget):
    settings: SettingsForm

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._training, self._state, self._jobs = session.training, session.state, session.jobs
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
        self._begin, self.encoder = partial(train_when_ready, self, session), SentenceEncoderChoice(session)
        self.train = button("", self._begin, "primary")
        self.reset = button(tr("Reset"), self._reset, "link")
        self._slot = column()
        self._shown_kind, self._known_settings = "", self._state.settings
        self._own_view: dict[tuple[str, View], View] = {}  # the latest, by the kind and view that it was made for
        inset = (14, 0, 14, 0)
        self.setLayout(
            column(
                column(row(Label(tr("Model"), "section"), None, self.reset), self.kind, margins=inset),
                scrolling(frame(column(self.summary, self.encoder, self._slot, None, margins=inset, spacing=8))),
                column(self.start, row((self.cost, 1), self.train), margins=inset, spacing=2),
            )
        )
        self.train.setMinimumWidth(112)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._state.watch(self, self._show, "kind", "settings", "view", "corpus", "start", "models")

    def _reset(self) -> None:
        self._training.set_settings(MODELS[self._state.kind].settings_type())

    def _keep(self, settings: Settings) -> None:
        self._training.set_settings(settings)
        self._known_settings = self._state.settings

    def _refuse(self, problem: UserError) -> None:
        self._training.refuse_settings(problem)
        self.reset.setEnabled(True)

    def _show(self) -> None:
        state, settings = self._state, self._training.settings
        kind = MODELS[state.kind]
        was_set_elsewhere, self._known_settings = state.settings is not self._known_settings, state.settings
        if state.kind != self._shown_kind or (was_set_elsewhere and not self._holds(settings)):
            self._shown_kind = state.kind
            self.kind.show_value(state.kind)
            self.summary.setText(tr(kind.summary))
            clear(self._slot)
            self.settings = SettingsForm(settings)
            self.settings.edited.connect(self._keep)
            self.settings.refused.connect(self._refuse)
            self.settings.entered.connect(self._begin)
            self._slot.addWidget(self.settings)
            self._training.refuse_settings(None)
        self.reset.setEnabled(not self._holds(kind.settings_type()))
        self.start.setVisible(state.start is not None)
        if state.start:
            self._start_name.setText(tr("Starts from {name}", name=model_title(state.start, state.models)))
        self.train.setText(tr("Train further") if state.start else tr("Train"))
        self.train.setEnabled(state.corpus is not None)
        if state.view is None or not len(state.view.ids):
            self._jobs.drop("estimate")
            self._own_view = {}
            self._show_no_plan()
            return
        key = kind.name, state.view
        work = _plan(kind, settings, self._own_view.get(key, state.view), state.start)
        job = Job(work, partial(self._show_plan, key), failed=self._show_no_plan, quiet=True, owner=self)
        self._jobs.start("estimate", job)

    def _holds(self, settings: Settings) -> bool:
        return settings == self.settings.settings and not self.settings.problem.text()

    def _show_no_plan(self, error: Exception | None = None) -> None:
        self.cost.setText("")
        self.settings.show_automatic(None)
        if error and not isinstance(error, UserError):  # Train tells of those.
            self._state.report(error)

    def _show_plan(self, key: tuple[str, View], plan: tuple[View, Settings, Estimate]) -> None:
        view, resolved, cost = plan
        self._own_view = {key: view}
        self.settings.show_automatic(resolved)
        self.cost.setText(
            tr("≈ {time} · {memory}", time=duration(cost.seconds, roughly=True), memory=memory(cost.bytes))
        )
        self.cost.setToolTip(tr("The time and memory that training is expected to take"))
