"""A drop-down list of the trained models that suit a page."""

from collections.abc import Callable

from explorer.core.messages import tr
from explorer.gui.naming import corpus_titles, model_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice
from explorer.space.model import Model


class ModelPicker(Choice):
    def __init__(self, session: Session, suits: Callable[[Model], bool]) -> None:
        super().__init__(tr("Model"))
        self._state, self._suits = session.state, suits
        self.setPlaceholderText(tr("Choose a model"))
        self.chosen.connect(session.training.show)
        session.state.watch(self, self._show, "models", "model", "corpora")

    def _show(self) -> None:
        state, titles = self._state, corpus_titles(self._state.corpora)
        self.offer(
            {
                model: model_title(model, state.models) + (f" · {titles[model.corpus]}" if len(titles) > 1 else "")
                for model in reversed(state.models)
                if model.corpus and self._suits(model)
            }
        )
        self.show_value(state.model)
        self.setEnabled(self.count() > 0)
