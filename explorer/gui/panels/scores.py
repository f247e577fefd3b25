"""The classifier tests made on one split, beside its baselines, and the network's loss."""

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.classifying.trial import PRETRAINED
from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.naming import trial_title
from explorer.gui.session import Session
from explorer.gui.state import Trial
from explorer.gui.widgets.basics import Label, column, frame, row
from explorer.gui.widgets.plot import Plot
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList

_MOST_ROWS = 6


def _are_alike(one: Trial, other: Trial) -> bool:
    """Fine-tuning may learn from only some of the training rows."""
    return one.split == other.split and one.verdict.training_share == other.verdict.training_share


class Scores(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state = session.state
        self.list, self.plot = WordList(tr("Accuracy · macro-F1")), Plot(tr("Loss"))
        self._list = Titled(self.list, offer_table(self.list, session))
        self.plot.setFixedHeight(130)
        title = Label(tr("Loss: validation, and training (faint)"), "section")
        self._plot = frame(column(title, self.plot, None, margins=(0, 8, 0, 0)))
        self.setLayout(row((self._list, 3), (self._plot, 2), spacing=12))
        self._state.watch(self, self._show_scores, "verdicts", "model")
        self._state.watch(self, self._show_curve, "verdicts", "model", "classifier_curve")

    def _show_scores(self) -> None:
        state, latest = self._state, self._state.trial
        self._list.setVisible(latest is not None)
        if latest is None:
            return
        models = {model.result: model for model in state.models}
        scores, baselines = {}, latest.verdict.baselines
        for trial in reversed(state.verdicts):
            model = models.get(trial.result)
            if model and model.corpus is state.explored and _are_alike(trial, latest):
                scores[trial_title(trial, model, state.models)] = trial.verdict.accuracy, trial.verdict.macro_f1
                if trial is latest and PRETRAINED in baselines:
                    scores[tr(PRETRAINED)] = baselines[PRETRAINED]
        scores |= {tr(name): pair for name, pair in baselines.items()}
        rows = [
            Scored(name, f"{accuracy:.3f} · {f1:.3f}", accuracy, (accuracy, f1))
            for name, (accuracy, f1) in scores.items()
        ]
        self.list.show_words((tr("Model"), tr("Accuracy"), "Macro-F1"), rows)
        self.list.setFixedHeight(min(len(rows), _MOST_ROWS) * self.list.row_height + 2)

    def _show_curve(self) -> None:
        state = self._state
        curve = state.classifier_curve if state.classifier_curve is not None else state.verdict and state.verdict.curve
        points = np.zeros((0, 3)) if curve is None else np.asarray(curve).reshape(-1, 3)
        self._plot.setVisible(len(points) > 0)
        self.plot.show_curve(points[:, [0, 2]], points[-1:, [0, 2]])
        self.plot.show_faint([points[:, :2]])
