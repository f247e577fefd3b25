"""One topic: its name, its words and its typical documents."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from explorer.core.messages import Message, mark, tr
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.naming import topic_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, button, column, frame, row, styled, tip
from explorer.gui.widgets.document_list import DocumentList
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList
from explorer.maps.colourings import topic_colouring
from explorer.space.model import Model
from explorer.space.topics import USUAL_RELEVANCE, Topic, topic_words

_WORDS = 40


class TopicDetail(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model: Model | None = None
        self._number = 0
        self.name = styled(QLineEdit(maxLength=60), "term")
        self.name.setAccessibleName(tr("Name this topic"))
        self.name.setToolTip(tr("Name this topic"))
        self.name.editingFinished.connect(self._rename)
        self.facts = Label(look="muted")
        self.facts.setToolTip(tip(tr("From −1 to 1: higher when the topic’s main words occur in the same documents.")))
        self.on_map = button(tr("Show on the map"), self._show_on_map, "link")
        self.relevance, self._relevance_text = QSlider(Qt.Orientation.Horizontal), Label(look="small")
        self.relevance.setRange(0, 100)
        self.relevance.setValue(round(100 * USUAL_RELEVANCE))
        self.relevance.setAccessibleName(tr("Relevance"))
        self.relevance.valueChanged.connect(self._show_words)
        self.words, self.documents = (
            WordList(tr("Words, with their count in the topic / in all")),
            DocumentList(tr("Typical documents")),
        )
        self.documents.chosen.connect(self._open)
        ends = row(Label(tr("Distinctive"), "small"), None, self._relevance_text, None, Label(tr("Frequent"), "small"))
        slider = column(self.relevance, ends, margins=(8, 4, 8, 4), spacing=0)
        words = frame(column(slider, (Titled(self.words, offer_table(self.words, session, lambda each: each.word)), 1)))
        lists = row((words, 2), (Titled(self.documents, offer_table(self.documents, session)), 3), spacing=14)
        heading = row((self.name, 1), self.facts, self.on_map, margins=(8, 0, 8, 0), spacing=16)
        self._body = frame(column(heading, (lists, 1), margins=(8, 12, 6, 4), spacing=8))
        self._hint = frame(column(Label(tr("Find topics first."), "lead"), None, margins=16))
        self.setLayout(column(self._hint, self._body))

    def show_topic(self, model: Model | None, number: int, topic: Topic | None) -> None:
        self._rename()
        self._model, self._number = model, number
        self._body.setVisible(model is not None)
        self._hint.setVisible(model is None)
        if not (model and model.corpus):
            return
        self.name.setText(model.topic_names[number] if number < len(model.topic_names) else "")
        self.name.setPlaceholderText(f"{topic_title(model, number)} – {tr('Name this topic')}")
        for part in (self.name, self.on_map):
            part.setEnabled(topic is not None)
        text = mark("{share:.1%} of the text · coherence {coherence:.2f}")
        self.facts.setText(tr(text, share=topic.share, coherence=topic.coherence) if topic else "")
        self.documents.show_documents(model.corpus.documents, topic.typical if topic else ())
        self._show_words()

    def _show_words(self) -> None:
        relevance = self.relevance.value() / 100
        self._relevance_text.setText(f"λ = {relevance:.2f}")
        if self._model:
            found = topic_words(self._model, self._number, relevance, _WORDS)
            most = max((each.in_topic for each in found), default=1) or 1
            scored = [
                Scored(word, f"{in_topic:,.0f} / {overall:,}", in_topic / most, (in_topic, overall))
                for _, word, in_topic, overall in found
            ]
            self.words.show_words((tr("Word"), tr("In this topic"), tr("In the corpus")), scored)

    def _rename(self) -> None:
        if self._model and self.name.isModified():
            self.name.setModified(False)
            self._session.training.name_topic(self._model.result, self._number, self.name.text().strip())

    def _show_on_map(self) -> None:
        if model := self._model:
            state = self._session.state
            state.subject, state.colour_by = "documents", "topic"
            members = np.flatnonzero(topic_colouring(model).members == self._number)
            self._session.documents.select(members, Message("Topic {number}", number=self._number + 1))

    def _open(self, document: int) -> None:
        if self._model and self._model.corpus:
            open_document(self, self._session, self._model.corpus, document)
