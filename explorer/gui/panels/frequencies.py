"""The corpus's words by frequency: kept, joined into phrases, too rare or dropped."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.core.messages import tr
from explorer.corpus.view import View
from explorer.corpus.vocabulary import Vocabulary
from explorer.corpus.word_classes import PARTS_OF_SPEECH, PHRASE
from explorer.gui.actions.words import offer_table
from explorer.gui.appearance import icon, theme
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Segments, column, row
from explorer.gui.widgets.rows import RIGHT, Rows, plate, write
from explorer.gui.widgets.titled import Titled

_MATCHES = 1000


class _FrequencyList(Rows):
    """A row is a word's place in its vocabulary."""

    commonest = 1

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        (rank, word, count, *part), colours = self.table.cells(row), theme()
        bar, body = QColor(colours.accent), box.adjusted(56, 0, 0, -2)
        bar.setAlphaF(0.45)
        plate(painter, QRect(body.left(), box.bottom() - 2, round(body.width() * count / self.commonest), 2), bar, 1)
        write(painter, QRect(box.left(), body.top(), 44, body.height()), f"{rank:,}", colours.muted, 12, align=RIGHT)
        write(painter, body, f"{count:,}", colours.text, 13, align=RIGHT)
        used = write(painter, body.adjusted(0, 0, -70, 0), "".join(part), colours.muted, 12, align=RIGHT)
        write(painter, body.adjusted(0, 0, -76 - used, 0), word, colours.text, 15)


class Frequencies(QWidget):
    selected = Signal(object)  # a row of the view's vocabulary, or None

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._jobs = session.jobs
        self._view: View | None = None
        self._words: Vocabulary | None = None
        self._which = "vocabulary"
        self.find_field = QLineEdit(placeholderText=tr("Find a word"), clearButtonEnabled=True)
        self.find_field.setAccessibleName(tr("Search"))
        self.find_field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.find_field.textChanged.connect(self._look_up)
        lists = {"vocabulary": tr("Kept"), PHRASE: tr("Phrases"), "rare": tr("Too rare"), "dropped": tr("Dropped")}
        self.which = Segments(lists, tr("Which of the corpus’s words to list."))
        self.which.buttons[PHRASE].hide()
        self.which.show_value(self._which)
        self.which.chosen.connect(self._choose_list)
        self.list = _FrequencyList(tr("Frequencies"))
        self.list.selectionModel().currentChanged.connect(self._tell)
        self._titled = Titled(self.list, offer_table(self.list, session, lambda row: self.list.table.cells(row)[1]))
        self.setLayout(column(row((self.find_field, 1), self.which, margins=(8, 0, 8, 0)), (self._titled, 1)))

    def show_view(self, view: View) -> None:
        is_same_corpus = self._view is not None and self._view.corpus is view.corpus
        self._view = view
        self.which.buttons[PHRASE].setVisible(view.cleaning.phrases)
        if self._which == PHRASE and not view.cleaning.phrases:
            self._which = "vocabulary"
            self.which.show_value(self._which)
        self._look_up(keep_place=is_same_corpus)

    def _choose_list(self, which: str) -> None:
        self._which = which
        self._look_up()

    def _look_up(self, *, keep_place: bool = False) -> None:
        if not (view := self._view):
            return
        only_phrases, prefix = self._which == PHRASE, self.find_field.text().strip()
        words = view.vocabulary if only_phrases else getattr(view, self._which)

        def matching() -> list[int]:
            rows = map(words.index.__getitem__, words.completions(prefix, _MATCHES)) if prefix else range(len(words))
            return [row for row in rows if not only_phrases or view.part_of_speech(row) == PHRASE]

        self._jobs.drop("frequencies")
        if prefix or only_phrases:
            job = Job(call(matching), lambda rows: self._show(view, words, rows, keep_place), owner=self)
            self._jobs.start("frequencies", job)
        else:
            self._show(view, words, range(len(words)), keep_place)

    def _show(self, view: View, words: Vocabulary, rows: Sequence[int], keep_place: bool = False) -> None:
        has_parts = words is view.vocabulary and view.corpus.analysis.is_korean

        def cells(row: int) -> list[object]:
            part = [tr(PARTS_OF_SPEECH[view.part_of_speech(row)])] if has_parts else []
            return [row + 1, words.words[row], int(words.counts[row]), *part]

        number, place = self.list.currentIndex().row(), self.list.verticalScrollBar().value()
        self._words, self.list.commonest = words, int(words.counts.max(initial=1))
        header = [tr("Rank"), tr("Word"), tr("Count"), *([tr("Part of speech")] if has_parts else [])]
        self.list.show_table(header, rows, cells)
        self.list.select(min(max(number, 0), len(rows) - 1) if keep_place else 0)
        if keep_place:
            self.list.verticalScrollBar().setValue(place)
        self._titled.title.setText(tr("{count:,} {count:word/words}", count=len(rows)))
        if not rows:
            self._tell()

    def _tell(self) -> None:
        self.selected.emit(self.list.current if self._view and self._words is self._view.vocabulary else None)
