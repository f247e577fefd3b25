"""Two spaces side by side, and the words that differ most between them."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame

from explorer.contrasting.changes import Changes
from explorer.contrasting.pairing import Pairing, Sighting
from explorer.core.messages import tr
from explorer.gui.actions.words import offer_table
from explorer.gui.contrast.pair_flow import LANE, Pairs
from explorer.gui.contrast.pair_form import PairForm, pick_title
from explorer.gui.contrast.pair_side import SidePanel
from explorer.gui.contrast.parts import Hint, activity_of, search_field
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, column, frame, row, styled
from explorer.gui.widgets.explained import explained_button
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import Scored, WordList


class PairTab(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._state, self._flow = session.state, session.part(Pairs)
        self._own = self._flow.own
        self._listed: Pairing | None = None
        self.form, self.hint = PairForm(session), Hint()
        self.search = search_field(session, tr("Any word"), tr("See any word on both sides."), "term")
        self.search.submitted.connect(self._flow.look_at)
        self.changed, self.note = WordList(tr("Most changed")), Paragraph(look="small")
        self.changed.selectionModel().currentChanged.connect(self._follow_list)
        changed = Titled(self.changed, offer_table(self.changed, session, lambda scored: scored.word))
        changed.explain(tr("How far each side’s nearest words fall on the other, allowing for chance."))
        self.keep = explained_button(
            tr("Keep both models"), tr("Add the two models that were trained here to the project."), self._keep, "link"
        )
        words = frame(column(self.search, (changed, 1), column(self.note, self.keep, margins=(8, 0, 0, 0))))
        words.setFixedWidth(210)
        self.sides = left, right = SidePanel(session, 0), SidePanel(session, 1)
        left.map.camera_moved.connect(right.map.look_from)
        right.map.camera_moved.connect(left.map.look_from)
        self._results = frame(row(words, (left, 1), (right, 1), spacing=12))
        parts = self.form, activity_of(session, LANE), (self._results, 1), (self.hint, 1)
        styled(self, "canvas").setLayout(column(*parts, margins=(12, 10, 12, 6), spacing=10))
        self._own.watch(self, self._show_hint, "mode", "picks", "column", "is_running", "pairing")
        self._own.watch(self, self._show_sides, "pairing", "sightings")
        self._own.watch(self, self._show_word, "word", "pairing")
        self._own.watch(self, self._show_titles, "pairing")
        self._state.watch(self, self._show_titles, "models", "corpora")

    def _show_hint(self) -> None:
        own = self._own
        self._results.setVisible(own.pairing is not None)
        self.hint.setVisible(own.pairing is None)
        if own.is_running:
            self.hint.say("")
        elif self._flow.can_start:
            self.hint.say(tr("Press Compare to see both spaces on linked maps, and the words that differ most."))
        elif own.mode == "models":
            self.hint.say(tr("Train a second model with word vectors, or compare two groups of this corpus."))
        elif own.mode == "corpora":
            self.hint.say(tr("Open a second corpus in this project to compare it with the first."))
        elif own.column is None:
            self.hint.say(tr("Groups come from a column beside the text. Open a table, or a folder with subfolders."))
        else:
            self.hint.say(tr("Choose a column with at least two values."))

    def _show_titles(self) -> None:
        for side, pick in zip(self.sides, self._own.compared, strict=False):
            side.title.setText(pick_title(pick, self._state))
        self.keep.setVisible(self._flow.can_keep)

    def _show_sides(self) -> None:
        if not (pairing := self._own.pairing):
            return
        if pairing is not self._listed:
            self._list(pairing)
        left, right = self._own.sightings or (Sighting(), Sighting())
        self.sides[0].show_side(pairing, left, right)
        self.sides[1].show_side(pairing, right, left)

    def _list(self, pairing: Pairing) -> None:
        self._listed, found = pairing, pairing.changes.words
        scored = [Scored(word, f"{score:.2f}", score / found[0].score, (score, *uses)) for word, score, uses in found]
        self.changed.show_words((tr("Word"), tr("Change"), tr("Uses on the left"), tr("Uses on the right")), scored)
        self.note.setText(_note(pairing.changes))

    def _show_word(self) -> None:
        word = self._own.word
        self.search.setText(word)
        self.changed.select(next((at for at, scored in enumerate(self.changed.rows) if scored.word == word), -1))

    def _follow_list(self) -> None:
        if (scored := self.changed.current) and scored.word != self._own.word:
            self._flow.look_at(scored.word)

    def _keep(self) -> None:
        if pairing := self._own.pairing:
            named = zip(pairing.sides, self.sides, strict=True)
            self._flow.keep([replace(side.model, name=panel.title.text()[:80]) for side, panel in named])


def _note(changes: Changes) -> str:
    if not changes.is_in_text:
        return tr("Of {count:,} words common on both sides.", count=changes.ranked)
    return tr(
        "{changed:,} of {count:,} words common on both sides keep other company in the two texts, beyond chance.",
        changed=len(changes.words),
        count=changes.ranked,
    )
