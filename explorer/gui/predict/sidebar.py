"""Which model answers, how well the corpus's language models predict, and buttons that train one."""

import math
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from explorer.core.messages import language, tr
from explorer.encoders import extra
from explorer.encoders.catalogue import BERT, GPT, XLMR
from explorer.encoders.finding import Encoder
from explorer.gui.actions.words import offer_table
from explorer.gui.naming import corpus_titles, model_label
from explorer.gui.panels.encoder_choice import EncoderChoice
from explorer.gui.predict.flow import Predicting
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, button, column, frame, tip
from explorer.gui.widgets.plot import Plot
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.space.predicting import task_of
from explorer.space.predictions import perplexity_text
from explorer.storage.samples import SAMPLES

_KINDS = "ngram", "nplm", "cbow", "skipgram"
_MOST_ROWS = 5


def usual_sample() -> str:
    return "ko-reviews" if language() == "ko" else "en-wiki"


class Sidebar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state, flow = session.state, session.part(Predicting)
        self._shown, self._lacks_extra = flow.shown, not extra.is_installed()
        self.models = EncoderChoice(session, (XLMR, BERT, GPT), flow.choose)
        self.models.choice.setAccessibleName(tr("Model"))
        self.models.choice.setPlaceholderText(tr("Choose a model"))
        self.models.choice.setToolTip(tip(tr("A model trained here, or a pretrained one such as BERT or GPT.")))
        self._corpus, self.train, grid = Line(look="section"), {}, QGridLayout()
        grid.setSpacing(6)
        for number, name in enumerate(_KINDS):
            self.train[name] = button(tr(MODELS[name].label), partial(flow.train, name, usual_sample()))
            self.train[name].setToolTip(tip(tr(MODELS[name].summary)))
            grid.addWidget(self.train[name], *divmod(number, 2))
        self.scores, self.plot = WordList(tr("Held-out perplexity")), Plot(tr("Loss: held-out, and training (faint)"))
        self._scores = Titled(self.scores, offer_table(self.scores, session))
        self._scores.explain(tr("Among how many words a model wavers, on lines that it never saw. Lower is better."))
        self.plot.setFixedHeight(120)
        self._plot = frame(column(Line(self.plot.accessibleName(), "section"), self.plot, margins=(8, 6, 8, 0)))
        top = column(Label(tr("Model"), "section"), self.models, 8, self._corpus, grid, margins=(8, 0, 8, 0))
        self.setLayout(column(top, 4, self._scores, self._plot, None, margins=(6, 14, 6, 8)))
        self.setMinimumWidth(250)
        self._shown.watch(self, self._show, "source")
        self._state.watch(self, self._show, "models", "corpus", "corpora", "run", "page")

    def _show(self) -> None:
        if self._state.page != "predict":
            self.models.show_value(None)  # or the list would keep removed models in memory
            return
        state, source, titles = self._state, self._shown.source, corpus_titles(self._state.corpora)
        models = [each for each in reversed(state.models) if each.view and task_of(each)]
        labels: dict[object, str] = {each: model_label(each, state.models, titles) for each in models}
        value: object = source.name if isinstance(source, Encoder) else source
        if state.run and MODELS[state.run.kind].language_model:  # Its snapshots come and go, so its kind is listed.
            learning = MODELS[state.run.kind]
            labels = {learning: tr("{name} (training)", name=tr(learning.label)), **labels}
            if isinstance(source, Model) and source not in models:
                value, models = learning, [source, *models]
        self.models.show_value(value, labels)
        self.models.missing.setVisible(source is None and self._lacks_extra)
        name = titles[state.corpus] if state.corpus else tr(SAMPLES[usual_sample()].title)
        self._corpus.setText(tr("Train on {corpus}", corpus=name))
        self._show_scores(source if isinstance(source, Model) else None, models)

    def _show_scores(self, shown: Model | None, models: list[Model]) -> None:
        history = shown.result.history if shown else None
        held_out = history.held_out if history else None
        self._scores.setVisible(held_out is not None)
        self._plot.setVisible(held_out is not None and len(held_out.curve) > 0)
        if not (shown and history and held_out):
            return
        self.plot.show_curve(held_out.curve, held_out.curve[-1:])
        self.plot.show_faint([history.curve])
        scores = [
            (model_label(each, self._state.models), other.perplexity, each.result.history.stopped)
            for each in models
            if (other := each.result.history.held_out) and _test_of(each) == _test_of(shown)
        ]
        scores.append((tr("Unigram: no context"), held_out.unigram_perplexity, False))
        worst = max(score for _, score, _ in scores if math.isfinite(score))
        rows = [
            Scored(name, "≈ " * is_rough + perplexity_text(score), min(score / worst, 1), (score,))
            for name, score, is_rough in sorted(scores, key=lambda entry: entry[1])
        ]
        self.scores.show_words((tr("Model"), tr("Perplexity")), rows, same_list=True)
        self.scores.setFixedHeight(min(len(rows), _MOST_ROWS) * self.scores.row_height + 2)


def _test_of(model: Model) -> tuple[object, ...]:
    """Perplexities compare only over the same words of the same lines."""
    return model.corpus, model.view and model.view.cleaning, getattr(model.result.settings, "hold_out", None)
