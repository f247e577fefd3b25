"""The fields of the axes, the pairs and the heat map; what is said of their result; and the heat map itself."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from explorer.core.messages import tr
from explorer.gui.actions.completing import offer_completions
from explorer.gui.actions.words import offer_table
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Paragraph, column, frame, row, styled, tip
from explorer.gui.widgets.grid import Grid, Matrix
from explorer.gui.widgets.word_field import WordField
from explorer.maps.pairs import Pairs
from explorer.space.finder import first_few
from explorer.space.likeness import Likeness
from explorer.space.replay import Replayed


class RelationsForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self._shown: dict[str, str] = {}
        formula = tr("A formula, such as man - woman. A word’s place is its cosine with the formula.")
        self.fields = {
            "across": self._field("across", WordField(tr("Across")), tr("such as man - woman"), formula),
            "up": self._field("up", WordField(tr("Up")), tr("such as past - future"), formula),
            "on_axes": self._field(
                "on_axes", QLineEdit(), tr("Words to place"), tr("With none, the most frequent words are placed.")
            ),
            "pairs": self._field("pairs", QLineEdit(), tr("Pairs"), tr("Two words for each pair, in the same order.")),
            "words": self._field(
                "words", QLineEdit(), tr("Words"), tr("Type or paste words, parted by commas, spaces or line breaks.")
            ),
        }
        across, up, on_axes, pairs, words = self.fields.values()
        self._rows = {
            "axes": frame(row(Label("→", "section"), (across, 2), Label("↑", "section"), (up, 2), 2, (on_axes, 5))),
            "pairs": frame(row(pairs)),
            "heat": frame(row(words)),
        }
        self.note = Paragraph(look="small")
        self.setLayout(column(*self._rows.values(), self.note, spacing=4))
        self._state.watch(self, self._show, "relations", "subject", "model", "finding")

    def _field(self, name: str, field: QLineEdit, placeholder: str, help_text: str) -> QLineEdit:
        field.setAccessibleName(field.accessibleName() or placeholder)
        field.setPlaceholderText(placeholder)
        field.setToolTip(tip(help_text))
        field.editingFinished.connect(partial(self._take, name))
        if isinstance(field, WordField):
            field.submitted.connect(lambda _: self._take(name))
            offer_completions(field, self._session)
        return field

    def _take(self, name: str) -> None:
        if (text := self.fields[name].text()) != self._shown[name] and self._state.shows_relations:
            self._session.relating.change(**{name: text})

    def _show(self) -> None:
        relations, finding = self._session.relating.relations, self._state.finding
        for lens, each in self._rows.items():
            each.setVisible(lens == relations.lens)
        for name, field in self.fields.items():
            if (text := getattr(relations, name) or "") != self._shown.get(name):  # or else it may be half typed
                self._shown[name] = text
                if text != field.text():
                    field.setText(text)
                    field.setCursorPosition(0)
        notes = [tr("Click a word to open its neighbours, and again to close them.")] * (relations.lens == "graph")
        if finding and finding.unknown:
            is_replayed = isinstance(finding.model, Replayed)
            notes.append(
                tr(
                    "Not in the replay: {words}" if is_replayed else "Left out as unknown: {words}",
                    words=first_few(finding.unknown),
                )
            )
        if finding and isinstance(finding.picture, Pairs) and finding.picture.strays:
            strays = first_few([f"{one} → {other}" for one, other in finding.picture.strays])
            notes.append(tr("Dashed, pointing away from the rest: {pairs}", pairs=strays))
        self.note.setText(" · ".join(notes))


class HeatMap(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state = session.state
        self.odd_one, self.reason = Label(look="answer"), Paragraph(look="small")
        self.grid = Grid(tr("Heat map"), narrowest_cell=40)
        self.grid.setObjectName("heat map")
        self._heading = Label(tr("Odd one out"), "lead")
        heading = row(self._heading, self.odd_one, 4, (self.reason, 1), offer_table(self.grid, session), spacing=8)
        styled(self, "canvas").setLayout(column(heading, (self.grid, 1), margins=(14, 4, 12, 4)))
        self._state.watch(self, self._show, "finding")

    def magnify(self, factor: float) -> None:
        if factor != self.grid.magnification:
            self.grid.magnify(factor)
            for label, pixels in ((self._heading, 16), (self.odd_one, 20), (self.reason, 12)):
                label.setStyleSheet(f"font-size: {round(pixels * factor)}px")

    def _show(self) -> None:
        if not (self._state.finding and isinstance(found := self._state.finding.picture, Likeness)):
            return
        words, cosines, odd = found.words, found.cosines, found.odd_one
        others = cosines[~np.eye(len(words), dtype=bool)]
        low, spread = float(others.min()), float(np.ptp(others)) or 1
        self.grid.show_matrix(
            Matrix(
                words,
                words,
                lambda row, column: float(cosines[row, column]),
                lambda row, column: 0 if row == column else 0.04 + 0.9 * (float(cosines[row, column]) - low) / spread,
                "{:.2f}".format,
                tr("Word"),
            )
        )
        self._heading.setVisible(odd is not None)
        self.odd_one.setText("" if odd is None else words[odd][:30])
        if odd is None:
            self.reason.setText(tr("Add a third word to find the odd one out."))
        else:
            lowest, second = np.sort(found.belonging)[:2].tolist()
            self.reason.setText(
                tr(
                    "Its mean cosine with the others is {lowest:.2f}; the next lowest is {second:.2f}.",
                    lowest=lowest,
                    second=second,
                )
            )
