"""A test's questions with the model's answers."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.compare.sheet import Cell, Column, Sheet
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Line, Segments, column, row
from explorer.scoring.exams import Analogies, Labels, Pairs
from explorer.scoring.reports import Report, Section


class Answers(QWidget):
    pointed = Signal(int)  # a question

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[Report, Section] | None = None
        self.which = Segments({"wrong": "", "right": "", "skipped": ""}, tr("Which questions to list."))
        self.which.chosen.connect(self._choose)
        self.title, self.sheet = Line(look="section"), Sheet(tr("Answers"))
        self.sheet.rows.chosen.connect(self._open)
        self.sheet.rows.selectionModel().currentChanged.connect(self._point)
        top = row(self.which, (self.title, 1), offer_table(self.sheet.rows, session), margins=(6, 0, 0, 0), spacing=10)
        self.setLayout(column(top, (self.sheet, 1), margins=(8, 12, 6, 6)))

    def show_section(self, report: Report, section: Section) -> None:
        if self._shown is None or self._shown[1] is not section:
            self._shown = report, section
            self.title.setText(section.name)
            self._choose("wrong" if section.score.answered else "skipped")

    def select_pair(self, question: int) -> None:
        if question not in self.sheet.rows.rows:
            self._choose("wrong")
        self.sheet.select(question)

    def _choose(self, which: str) -> None:
        assert self._shown
        report, section = self._shown
        marks, members = report.marks, section.members
        answered, skipped = members[marks.is_answered[members]], members[~marks.is_answered[members]]
        if isinstance(marks.exam, Pairs):
            wrong = answered[np.argsort(-np.abs(marks.rank_gaps()), kind="stable")]
            lists = {"wrong": (tr("Worst first"), wrong), "right": (tr("Best first"), wrong[::-1])}
        else:
            wrong, right = (answered[marks.values[answered] == value] for value in (0, 1))
            lists = {
                "wrong": (f"{tr('Wrong')} {len(wrong):,}", wrong),
                "right": (f"{tr('Right')} {len(right):,}", right),
            }
        lists["skipped"] = f"{tr('Unanswered')} {len(skipped):,}", skipped
        for name, (title, _) in lists.items():
            self.which.buttons[name].setText(title)
        self.which.show_value(which)
        of_sentences = isinstance(marks.exam, Pairs) and marks.exam.of_sentences
        self.sheet.leave_room_for_notes(of_sentences or which == "skipped")
        _show_questions(self.sheet, report, lists[which][1].tolist())

    def _point(self) -> None:
        if (question := self.sheet.rows.current) is not None:
            self.pointed.emit(question)

    def _open(self, question: int) -> None:
        if self._shown and isinstance(exam := self._shown[0].marks.exam, Labels):
            open_document(self, self._session, exam.corpus, question)


def _show_questions(sheet: Sheet, report: Report, numbers: list[int]) -> None:
    marks, exam = report.marks, report.marks.exam

    def lacking(number: int) -> str:
        words = [] if isinstance(exam, Labels) else [word for word in exam.question(number) if word in report.missing]
        return tr("Not in the model: {words}", words=", ".join(words)) if words else ""

    def answer(number: int) -> Cell:
        return Cell(marks.answer(number), colour="accent" if marks.values[number] else "danger")

    def saved(number: int) -> list[object]:
        if isinstance(exam, Pairs):
            cosine = float(marks.values[number]) if marks.is_answered[number] else None
            return [*exam.question(number), float(exam.ratings[number]), cosine]
        assert marks.section_of is not None
        asked = exam.question(number) if isinstance(exam, Analogies) else [exam.corpus.documents.texts[number]]
        return [marks.sections[marks.section_of[number]], *asked, marks.answer(number)]

    def cells(number: int) -> list[Cell]:
        if isinstance(exam, Pairs):
            first, second = exam.question(number)
            pair = Cell(first, second) if exam.of_sentences else Cell(f"{first} · {second}", lacking(number))
            cosine = f"{marks.values[number]:z.2f}" if marks.is_answered[number] else ""
            return [pair, Cell(f"{exam.ratings[number]:z.2f}"), Cell(cosine)]
        if isinstance(exam, Analogies):
            *given, expected = exam.question(number)
            return [Cell("{} : {} = {} : ?".format(*given), lacking(number)), Cell(expected), answer(number)]
        label, text, _ = map(str, saved(number))
        return [Cell(" ".join(text[:300].split())), Cell(label), answer(number)]

    if isinstance(exam, Pairs):
        columns = [Column(tr("Pair")), Column(tr("Rating"), 72, True), Column(tr("Cosine"), 64, True)]
        header = ["1", "2", tr("Rating"), tr("Cosine")]
    else:
        columns = [Column(tr("Question")), Column(tr("Expected"), 98), Column(tr("Model’s answer"), 108)]
        asked = [tr("Section"), *"abc", tr("Expected")] if isinstance(exam, Analogies) else [tr("Label"), tr("Text")]
        header = [*asked, tr("Model’s answer")]
    sheet.show_rows(columns, numbers, cells, (header, saved))
