"""One of the two sides: its map, and a word's neighbours and sentences there."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QFrame

from explorer.contrasting.pairing import Pairing, Sighting
from explorer.core.messages import Message, tr
from explorer.corpus.concordance import Occurrences, Sentence
from explorer.figures.scene import Camera, Mark, Role, Scene, framed
from explorer.figures.viewport import Viewport
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.contrast.neighbour_list import Marked, NeighbourList
from explorer.gui.contrast.pair_flow import Pairs
from explorer.gui.naming import occurrence_count
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Line, Paragraph, column, frame, row, tip
from explorer.gui.widgets.map_view import MapView
from explorer.gui.widgets.sentence_list import Concordance
from explorer.gui.widgets.titled import Titled


class LinkedMap(MapView):
    """Fits both sides' points, so that a place is the same place on each map."""

    extent = (1.0, 1.0)

    @property
    def viewport(self) -> Viewport:
        return replace(super().viewport, extent=self.extent)


class SidePanel(QFrame):
    def __init__(self, session: Session, number: int) -> None:
        super().__init__()
        self._session, self._number = session, number
        look_at = session.part(Pairs).look_at
        self.title, self.size_note = Line(look="strong"), Line(look="small")
        self.map = LinkedMap(tr("Left map") if number == 0 else tr("Right map"))
        self.map.word_clicked.connect(look_at)
        self.neighbours, self.sentences = NeighbourList(tr("Neighbours")), Concordance(tr("In the text"))
        self.neighbours.chosen.connect(lambda marked: look_at(marked.word))
        self.sentences.chosen.connect(self._open)
        neighbours = Titled(self.neighbours, offer_table(self.neighbours, session, lambda marked: marked.word))
        neighbours.explain(tr("A full dot marks those that both sides share. The rarest words are left out."))
        self._sentences = Titled(self.sentences, offer_table(self.sentences, session))
        self.problem = Paragraph(look="muted")
        self.company = Line(look="accent")
        self.company.help = tip(tr("Words that stand beside it far more often in this text than in the other."))
        self._sentences.heading.insertWidget(1, self.company, 100)
        self._sentences.heading.setSpacing(10)
        self._sentences.heading.setStretch(0, 0)
        neighbours.setFixedWidth(165)
        below = frame(column(column(self.problem, margins=(8, 4, 8, 0)), (self._sentences, 100), None, spacing=0))
        heading = row(self.title, self.size_note, None, margins=(8, 0, 8, 0), spacing=10)
        picture = frame(column(self.map, margins=3), "picture")
        self.setLayout(column(heading, (row((picture, 1), neighbours, spacing=2), 3), (below, 2)))

    def show_side(self, pairing: Pairing, own: Sighting, other: Sighting) -> None:
        model = pairing.sides[self._number].model
        size = tr("{count:,} {count:document/documents}", count=model.view.document_count) if model.view else ""
        self.size_note.setText(size)
        self._show_map(pairing, own)
        there = {each.word.lower() for each in other.neighbours}
        self.neighbours.show_neighbours(
            [Marked(word, score, 1 + (word.lower() in there), 2) for _, word, score in own.neighbours]
        )
        self.sentences.show_sentences(own.sentences)
        self._sentences.title.setText(occurrence_count(own.sentences) if own.sentences else tr("In the text"))
        self._sentences.setVisible(own.sentences is not None)
        self.company.setText(tr("More often with: {words}", words=" · ".join(own.company)) if own.company else "")
        self.problem.setText(str(own.problem or "")[:400])

    def _show_map(self, pairing: Pairing, own: Sighting) -> None:
        both, points = np.vstack([side.points for side in pairing.sides]), pairing.sides[self._number].points
        width, height = np.maximum(np.abs(framed(both, both)).max(axis=0), 0.2).tolist()
        self.map.extent = width, height
        caption = Message("t-SNE · {shown:,} of {total:,} shared words", shown=len(points), total=pairing.shared)
        marks = []
        if own.points is not None:
            near = own.neighbours[: len(own.points) - 1]
            marks = [Mark(own.word, Role.FOCUS), *(Mark(each.word, Role.NEIGHBOUR) for each in near)]
            points = np.vstack([points, own.points])
        rows = {word: row for row, word in enumerate(pairing.words)}
        marked = tuple(replace(mark, row=rows.get(mark.word)) for mark in marks)
        ties = [(0, number) for number in range(1, len(marks))]
        camera, is_same = self.map.camera, self.map.scene.words is pairing.words
        self.map.look_from(camera)  # Each map would otherwise fly to its own marks.
        self.map.blockSignals(True)
        self.map.show_scene(Scene(pairing.words, pairing.colours, marked, framed(points, both), (), ties, caption))
        self.map.blockSignals(False)
        self.map.look_from(camera if is_same else Camera())

    def _open(self, sentence: Sentence) -> None:
        if isinstance(found := self.sentences.rows, Occurrences):
            open_document(self, self._session, found.view.corpus, sentence.document, sentence[1:4])
