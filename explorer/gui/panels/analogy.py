"""a : b = c : ?, its answers, and the parallelogram that they make."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from explorer.core.messages import tr
from explorer.figures.diagrams import diagram_scene
from explorer.gui.actions.completing import offer_completions
from explorer.gui.actions.words import offer_map, offer_table
from explorer.gui.panels.prompt import Prompt
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, Paragraph, Segments, column, frame
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_field import WordField
from explorer.gui.widgets.word_list import WordList
from explorer.space.formula import as_term
from explorer.space.neighbours import ANALOGY_METHODS


class AnalogyPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self._text = self._asked = ""
        self.fields = [WordField(name) for name in "abc"]
        for field in self.fields:
            field.setPlaceholderText(field.accessibleName())
            field.setProperty("look", "term")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.submitted.connect(self._ask)
            offer_completions(field, session)
        self.result = Line("?", "answer")
        self.result.setAlignment(Qt.AlignmentFlag.AlignCenter)
        a, b, c = self.fields
        form = QGridLayout()
        form.setContentsMargins(8, 2, 8, 0)
        for number, (left, right) in enumerate(((a, b), (c, self.result))):
            for place, part in enumerate((Label("=" if number else "", "lead"), left, Label(":", "lead"), right)):
                form.addWidget(part, number, place)
        form.setColumnStretch(1, 1)
        form.setColumnStretch(3, 1)

        help_text = tr("3CosAdd adds and subtracts cosines. 3CosMul multiplies them, so that no one word dominates.")
        self.method = Segments(ANALOGY_METHODS, help_text)
        self.method.chosen.connect(lambda method: setattr(self._state, "analogy_method", method))
        self.note = Paragraph(look="small")
        self.diagram = MapView(tr("Analogy"))
        self.diagram.setMinimumHeight(150)
        self.diagram.setToolTip(tr("A linear projection, in which the same relation makes parallel arrows"))
        offer_map(self.diagram, session)
        self.words = WordList(tr("Answers"))
        self.words.chosen.connect(lambda found: session.asking.ask(found.word))
        answers = Titled(self.words, self.method, offer_table(self.words, session, lambda found: found.word))
        picture = frame(column(self.diagram, margins=3), "picture")
        self._answer = frame(column((column(self.note, (picture, 1), margins=(8, 0, 8, 0)), 5), (answers, 6)))
        invitation = tr(
            "Fill in a, b and c: a is to b as c is to what? Or type a formula with + and - in the search box."
        )
        self.prompt = Prompt(session, invitation, formulas_only=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.prompt)
        self._stack.addWidget(self._answer)
        self.setLayout(column(form, (self._stack, 1), margins=(8, 10, 6, 4), spacing=10))
        self._state.watch(self, self._show, "reply", "analogy_method")

    def _ask(self) -> None:
        if empty := next((field for field in self.fields if not field.text().strip()), None):
            empty.setFocus()
        else:
            a, b, c = (as_term(field.text().strip()) for field in self.fields)
            self._asked = f"{b} - {a} + {c}"
            self._session.asking.ask(self._asked)

    def _show(self) -> None:
        reply = self._state.reply
        self.method.show_value(self._state.analogy_method)
        self._stack.setCurrentWidget(self._answer if reply and reply.diagram else self.prompt)
        self.result.setText("?")
        if not (reply and reply.answer and reply.diagram):
            if self._text and not (reply and reply.text == self._asked):
                for field in self.fields:
                    field.clear()
            self._text = ""
            return
        query, found = reply.answer.query, reply.answer.neighbours
        same, self._text = reply.text == self._text, reply.text
        if not same:
            for number, field in enumerate(self.fields):
                field.setText(query.proportion[number].typed if query.proportion else "")
        if found and query.proportion:
            self.result.setText(found[0].word)
        is_plain = query.proportion and query.is_as_typed
        self.note.setText("" if is_plain or not found else f"{query} ≈ {found[0].word}"[:200])
        score = "3CosMul" if self._state.analogy_method == "mul" else ""
        self.words.show_neighbours(reply.answer, same, score, counts=reply.model.vocabulary.counts)
        self.diagram.show_scene(diagram_scene(reply.diagram, len(query.terms), self._state.is_live))
        if not same:
            self.diagram.fit()
