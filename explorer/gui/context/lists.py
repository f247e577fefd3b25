"""The senses with their sentences, and a static model's one list of neighbours for them all."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSplitter

from explorer.core.messages import tr
from explorer.corpus.concordance import Sentence
from explorer.figures.legend import group_colours
from explorer.figures.scene import Scene
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.appearance import theme
from explorer.gui.context.colours import groups_of
from explorer.gui.context.flow import Context
from explorer.gui.naming import model_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Paragraph, button, column, frame, tip
from explorer.gui.widgets.rows import RIGHT, Rows, plate, write
from explorer.gui.widgets.sentence_list import SentenceList
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import WordList
from explorer.senses.grouping import MOST_SENSES
from explorer.space.neighbours import Answer

_DOT = 10


class _Group(NamedTuple):
    number: int
    name: str
    size: int
    colour: str


class _Use(NamedTuple):
    number: int
    sentence: Sentence
    group: _Group


def _dot(painter: QPainter, box: QRect, colour: str) -> QRect:
    """Returns the rest of the box."""
    plate(painter, QRect(box.left(), box.center().y() - _DOT // 2 + 1, _DOT, _DOT), colour, _DOT / 2)
    return box.adjusted(_DOT + 8, 0, 0, 0)


class _GroupList(Rows):
    def tooltip(self, row: _Group) -> str:
        return tip(f"{row.name}\n{tr('Click to see its sentences alone, and again to see all.')}")

    def paint_row(self, painter: QPainter, box: QRect, row: _Group) -> None:
        used = write(painter, box, f"{row.size:,}", theme().muted, 12, align=RIGHT)
        write(painter, _dot(painter, box, row.colour).adjusted(0, 0, -used - 6, 0), row.name, theme().text, 14)


class _UseList(SentenceList):
    def tooltip(self, row: _Use) -> str:  # type: ignore[override]
        return super().tooltip(row.sentence)

    def paint_row(self, painter: QPainter, box: QRect, row: _Use) -> None:  # type: ignore[override]
        super().paint_row(painter, _dot(painter, box, row.group.colour), row.sentence)


class SenseLists(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self.setMinimumWidth(280)
        flow = session.part(Context)
        self._session, self._shown = session, flow.shown
        counts = {count: tr("{count} {count:sense/senses}", count=count) for count in range(1, MOST_SENSES + 1)}
        self.number = Choice(tr("Number of senses"), {None: tr("Automatic"), **counts})
        self.number.setToolTip(tip(tr("Ask for fewer where one meaning is split, and for more where two are mixed.")))
        self.number.setMinimumWidth(110)
        self.number.chosen.connect(lambda count: flow.regroup(count, flow.shown.layer))
        self.groups, self.sentences = _GroupList(tr("Senses")), _UseList(tr("In the text"))
        self.groups.chosen.connect(self._choose)
        self.sentences.chosen.connect(self._open)
        self._groups = Titled(self.groups, self.number, offer_table(self.groups, session))
        sentences = Titled(self.sentences, offer_table(self.sentences, session))
        self.addWidget(frame(column(self._groups, (sentences, 1), margins=(8, 8, 6, 4))))
        self.static = StaticNeighbours(session)
        self.addWidget(self.static)
        self.setSizes([460, 210])
        self._shown.watch(self, self._show, "use_map", "senses", "shows_labels", "chosen")

    def point_out(self, use: int) -> None:
        numbers = [row.number for row in self.sentences.rows]
        if use not in numbers:
            self._shown.chosen = int(groups_of(self._shown).members[use])
            self._show()
            numbers = [row.number for row in self.sentences.rows]
        self.sentences.setCurrentIndex(self.sentences.model().index(numbers.index(use), 0))

    def _choose(self, group: _Group) -> None:
        self._shown.chosen = None if group.number == self._shown.chosen else group.number

    def _open(self, use: _Use) -> None:
        if use_map := self._shown.use_map:
            open_document(self, self._session, use_map.uses.view.corpus, use.sentence.document, use.sentence[1:])

    def _show(self) -> None:
        shown, (members, names) = self._shown, groups_of(self._shown)
        sizes, colours = np.bincount(members).tolist(), group_colours(Scene(legend=names), theme())
        groups = list(map(_Group, range(len(names)), names, sizes, colours))
        self.number.show_value(shown.count)
        self.groups.show_table((tr("Sense"), tr("Sentences")), groups, lambda row: (row.name, row.size), True)
        self.groups.select(-1 if shown.chosen is None else shown.chosen)
        self.groups.setFixedHeight(min(len(groups), MOST_SENSES) * self.groups.row_height + 2)
        sentences = shown.use_map.uses.sentences if shown.use_map else []
        order = sorted(shown.senses.order.tolist() if shown.senses else (), key=lambda at: members[at])
        uses = [_Use(at, sentences[at], groups[members[at]]) for at in order if shown.chosen in (None, members[at])]
        if uses != self.sentences.rows:
            header = tr("Sense"), tr("Document"), tr("Before"), tr("Word"), tr("After")
            self.sentences.show_table(
                header, uses, lambda row: (row.group.name, row.sentence.document + 1, *row.sentence[1:])
            )


class StaticNeighbours(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state, self._shown = session.state, session.part(Context).shown
        self.words, self.message = WordList(tr("Neighbours")), Paragraph(look="small")
        self.words.chosen.connect(lambda row: session.asking.ask(row.word))
        self._titled = Titled(self.words, offer_table(self.words, session, lambda row: row.word))
        self.train = button(tr("Train on Korean Wikipedia"), lambda: session.corpora.open_sample("ko-wiki"), "link")
        self.train.setToolTip(tip(tr("Open the sample and train it; then come back to this page.")))
        self._titled.layout().insertLayout(1, column(self.message, self.train, margins=(8, 0, 8, 2)))  # type: ignore[union-attr]
        self.setLayout(column(self._titled, margins=(8, 4, 6, 4)))
        self._shown.watch(self, self._show, "static")
        self._state.watch(self, self._show, "models", "corpora")

    def _show(self) -> None:
        static, title = self._shown.static, tr("One vector for all the senses")
        self._titled.rename(f"{title} · {model_title(static.model, self._state.models)}" if static else title)
        self.train.setVisible(not (static or self._state.corpora))
        if static and isinstance(static.answer, Answer):
            self.message.setText("")
            self.words.show_neighbours(static.answer, False)
        else:
            advice = tr("Train a word model to see how its one list of neighbours mixes these senses.")
            self.message.setText(str(static.answer) if static else advice)
            self.words.show_words((), ())
