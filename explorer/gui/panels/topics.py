"""The page for topics: their list on the left, and what there is to know about them on the right."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSplitter, QStackedWidget

from explorer.core.messages import tr
from explorer.figures.legend import group_colours
from explorer.figures.scene import Scene
from explorer.gui.actions.words import offer_table
from explorer.gui.appearance import theme
from explorer.gui.jobs import Job
from explorer.gui.naming import topic_title
from explorer.gui.panels.model_picker import ModelPicker
from explorer.gui.panels.topic_count import TopicCount
from explorer.gui.panels.topic_detail import TopicDetail
from explorer.gui.panels.topic_shares import TopicShares
from explorer.gui.panels.training_strip import TrainingStrip
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Paragraph, button, column, frame, row, tabs, tip
from explorer.gui.widgets.rows import BOLD, RIGHT, Rows, plate, write
from explorer.gui.widgets.titled import Titled
from explorer.models.lda import LDA
from explorer.models.result import Result
from explorer.space.model import Model
from explorer.space.topics import Topic, describe_topics, topic_words

_LISTED_WORDS = 10
_NUMBERS = (*range(2, 13), 15, 20, 25, 30, 40, 50)


class _Entry(NamedTuple):
    number: int
    title: str
    words: str
    topic: Topic | None  # once training has ended
    colour: str


class _TopicList(Rows):
    row_height = 46

    def tooltip(self, row: _Entry) -> str:
        return tip(f"{row.title}\n{row.words}")

    def paint_row(self, painter: QPainter, box: QRect, row: _Entry) -> None:
        colours, upper = theme(), QRect(box.left() + 16, box.top() + 4, box.width() - 16, 19)
        plate(painter, QRect(box.left(), box.top() + 9, 9, 9), row.colour, 4.5)
        used = write(painter, upper, f"{row.topic.share:.1%}" if row.topic else "", colours.muted, 12, align=RIGHT)
        write(painter, upper.adjusted(0, 0, -used - 6, 0), row.title, colours.text, 13, BOLD)
        write(painter, upper.translated(0, 18), row.words, colours.muted, 12)


class TopicsPage(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._session, self._state = session, session.state
        self._described: tuple[Result | None, list[Topic]] = None, []
        self.models = ModelPicker(session, lambda model: model.result.topics is not None)
        self.list = _TopicList(tr("Topics"))
        self.list.selectionModel().currentChanged.connect(self._show_topic)
        self.detail, self.shares, self.counting = TopicDetail(session), TopicShares(session), TopicCount(session)
        self.tabs = tabs(
            {tr("Topic"): self.detail, tr("Shares by column"): self.shares, tr("How many topics?"): self.counting}
        )
        self.start = button(tr("Find topics"), self._find, "primary")
        self.start.setToolTip(tip(tr("Train a topic model on the corpus as it is cleaned now.")))
        self.number = Choice(tr("Number of topics"))
        self.number.setToolTip(tip(tr("How many topics to look for.")))
        explanation = tr("A topic model finds the themes that run through a corpus, and each document’s share of them.")
        invitation = frame(column(Paragraph(explanation, "muted"), None, margins=8))
        self._stack = QStackedWidget()
        self._stack.addWidget(invitation)
        self._stack.addWidget(Titled(self.list, offer_table(self.list, session)))
        self._picker = frame(column(Label(tr("Model"), "section"), self.models))
        top = column(row((self.number, 1), (self.start, 1)), self._picker, margins=(8, 0, 8, 0), spacing=10)
        sidebar = frame(column(top, (self._stack, 1), margins=(6, 14, 6, 4)))
        sidebar.setMinimumWidth(280)
        self.addWidget(sidebar)
        self.addWidget(
            frame(column((self.tabs, 1), TrainingStrip(session, while_training_only=True), spacing=0), "canvas")
        )
        self.setStretchFactor(1, 1)
        self.setSizes([380, 900])
        self.setFocusProxy(self.list)
        self._state.watch(self, self._show, "model", "models", "page", "corpus")
        self._state.watch(self, self._show_number, "settings")

    @property
    def _model(self) -> Model | None:
        model = self._state.model
        return model if model and model.result.topics is not None else None

    def _show_number(self) -> None:
        chosen = self._session.training.topic_settings.topics
        numbers = sorted({*_NUMBERS, chosen or _NUMBERS[0]})
        labels = {each: tr("{count:,} {count:topic/topics}", count=each) for each in numbers}
        self.number.offer({None: tr("Automatic number"), **labels})
        self.number.show_value(chosen)

    def _find(self) -> None:
        training, number = self._session.training, self.number.value
        training.choose_kind(LDA.name)
        training.set_settings(replace(training.topic_settings, topics=number))
        training.start()

    def _show(self) -> None:
        if self._state.page != "topics":
            return
        model = self._model
        self.start.setEnabled(self._state.corpus is not None)
        self._picker.setVisible(any(each.result.topics is not None for each in self._state.models))
        self._stack.setCurrentIndex(model is not None)
        if model and model.result is not self._described[0] and not self._state.is_live:
            self._described = model.result, []
            self._session.jobs.start("topics", Job(describe_topics(model), self._keep, owner=self))
        self._show_list()

    def _keep(self, topics: list[Topic]) -> None:
        self._described = self._described[0], topics
        self._show_list()

    def _show_list(self) -> None:
        model, entries = self._model, []
        if model and model.result.topics:
            count = model.result.topics.count
            topics = self._described[1] if self._described[0] is model.result else []
            colours = group_colours(Scene(legend=[""] * count), theme())
            for number in range(count):
                words = " · ".join(each.word for each in topic_words(model, number, 1.0, _LISTED_WORDS))
                entries.append(
                    _Entry(
                        number, topic_title(model, number), words, topics[number] if topics else None, colours[number]
                    )
                )
        header = tr("Topic"), tr("Words"), tr("Share"), tr("Coherence")
        self.list.show_table(header, entries, _cells, same_list=True)
        if self.list.current is None:
            self.list.select(0)
        self._show_topic()

    def _show_topic(self) -> None:
        entry = self.list.current
        self.detail.show_topic(self._model if entry else None, entry.number if entry else 0, entry and entry.topic)


def _cells(entry: _Entry) -> tuple[object, ...]:
    return entry.title, entry.words, *((entry.topic.share, entry.topic.coherence) if entry.topic else (None, None))
