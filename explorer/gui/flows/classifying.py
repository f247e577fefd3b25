"""Runs the classifier test, and keeps each model's latest verdict."""

from explorer.classifying import ClassifierProgress, ClassifierSettings, Verdict, classify
from explorer.core.work import Progress
from explorer.gui.flows.flow import Flow
from explorer.gui.jobs import Job, Jobs
from explorer.gui.state import State, Trial
from explorer.models.result import Result


class Classifying(Flow):
    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state, jobs)
        self.settings = ClassifierSettings()
        self._tested: Result | None = None
        state.watch(self, self._forget_removed, "models")

    def start(self, column: str) -> None:
        state, model, settings = self.state, self.state.model, self.settings
        if model is None or state.is_live:
            return

        def keep(verdict: Verdict) -> None:
            others = [each for each in state.verdicts if (each.result, each.column, each.settings) != key]
            state.verdicts, state.classifier_curve = (*others, Trial(*key, verdict)), None

        key, self._tested = (model.result, column, settings), model.result
        state.notice = state.classifier_curve = None
        job = Job(
            classify(model, column, settings),
            keep,
            failed=self._fail,
            cancelled=self._end,
            progressed=self._advance,
            quiet=True,
        )
        self.jobs.start("classify", job)

    def _advance(self, progress: Progress) -> None:
        if isinstance(progress, ClassifierProgress):
            self.state.classifier_curve = progress.curve

    def _end(self) -> None:
        self.state.classifier_curve = None

    def _fail(self, error: Exception) -> None:
        self._end()
        self.state.report(error)

    def _forget_removed(self) -> None:
        results = [model.result for model in self.state.models]
        if self._tested not in results:
            self.jobs.drop("classify")
            self._tested = self.state.classifier_curve = None
        self.state.verdicts = tuple(each for each in self.state.verdicts if each.result in results)
