"""Which word to look for, where, and with which reader."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPlainTextEdit

from explorer.core.messages import tr
from explorer.corpus.vocabulary import Vocabulary
from explorer.encoders.catalogue import KNOWN
from explorer.encoders.extra import is_installed
from explorer.gui.actions.encoders import with_encoder
from explorer.gui.context.flow import Context
from explorer.gui.jobs import Job, call
from explorer.gui.naming import corpus_titles, model_title
from explorer.gui.panels.encoder_choice import EncoderChoice
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Paragraph, button, column, frame, row, styled, tip
from explorer.gui.widgets.word_field import WordField
from explorer.senses import demo
from explorer.senses.trained import reader_of

_SAMPLE_SIZES = (200, 500, 1000, 2000)
_COMPLETIONS = 8
_FEWEST_TO_SUGGEST = 50  # occurrences
_SUGGESTIONS = 3


class QuestionForm(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._flow = session, session.part(Context)
        flow, shown = self._flow, self._flow.shown
        self.source, self._origin = Choice(tr("Look in")), Paragraph(look="small")
        self.source.setToolTip(tip(tr("Where to look for the word.")))
        self.source.chosen.connect(self._choose_source)
        self.typed = QPlainTextEdit(shown.question.typed, tabChangesFocus=True)
        self.typed.setMinimumHeight(120)
        self.typed.setAccessibleName(tr("Your own sentences"))
        self.typed.setPlaceholderText(tr("Type a few sentences that use the word, one on each line."))
        self.typed.setToolTip(tip(self.typed.placeholderText()))
        self.typed.textChanged.connect(lambda: flow.change(typed=self.typed.toPlainText()))

        self.word = styled(WordField(tr("Word")), "term")
        self.word.setMaxLength(100)
        self.word.setToolTip(tip(tr("A word with several meanings. It is found with any particle or ending.")))
        self.word.textChanged.connect(lambda text: flow.change(word=text))
        self.word.submitted.connect(lambda text: self._start() if text.strip() else None)
        self.word.prefix_typed.connect(self._complete)
        self.examples = {word: button(word, partial(self._try, word), "chip") for word in demo.HOMONYMS}
        for word, chip in self.examples.items():
            chip.setToolTip(tip(tr("Find the senses of “{word}”.", word=word)))
        self._examples = frame(row(*self.examples.values(), None, spacing=4))

        self.encoder = EncoderChoice(session, list(KNOWN), flow.choose_reader)
        self.most = Choice(tr("Occurrences"), {size: tr("Up to {count:,}", count=size) for size in _SAMPLE_SIZES})
        self.most.setToolTip(tip(tr("Of a commoner word, a sample from all over the corpus is read.")))
        self.most.chosen.connect(lambda size: flow.change(most=size))
        self._most = frame(column(4, Label(tr("Occurrences"), "section"), self.most))
        self.start = button(tr("Find the senses"), self._start, "primary")
        self.start.setToolTip(tip(tr("Read each sentence, and group those that use the word alike.")))
        self.train = button(tr("Train ELMo on this corpus"), flow.train_elmo, "link")
        self.train.setToolTip(tip(tr("Teach a small two-way LSTM to read your own text, with nothing to download.")))

        where = Label(tr("Look in"), "section"), self.source, self._origin, (self.typed, 100)
        what = Label(tr("Word"), "section"), self.word, self._examples
        how = Label(tr("Encoder"), "section"), self.encoder, self.train, self._most
        self.setLayout(column(*where, 6, *what, 6, *how, 8, self.start, None, margins=14))
        shown.watch(self, self._show, "question")
        session.state.watch(self, self._show, "corpora", "corpus", "view", "models", "run")

    def _show(self) -> None:
        state, question = self._session.state, self._flow.shown.question
        own = {"demo": tr("Ready-made homonyms"), "typed": tr("Your own sentences")}
        self.source.offer({**corpus_titles(state.corpora), **own})
        self.source.show_value(state.corpus if question.source == "corpus" else question.source)
        self._origin.setText(tr("Written and labelled by a language model.") if question.source == "demo" else "")
        self.typed.setVisible(question.source == "typed")
        view = state.view if question.source == "corpus" else None
        suggested = demo.WORDS if question.source == "demo" else _common_homonyms(view.vocabulary) if view else ()
        for word, chip in self.examples.items():
            chip.setVisible(word in suggested)
        self._most.setVisible(question.source != "demo")
        self.most.show_value(question.most)
        if self.word.text() != question.word:
            self.word.setText(question.word)
        trained = {model: model_title(model, state.models) for model in state.models if reader_of(model)}
        self.encoder.show_value(question.reader, trained)
        self.train.setVisible(question.source == "corpus" and is_installed())
        self.train.setEnabled(state.run is None)
        for each in (self.start, self._examples):
            each.setEnabled(is_installed() or question.reader in trained)

    def _choose_source(self, source: object) -> None:
        if isinstance(source, str):
            self._flow.change(source=source)
        else:
            self._session.corpora.select(source)  # type: ignore[arg-type]
            self._flow.change(source="corpus")

    def _complete(self, prefix: str) -> None:
        if (view := self._session.state.view) and self._flow.shown.question.source == "corpus":
            work = call(view.vocabulary.completions, prefix, _COMPLETIONS)
            self._session.jobs.start("completions", Job(work, partial(self.word.offer, prefix), owner=self.word))

    def _try(self, word: str) -> None:
        self.word.setText(word)
        self._start()

    def _start(self) -> None:
        flow = self._flow
        if isinstance(reader := flow.shown.question.reader, str):
            with_encoder(self, self._session, reader, flow.start_with)
        else:
            flow.start()


def _common_homonyms(vocabulary: Vocabulary) -> tuple[str, ...]:
    rows = (vocabulary.index[word] for word in demo.HOMONYMS if word in vocabulary.index)
    return tuple(vocabulary.words[at] for at in rows if vocabulary.counts[at] >= _FEWEST_TO_SUGGEST)[:_SUGGESTIONS]
