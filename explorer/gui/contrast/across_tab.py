"""One query across all the models, in columns."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from explorer.contrasting.across import Column, Lineup
from explorer.core.messages import tr
from explorer.gui.actions.exporting import choose_table_file, copy_table
from explorer.gui.actions.words import offer_table
from explorer.gui.compare.differences import differences
from explorer.gui.contrast.across_flow import Across
from explorer.gui.contrast.neighbour_list import Marked, NeighbourList
from explorer.gui.contrast.parts import Hint, full_title, query_field, set_query, word_models
from explorer.gui.naming import corpus_titles, model_title
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, Paragraph, clear, column, frame, menu_tool, row, styled
from explorer.gui.widgets.rows import Table

_MOST_SHARED = 6
_COLUMN_WIDTHS = (160, 280)


class AcrossTab(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state, self._own = session, session.state, session.part(Across).own
        self.search, self.summary = query_field(session), Line(look="muted")
        self.search.setFixedWidth(360)
        self.hint = Hint(partial(set_query, self._state))
        self.lists: list[NeighbourList] = []
        self._more = menu_tool("more", tr("Copy or save the table"), self._fill_menu)
        self._key = Label(tr("● in every list   ○ in one only"), "small")
        self._columns = row(spacing=14)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(frame(row((self._columns, 100), None)))
        top = row(self.search, (self.summary, 1), self._key, self._more, spacing=14)
        self.absent = Paragraph(look="small")
        parts = top, (self._area, 1), (self.hint, 1), self.absent
        styled(self, "canvas").setLayout(column(*parts, margins=(12, 12, 12, 8), spacing=8))
        self._own.watch(self, self._show, "lineup")
        self._state.watch(self, self._show, "corpora", "models")

    def leaveEvent(self, event: QEvent) -> None:
        self._light("")

    def _show(self) -> None:
        lineup, models = self._own.lineup, word_models(self._state)
        if any(each.hasFocus() for each in self.lists):
            self.search.setFocus()
        self.lists = []
        clear(self._columns)
        self._area.setVisible(lineup.answered > 0)
        self._more.setVisible(lineup.answered > 0)
        self._key.setVisible(lineup.answered > 1)
        self.hint.setVisible(not lineup.answered)
        self.summary.setText(_summary(lineup))
        names = ", ".join(model_title(each, self._state.models) for each in self._state.models if not each.has_words)
        self.absent.setText(tr("No word vectors, and so no column: {models}", models=names) if names else "")
        if lineup.answered:
            unlike = differences(
                [each.model for each in lineup.columns], corpus_titles(self._state.corpora), briefly=True
            )
            for each, facts in zip(lineup.columns, unlike, strict=True):
                self._columns.addWidget(self._column(each, facts, lineup), 1)
        elif lineup.columns:
            self.hint.explain(lineup.columns[-1].problem, self._state.query)
        elif models:
            self.hint.invite(tr("Type a word to see its neighbours in every model at once."), models[-1])
        else:
            self.hint.say(tr("Train a model with word vectors first."))

    def _column(self, shown: Column, facts: list[str], lineup: Lineup) -> QWidget:
        title = model_title(shown.model, self._state.models)
        searched = f"→ {shown.answer.query}" if shown.answer and not shown.answer.query.is_as_typed else ""
        name = row(Line(title, "strong"), (Line(searched, "accent"), 1), spacing=8)
        detail = " · ".join(facts) or tr("{count:,} {count:word/words}", count=len(shown.model.vocabulary))
        heading = column(name, Line(detail, "small"), margins=(8, 0, 0, 0), spacing=0)
        if shown.answer:
            neighbours = NeighbourList(title)
            neighbours.show_neighbours([_marked(each.word, each.score, lineup) for each in shown.answer.neighbours])
            neighbours.chosen.connect(lambda marked: set_query(self._state, marked.word))
            neighbours.entered.connect(partial(self._enter, neighbours))
            offer_table(neighbours, self._session, lambda marked: marked.word).deleteLater()
            self.lists.append(neighbours)
            made = frame(column(heading, (neighbours, 1)))
        else:
            made = frame(column(heading, column(Paragraph(str(shown.problem)[:400], "muted"), margins=8), None))
        made.setMinimumWidth(_COLUMN_WIDTHS[0])
        made.setMaximumWidth(_COLUMN_WIDTHS[1])
        return made

    def _enter(self, neighbours: NeighbourList, index: QModelIndex) -> None:
        self._light(neighbours.rows[index.row()].word)

    def _light(self, word: str) -> None:
        for each in self.lists:
            each.light(word)

    def _fill_menu(self, menu: QMenu) -> None:
        columns = self._own.lineup.columns
        header = [tr("Rank"), *(full_title(each.model, self._state) for each in columns)]
        words = zip_longest(*(each.words for each in columns), fillvalue="")
        table = Table(tr("Neighbours by model"), header, [(rank, *row) for rank, row in enumerate(words, 1)], tuple)
        menu.addAction(tr("Copy the table"), partial(copy_table, self._session, table))
        menu.addAction(tr("Save the table…"), partial(choose_table_file, self, self._session, table))


def _marked(word: str, score: float, lineup: Lineup) -> Marked:
    lacking = lineup.lacking[word]
    note = tr("{count:,} of the models {count:has/have} no such word.", count=lacking) if lacking else ""
    return Marked(word, score, lineup.votes(word), lineup.answered, note)


def _summary(lineup: Lineup) -> str:
    if lineup.answered < 2:
        return (
            tr("Train another model with word vectors to compare.")
            if len(lineup.columns) == lineup.answered == 1
            else ""
        )
    words = " · ".join(f"{word} {votes}/{lineup.answered}" for word, votes in lineup.most_shared(_MOST_SHARED))
    return tr("Most shared: {words}", words=words) if words else tr("No two models share a neighbour.")
