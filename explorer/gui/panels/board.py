"""The answer in large type, for an audience."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from explorer.core.messages import tr
from explorer.figures.document_scene import DocumentNames
from explorer.figures.theme import font
from explorer.gui.appearance import theme
from explorer.gui.panels.replay import Scrubber, rank_line
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, keep_words_whole, magnification, row, styled, tool
from explorer.gui.widgets.rows import BOLD, NORMAL, RIGHT, plate, write
from explorer.space.query import UnknownWord
from explorer.storage.samples import example_queries

_WIDTH, _MARGIN, _ROW = 270, 16, 38
_ROWS = 10


class Entry(NamedTuple):
    text: str
    choose: Callable[[], object]
    score: float | None = None


class Board(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(accessibleName=tr("Answers"))
        self._session, self._state = session, session.state
        self.heading, self.problem, self.entries, self._has_winner = "", "", list[Entry](), False
        self._boxes: list[QRect] = []
        self._state.watch(self, self._show, "reply", "document_reply", "model", "subject")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedWidth(round(_WIDTH * magnification(self)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for entry, box in zip(self.entries, self._boxes, strict=False):
            if box.contains((event.position() / magnification(self)).toPoint()):
                entry.choose()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, scale = theme(), magnification(self)
        box, self._boxes = QRect(_MARGIN, _MARGIN, _WIDTH - 2 * _MARGIN, 0), []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            if self.problem:
                painter.setFont(font(17, BOLD))
                painter.setPen(colours.text)
                box.setHeight(
                    painter.drawText(box.adjusted(0, 0, 0, 300), Qt.TextFlag.TextWordWrap, self.problem).height() + 12
                )
            write(
                painter, box := QRect(box.left(), box.bottom(), box.width(), 26), self.heading, colours.muted, 14, BOLD
            )
            for rank, entry in enumerate(self.entries):
                is_winner = self._has_winner and not rank
                box = QRect(box.left(), box.bottom() + 1, box.width(), 2 * _ROW if is_winner else _ROW)
                if box.bottom() * scale <= self.height():
                    self._boxes.append(box)
                    self._paint_entry(painter, box, entry, is_winner)

    def _paint_entry(self, painter: QPainter, box: QRect, entry: Entry, is_winner: bool) -> None:
        colours, inner = theme(), box.adjusted(8, 0, -8, 0)
        if entry.score is not None:
            width = box.width() if is_winner else round(box.width() * min(max(entry.score, 0), 1))
            plate(painter, QRect(box.left(), box.top() + 2, width, box.height() - 4), colours.accent_soft)
            inner.setRight(
                inner.right() - write(painter, inner, f"{entry.score:.2f}", colours.muted, 16, align=RIGHT) - 8
            )
        if is_winner:
            write(painter, inner, entry.text, colours.accent, 40 if len(entry.text) < 5 else 27, QFont.Weight.Bold)
        elif self._state.shows_documents and entry.score is not None:
            write(painter, inner, entry.text, colours.text, 14, NORMAL)
        else:
            write(painter, inner, entry.text, colours.accent if entry.score is None else colours.text, 21, BOLD)

    def _show(self) -> None:
        state, ask = self._state, self._session.asking.ask
        reply, found = self._state.reply, self._state.document_reply
        problem = (found and found.problem) if state.shows_documents else (reply and reply.problem)
        self.problem, self._has_winner = keep_words_whole(str(problem or "")[:300]), False
        if state.shows_documents and found and found.found:
            nearest = found.found[:_ROWS]
            names = DocumentNames(found.space.view.corpus.documents, [each.document for each in nearest])
            similar = self._session.documents.find_similar
            self.heading = tr("Documents")
            self.entries = [
                Entry(name, partial(similar, each.document), each.score)
                for name, each in zip(names, nearest, strict=True)
            ]
        elif reply and reply.answer and not state.shows_documents:
            self._has_winner = reply.answer.query.is_formula
            self.heading = f"{reply.answer.query} =" if self._has_winner else tr("Nearest words")
            self.entries = [
                Entry(word, partial(ask, word), score) for _, word, score in reply.answer.neighbours[:_ROWS]
            ]
        else:
            offered = (
                problem.suggestions
                if isinstance(problem, UnknownWord)
                else example_queries(state.model)
                if state.model and state.model.has_vectors
                else ()
            )
            self.heading = "" if not offered else tr("Did you mean") if isinstance(problem, UnknownWord) else tr("Try")
            self.entries = [Entry(text, partial(ask, text)) for text in offered]
        self.setAccessibleDescription(", ".join([self.problem, self.heading, *(entry.text for entry in self.entries)]))
        self.update()


class StageFoot(QFrame):
    """How training goes, the slide, and the way out."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state = state = session.state
        self.text = Line(look="lead")
        self.rank, self.scrubber = Label(look="answer"), Scrubber(session)
        self.back = tool("left", f"{tr('Previous bookmark')} (Page Up)", partial(session.bookmarking.step, -1))
        self.forward = tool("right", f"{tr('Next bookmark')} (Page Down)", partial(session.bookmarking.step, 1))
        self.leave = tool("close", f"{tr('Stop presenting')} (Esc)", partial(setattr, state, "is_presenting", False))
        styled(self, "canvas").setLayout(
            row(
                (self.text, 1),
                self.rank,
                8,
                (self.scrubber, 1),
                self.back,
                self.forward,
                self.leave,
                margins=(16, 0, 8, 6),
            )
        )
        state.watch(self, self._show, "bookmarks", "slide", "run", "moment", "ranks", "model", "query", "subject")

    def _show(self) -> None:
        state, facts = self._state, []
        if state.slide is not None and state.slide < len(state.bookmarks):
            name = state.bookmark.name if state.bookmark else ""
            facts.append(f"{state.slide + 1} / {len(state.bookmarks)}   {name}".strip())
        if state.run:
            facts.append(f"{tr('Paused') if state.run.is_paused else state.run.stage} {state.run.fraction or 0:.0%}")
        self.scrubber.setVisible(state.moment is not None)
        self.rank.setText(rank_line(state) if state.moment else "")
        self.text.setText(" · ".join(facts))
        self.back.setVisible(bool(state.bookmarks))
        self.forward.setVisible(bool(state.bookmarks))
