"""Under the map: how training is going, or how it went."""

from functools import partial
from pkgutil import resolve_name

import numpy as np
from PySide6.QtWidgets import QFrame, QMenu, QProgressBar, QWidget

from explorer.core.messages import tr
from explorer.gui.actions.replay import choose_animation_file, fill_paces
from explorer.gui.appearance import icon
from explorer.gui.flows.watching import paced_share
from explorer.gui.panels.replay import RankPlot, Scrubber, add_cursor
from explorer.gui.session import Session
from explorer.gui.state import Run
from explorer.gui.widgets.basics import Label, Line, button, column, frame, menu_tool, row, styled, tip
from explorer.gui.widgets.plot import Plot
from explorer.gui.widgets.quantities import duration, rough, time_left
from explorer.models.registry import MODELS
from explorer.space.model import Model

_NO_POINTS = np.zeros((0, 2))
_EARLIER_RUNS = 6
_LIVE_SCORE = "explorer.gui.compare.live_score:LiveScore"  # loaded when it is asked for
_COMPARABLE = 3  # A loss of another scale would flatten the curve that matters.


class TrainingStrip(QFrame):
    def __init__(self, session: Session, while_training_only: bool = False) -> None:
        super().__init__()
        self._session, self._state, self._shows_history = session, session.state, not while_training_only
        self.plot = Plot(tr("Loss"))
        self.title, self.figure = Line(look="section"), Label(look="headline")
        self.status, self.speed = Line(look="small"), Line(look="small")
        self.bar = QProgressBar(textVisible=False)
        self.pause = button("", session.training.toggle_pause)
        self.stop = button(tr("Stop"), session.training.stop, picture="stop")
        self.stop.setToolTip(tip(tr("Stop now, and keep what has been learned")))
        self.play = button("", session.replaying.toggle)
        self.play.setToolTip(tip(tr("Watch the training again, from random noise to clusters")))
        self.leave = button(tr("Back to the trained model"), session.replaying.leave, "link")
        self.more = menu_tool("more", tr("Pace, score and replay"), self._fill_menu)
        self.scrubber, self.ranks = Scrubber(session), RankPlot(self._state)
        self.score: QWidget | None = None
        add_cursor(self.plot, self._state)
        self._controls = column(
            self.bar, row((self.pause, 9), (self.stop, 9), (self.play, 9), None, self.more, spacing=4), spacing=7
        )
        self._plots = row(
            (column(self.plot, row(42, self.scrubber, 4, spacing=0), spacing=0), 3), (self.ranks, 2), spacing=4
        )
        facts = frame(
            column(
                row((self.title, 1), self.figure), self.status, self.speed, self.leave, None, self._controls, spacing=2
            )
        )
        facts.setFixedWidth(224)
        styled(self, "strip").setLayout(row((self._plots, 1), facts, margins=(4, 8, 14, 8), spacing=12))
        self.setFixedHeight(136)
        self._was_paused: bool | None = None
        self._state.watch(self, self._show, "run", "model", "models", "moment")
        self._state.watch(
            self, self._show_replay, "run", "model", "replays", "subject", "is_playing", "ranks", "shows_score"
        )

    def _fill_menu(self, menu: QMenu) -> None:
        state = self._state
        fill_paces(menu, state)
        menu.addSeparator()
        score = menu.addAction(
            tr("Plot a score beside the loss"), partial(setattr, state, "shows_score", not state.shows_score)
        )
        score.setCheckable(True)
        score.setChecked(state.shows_score)
        save = menu.addAction(tr("Save the replay…"), partial(choose_animation_file, self, self._session))
        save.setEnabled(state.replay is not None)

    def _show_replay(self) -> None:
        state = self._state
        has_replay = state.replay is not None and state.run is None
        self.play.setVisible(has_replay)
        self.scrubber.setVisible(has_replay)
        self.play.setText(tr("Pause") if state.is_playing else tr("Replay"))
        self.play.setIcon(icon("pause" if state.is_playing else "play"))
        self.ranks.setVisible(has_replay and state.ranks is not None and not state.shows_score)
        if state.shows_score and self.score is None:
            self.score = resolve_name(_LIVE_SCORE)(self._session)
            self._plots.addWidget(self.score, 3)
        if self.score:
            self.score.setVisible(state.shows_score)

    def _show(self) -> None:
        run, model = self._state.run, self._state.model if self._shows_history else None
        self.leave.setVisible(self._state.moment is not None)
        self.speed.setVisible(self._state.moment is None)
        for part in (self.bar, self.pause, self.stop):
            part.setVisible(run is not None)
        self.plot.getPlotItem().setVisible(not run or run.progress is not None)
        if run:
            self._show_run(run)
        elif model and len(model.result.history.curve):
            self._show_history(model)
        elif model and model.result.singular_values is not None:
            self._show_singular_values(model, model.result.singular_values)
        else:
            self.hide()
            return
        if self.parentWidget():
            self.show()

    def _show_run(self, run: Run) -> None:
        progress = run.progress
        if run.is_paused != self._was_paused:
            self._was_paused = run.is_paused
            self.pause.setText(tr("Resume") if run.is_paused else tr("Pause"))
            self.pause.setIcon(icon("play" if run.is_paused else "pause"))
        self.bar.setMaximum(0 if run.fraction is None else 1000)
        self.bar.setValue(round(1000 * (run.fraction or 0)))
        self._show_loss(
            progress.curve if progress else _NO_POINTS, progress.epochs if progress else 1, run.view.corpus, run.kind
        )
        if progress is None:
            self.title.setText(tr(MODELS[run.kind].label))
            self.status.setText(tr("Paused") if run.is_paused else str(run.stage))
            left = (job := self._session.jobs["training"]) and job.seconds_left
            self.speed.setText(time_left(left) if left and not run.is_paused else "")
            return
        epoch = min(progress.epochs, int((progress.fraction or 0) * progress.epochs) + 1)
        place = tr("Epoch {epoch:,} of {epochs:,}", epoch=epoch, epochs=progress.epochs)
        left = max(progress.seconds_left, self._state.pace * (1 - paced_share(progress.fraction or 0)))
        self.status.setText(f"{place} · {tr('Paused') if run.is_paused else time_left(left)}")
        self.speed.setText(tr("{words} words a second", words=rough(progress.words_per_second)))

    def _show_history(self, model: Model) -> None:
        history = model.result.history
        epochs = float(history.curve[-1, 0])
        self._show_loss(history.curve, epochs, model.corpus, model.result.kind)
        if moment := self._state.moment:
            epoch = moment.film.replay.epochs[moment.frame]
            self.status.setText(tr("Replay · epoch {epoch:,g} of {epochs:,.5g}", epoch=round(epoch, 2), epochs=epochs))
            self.figure.setText(f"{np.interp(epoch, *history.curve.T):.4g}")
        elif history.stopped:
            self.status.setText(tr("Stopped after {epochs:.1f} epochs", epochs=epochs))
        else:
            took = duration(history.seconds)
            self.status.setText(tr("{epochs:,} {epochs:epoch/epochs} in {time}", epochs=round(epochs), time=took))
        speed = epochs * len(model.view.ids) / history.seconds if model.view and history.seconds else 0
        self.speed.setText(tr("{words} words a second", words=rough(speed)) if speed else "")

    def _show_loss(self, curve: np.ndarray, epochs: float, corpus: object, kind: str) -> None:
        self.title.setText(tr(MODELS[kind].curve_label))
        self.figure.setText(f"{curve[-1, 1]:.4g}" if len(curve) else "")
        self.plot.setToolTip(tip(tr("How well the model fits, epoch by epoch. Other runs on this corpus are faint.")))
        results = [each.result for each in self._state.models if each.corpus is corpus]
        histories = [each.history for each in results if MODELS[each.kind].family == MODELS[kind].family]
        earlier = [
            each.curve
            for each in histories
            if len(each.curve) and len(curve) and each.curve is not curve
            if each.curve[-1, 1] * curve[-1, 1] > 0
            if abs(each.curve[-1, 1]) / _COMPARABLE < abs(curve[-1, 1]) < abs(each.curve[:, 1]).max() * _COMPARABLE
        ][-_EARLIER_RUNS:]
        self.plot.show_faint(earlier)
        self.plot.show_curve(curve, curve[-1:])
        longer = [] if self._state.replay else [each[-1, 0] for each in earlier]  # The slider lies under this run.
        self.plot.setXRange(0, max([epochs, *longer]), padding=0.02)

    def _show_singular_values(self, model: Model, values: np.ndarray) -> None:
        self.title.setText(tr("Singular values"))
        self.figure.setText("")
        self.plot.setToolTip(tip(tr("The weight of each dimension. Where the curve flattens, more add little.")))
        self.status.setText(tr("{count:,} {count:dimension/dimensions}", count=len(values)))
        self.speed.setText(tr("Computed in {time}", time=duration(model.result.history.seconds)))
        self.plot.show_faint([])
        self.plot.show_curve(np.column_stack([np.arange(1, len(values) + 1), values]), _NO_POINTS)
        self.plot.setXRange(1, max(2, len(values)), padding=0.02)
