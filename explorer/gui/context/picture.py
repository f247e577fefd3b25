"""The map of a word's uses, with its layer slider."""

import re

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QToolTip

from explorer.core.messages import Message, tr
from explorer.corpus.concordance import Sentence
from explorer.encoders.catalogue import title_of
from explorer.figures.scene import Scene, framed
from explorer.gui.actions.words import offer_map
from explorer.gui.context.colours import groups_of
from explorer.gui.context.flow import LANE, Context
from explorer.gui.context.layers import LayerStrip
from explorer.gui.naming import model_title
from explorer.gui.panels.activity import Activity
from explorer.gui.panels.training_strip import TrainingStrip
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Line, Paragraph, Segments, column, frame, row, styled, tip
from explorer.gui.widgets.map_view import MapView
from explorer.senses.notes import notes_on

_LAST_WORD = re.compile(r"(\S{1,9} )?\S{0,9}$")
_NEXT_WORD = re.compile(r"\S{0,9}( \S{1,9}(?!\S))?")


class UsePicture(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        flow = session.part(Context)
        self._state, self._jobs, self._shown = session.state, session.jobs, flow.shown
        self._snippets: list[str] = []
        self.title, self.notes = Line(look="headline"), Paragraph(look="small")
        choices = {"senses": tr("Senses found"), "labels": tr("Labels")}
        self.colours = Segments(choices, tr("Colour by the senses that were found, or by the sentences’ own labels."))
        self.colours.chosen.connect(self._colour)
        activity = Activity(session.jobs, lambda: session.jobs[LANE])
        activity.parts.setStretchFactor(activity.bar, 1)
        self.view, self.hint = MapView(tr("Map of the word’s occurrences")), Paragraph(look="lead")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.view.setLayout(column(None, self.hint, None, margins=40))
        self.view.hover_changed.connect(self._show_hovered)
        offer_map(self.view, session)
        self.layers, self.training = LayerStrip(flow), TrainingStrip(session, while_training_only=True)
        self._heading = frame(column(row((self.title, 1), self.colours), self.notes, spacing=2))
        top = column(self._heading, activity, margins=(16, 10, 12, 0))
        styled(self, "canvas").setLayout(column(top, (self.view, 1), self.layers, self.training, spacing=0))
        self._shown.watch(self, self._show_heading, "use_map", "problem")
        self._shown.watch(self, self._show_scene, "answered", "use_map", "senses", "layer", "shows_labels", "chosen")

    def _colour(self, by: str) -> None:
        self._shown.shows_labels, self._shown.chosen = by == "labels", None

    def _show_heading(self) -> None:
        use_map, problem = self._shown.use_map, self._shown.problem
        self._heading.setVisible(use_map is not None)
        self.layers.setVisible(use_map is not None)
        invitation = tr(
            "Word2Vec gives 배 one point, be it a belly, a pear or a boat. An encoder reads the whole sentence, "
            "and gives each occurrence a point of its own.\n\nChoose a word, and press “Find the senses”."
        )
        self.hint.setText("" if use_map else str(problem or invitation))
        self._snippets = [_snippet(each) for each in use_map.uses.sentences] if use_map else []
        if use_map:
            uses = use_map.uses
            count = len(uses.sentences)
            self.title.setText(tr("“{word}” in {count:,} {count:sentence/sentences}", word=uses.word, count=count))
            self.notes.setText(" ".join(map(str, notes_on(uses, use_map.reading))))
            self.colours.setVisible(any(uses.labels))

    def _show_scene(self) -> None:
        shown, use_map = self._shown, self._shown.use_map
        if not (use_map and shown.answered):
            self.view.show_scene(Scene())
            return
        self.colours.show_value("labels" if shown.shows_labels else "senses")
        (members, names), points, reader = groups_of(shown), use_map.points[shown.layer], shown.answered.reader
        caption = Message(
            "{method} · {encoder}, layer {layer}",
            method="PCA" if use_map.is_linear else "t-SNE",
            encoder=title_of(reader) if isinstance(reader, str) else model_title(reader, self._state.models),
            layer=shown.layer,
        )
        groups = members if shown.chosen is None else np.where(members == shown.chosen, members, -1)
        scene = Scene(
            self._snippets,
            groups.astype(np.int32),
            points=framed(points, points),
            caption=caption,
            legend=names,
            has_long_labels=True,
            documents=np.arange(len(points)),
        )
        self.view.show_scene(scene)

    def _show_hovered(self) -> None:
        if self._shown.use_map and self.view.hovered is not None:
            QToolTip.showText(QCursor.pos(), tip("".join(self._shown.use_map.uses.sentences[self.view.hovered][1:])))
        else:
            QToolTip.hideText()


def _snippet(sentence: Sentence) -> str:
    """The word with its neighbours."""
    before, after = _LAST_WORD.search(sentence.before), _NEXT_WORD.match(sentence.after)
    assert before and after
    return before[0] + sentence.word + after[0]
