"""The Predict page: what a language model expects next."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QSlider, QSplitter

from explorer.core.messages import mark, tr
from explorer.core.settings import declarations
from explorer.encoders.finding import Encoder
from explorer.figures.theme import font
from explorer.gui.actions.words import offer_table
from explorer.gui.appearance import theme
from explorer.gui.panels.activity import Activity
from explorer.gui.panels.training_strip import TrainingStrip
from explorer.gui.predict.bars import Candidates, SentenceBars, ShareStrip
from explorer.gui.predict.examples import examples
from explorer.gui.predict.flow import LANE, SAMPLING_LANE, Predicting
from explorer.gui.predict.sidebar import Sidebar, usual_sample
from explorer.gui.session import Session
from explorer.gui.widgets.basics import (
    Label,
    Line,
    Paragraph,
    button,
    clear,
    column,
    frame,
    keep_words_whole,
    row,
    scrolling,
    styled,
    tip,
)
from explorer.gui.widgets.rows import Rows
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_field import WordField
from explorer.gui.widgets.word_list import Scored
from explorer.space.model import Model
from explorer.space.predicting import ANY_RARE_WORD, task_of
from explorer.space.predictions import AROUND, BLANK, NEXT, Sampling, perplexity_text, probability_text

_TEMPERATURE = declarations(Sampling)[0]
_INVITATIONS = {
    NEXT: mark("Start a sentence, or type _ for a blank"),
    BLANK: mark("A sentence with _ for its blank"),
    AROUND: mark("A word"),
}


class _Samples(Rows):
    row_height = 44
    typed = ""  # shown faintly, where a row starts with it

    def tooltip(self, row: str) -> str:
        return tip(row)

    def paint_row(self, painter: QPainter, box: QRect, row: str) -> None:
        """On two lines at most. A long text loses its start, which was typed."""
        colours, page = theme(), QTextDocument(defaultFont=font(14), documentMargin=0, textWidth=box.width())
        shown = QFontMetrics(font(14)).elidedText(row[-400:], Qt.TextElideMode.ElideLeft, round(1.8 * box.width()))
        typed = max(0, len(self.typed) - len(row) + len(shown)) if row.startswith(self.typed) else 0
        for part, colour in ((shown[:typed], colours.muted), (shown[typed:], colours.text)):
            look, end = QTextCharFormat(), QTextCursor(page)
            look.setForeground(QColor(colour))
            end.movePosition(QTextCursor.MoveOperation.End)
            end.insertText(keep_words_whole(part), look)
        painter.translate(box.left(), box.top() + max(0, (box.height() - page.size().height()) / 2))
        page.drawContents(painter)


class PredictPage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._state, self._flow = session.state, session.part(Predicting)
        flow, self._shown = self._flow, self._flow.shown
        self.sidebar = Sidebar(session)
        self.text = styled(WordField(tr("The text to predict from")), "search")
        self.text.setToolTip(tip(tr("The model predicts what follows this, or what fills its blank.")))
        self.text.textEdited.connect(flow.type)
        self.text.submitted.connect(flow.ask)
        self._examples, self._offered = row(), tuple[str, ...]()
        self.message, activity = (
            Paragraph(),
            Activity(session.jobs, lambda: session.jobs[LANE] or session.jobs[SAMPLING_LANE]),
        )
        activity.parts.setStretchFactor(activity.bar, 1)
        self.start = button(tr("Train an n-gram model"), partial(flow.train, "ngram", usual_sample()), "primary")
        self.start.setToolTip(tip(tr("Count which word follows which; it takes a moment.")))

        self.bars = SentenceBars(tr("Each word’s probability, given those before it"))
        self.shares = ShareStrip(tr("Each word’s share of the surprise"))
        self.probability = Label(look="headline")
        self.perplexity = Label(look="small")
        self.perplexity.setToolTip(tip(tr("Among how many words the model wavered, on average, at each word.")))
        title = Line(self.bars.accessibleName(), "section")
        bars = scrolling(styled(frame(column(self.bars)), "canvas"))
        heading = row((title, 1), self.perplexity, self.probability, spacing=10)
        shares = Line(self.shares.accessibleName(), "section")
        self._sentence = frame(column(heading, bars, shares, self.shares, margins=(8, 4, 8, 8), spacing=4))

        self.samples = _Samples(tr("Sampled text"))
        self.samples.chosen.connect(lambda text: flow.ask(text.removesuffix("…").replace(ANY_RARE_WORD, "")))
        self.temperature, self._temperature = QSlider(Qt.Orientation.Horizontal), Label(look="small")
        self.temperature.setAccessibleName(tr(_TEMPERATURE.label))
        self.temperature.setToolTip(tip(tr(_TEMPERATURE.help)))
        self.temperature.setFixedWidth(100)
        self.temperature.setMaximum(20)
        self.temperature.setPageStep(2)
        self.temperature.setValue(round(10 * self._shown.sampling.temperature))
        self.temperature.valueChanged.connect(self._set_temperature)
        self.again = button(tr("Sample again"), flow.sample_again, "link")
        self.again.setToolTip(tip(tr("Draw other samples from the same probabilities.")))
        self._sampling = frame(row(self._temperature, self.temperature, 6, self.again))
        self._samples = Titled(self.samples, self._sampling, offer_table(self.samples, session))

        self.candidates = Candidates(tr(NEXT))
        self.candidates.chosen.connect(self._add)
        self._candidates = Titled(self.candidates, offer_table(self.candidates, session))
        self._candidates.setMinimumWidth(260)
        self._question = frame(column(self.text, row(self._examples, None)))
        pitch = tr(
            "A language model predicts the next word, gives a sentence its probability, and writes text. "
            "Train one, or choose BERT or GPT from the list."
        )
        offer = column(Paragraph(pitch, "lead"), row(self.start, None), margins=(8, 16, 8, 16), spacing=12)
        self._offer_to_train = frame(offer)
        top = column(self._question, self.message, margins=(8, 0, 8, 0), spacing=8)
        answers = column(
            top,
            self._sentence,
            (self._samples, 100),
            self._offer_to_train,
            None,
            row(activity, margins=(8, 0, 8, 0)),
            margins=(6, 10, 6, 4),
        )
        self.strip = TrainingStrip(session, while_training_only=True)
        self._side = frame(column(self._candidates, margins=(6, 8, 6, 4)))
        for part in (self.sidebar, frame(column((answers, 1), self.strip, spacing=0), "canvas"), self._side):
            self.addWidget(part)
        self.setStretchFactor(1, 4)
        self.setStretchFactor(2, 1)
        self.setSizes([260, 710, 308])
        self.setFocusProxy(self.text)
        self._shown.watch(self, self._show_text, "text")
        self._shown.watch(self, self._show_prediction, "source", "prediction", "problem")
        self._shown.watch(self, self._show_samples, "samples", "sampling", "prediction")
        self._state.watch(self, self._show_message, "run", "models")

    def _add(self, chosen: Scored) -> None:
        self._flow.add(self.candidates.chances[self.candidates.rows.index(chosen)])

    def _set_temperature(self, tenths: int) -> None:
        self._flow.set_sampling(replace(self._shown.sampling, temperature=tenths / 10))

    def _show_text(self) -> None:
        if self.text.text() != self._shown.text:
            self.text.setText(self._shown.text)

    def _show_prediction(self) -> None:
        source, prediction = self._shown.source, self._shown.prediction
        usual = (task_of(source) if isinstance(source, Model) else None) or NEXT
        self._question.setVisible(source is not None)
        self._side.setVisible(source is not None)
        self.text.setPlaceholderText(tr(_INVITATIONS[usual]))
        self._offer(examples(source) if source else ())
        self._candidates.rename(tr(prediction.task if prediction else usual), tr("Click a word to use it in the text."))
        self.candidates.show_chances(prediction.candidates if prediction else (), same_list=self._state.is_live)
        sentence = prediction.sentence if prediction else ()
        self._sentence.setVisible(bool(sentence))
        self.bars.show_chances(sentence)
        self.shares.show_chances(sentence)
        if prediction and sentence:
            self.probability.setText(f"= {probability_text(prediction.bits)}")
            self.perplexity.setText(f"{tr('Perplexity')} {perplexity_text(prediction.perplexity)}")
        self._show_message()

    def _show_message(self) -> None:
        shown, state = self._shown, self._state
        if shown.problem:
            styled(self.message, "error").setText(str(shown.problem)[:600] if shown.text.strip() else "")
        elif shown.source is None and state.run:
            styled(self.message, "lead").setText(tr("The answers come once the model is ready."))
        else:
            notes = shown.prediction.notes if shown.prediction else ()
            styled(self.message, "small").setText(" · ".join(map(str, notes))[:600])
        has_one = isinstance(shown.source, Encoder) or any(each.is_language_model for each in state.models)
        self._offer_to_train.setVisible(not has_one and not state.run)

    def _show_samples(self) -> None:
        is_filled = self._shown.prediction is not None and self._shown.prediction.task == BLANK
        self._samples.setVisible(bool(self._shown.samples))
        self._samples.rename(tr("With the likeliest words in the blank") if is_filled else tr("Sampled text"))
        self._sampling.setVisible(not is_filled)
        self.samples.typed = "" if is_filled else self._shown.text
        self.samples.show_table(
            (self.samples.accessibleName(),), self._shown.samples, lambda text: (text,), same_list=True
        )
        self._temperature.setText(f"{tr(_TEMPERATURE.label)} {self._shown.sampling.temperature:.1f}")

    def _offer(self, texts: tuple[str, ...]) -> None:
        if texts != self._offered:
            self._offered = texts
            clear(self._examples)
            for text in texts:
                label = text if len(text) <= 32 else text[:31] + "…"
                self._examples.addWidget(chip := button(label, partial(self._flow.ask, text), "chip"))
                chip.setToolTip(tip(text))
                chip.setMinimumWidth(40)
