"""Why two words are close: the contexts that they share, and each word's sentences with the chosen one."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from explorer.core.messages import UserError, tr
from explorer.corpus.concordance import Meeting, Meetings
from explorer.gui.actions.completing import offer_completions
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.jobs import Job, call
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Label, Line, Paragraph, Segments, column, frame, no_mnemonic, row, tip
from explorer.gui.widgets.link_list import LinkList
from explorer.gui.widgets.sentence_list import MeetingList
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_field import WordField
from explorer.gui.widgets.word_list import few_warning
from explorer.space.closeness import Closeness, Link, explain_closeness
from explorer.space.query import UnknownWord
from explorer.space.rarity import is_few

_LARGEST = QSize(1080, 760)


def show_why_close(parent: QWidget, session: Session, first: str, second: str) -> None:
    """Either word may be empty, and is then asked for."""
    WhyCloseDialog(parent, session, first, second).open()


class WhyCloseDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, first: str, second: str) -> None:
        super().__init__(parent, tr("Why are these two close?"))
        self._session, self._kind = session, "shared"
        self.closeness: Closeness | None = None
        self.fields = WordField(tr("First word")), WordField(tr("Second word"))
        for field, word in zip(self.fields, (first, second), strict=True):
            field.setText(word)
            field.setPlaceholderText(field.accessibleName())
            field.setToolTip(tip(tr("Type any word of the model, and press Enter.")))
            field.setFixedWidth(190)
            field.submitted.connect(self._ask)
            offer_completions(field, session)
        self.cosine, self.facts = Line(look="headline"), Paragraph(look="muted")
        self.warning, self.method = Paragraph(look="error"), Paragraph(look="small")
        self.kinds = Segments(
            {"shared": tr("Shared"), "first": "", "second": "", "near": tr("Neighbours")},
            tr("The contexts typical of both words or of one alone, or the words whose vectors are near both."),
        )
        self.kinds.chosen.connect(self._choose_kind)
        self.links, self._ends = LinkList(tr("What they have in common")), (Line(look="strong"), Line(look="strong"))
        self.links.selectionModel().currentChanged.connect(self._find_examples)
        self._ends[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._unit = Label(look="small")
        self.examples = MeetingList(tr("In the text")), MeetingList(tr("In the text"))
        self._examples = [Titled(each, offer_table(each, session)) for each in self.examples]
        for each in self.examples:
            each.chosen.connect(self._open)

        left = frame(
            column(
                row(self.kinds, None, offer_table(self.links, session)),
                row((self._ends[0], 1), self._unit, (self._ends[1], 1), margins=(8, 4, 18, 0)),
                (self.links, 1),
            )
        )
        left.setMinimumWidth(380)
        self._right = frame(column(*((each, 1) for each in self._examples)))
        self._body = frame(row((left, 2), (self._right, 3), spacing=18))
        top = row(self.fields[0], Label("↔", "muted"), self.fields[1], 10, (self.cosine, 1), spacing=8)
        parts = column(top, self.facts, self.warning), (self._body, 1000), None, self.method
        self.lay_out(*parts, answers={tr("Close"): lambda: None}, can_cancel=False)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(_LARGEST))
        self.finished.connect(lambda: session.jobs.drop("why close", "why close examples"))
        self._body.hide()
        self.fields[bool(first)].setFocus()
        self._ask()

    def _ask(self) -> None:
        if model := self._session.state.model:
            self.facts.setText(tr("Reading the words around them") + "…")
            work = explain_closeness(self.fields[0].text(), self.fields[1].text(), model)
            self._session.jobs.start("why close", Job(work, self._show, failed=self._refuse, owner=self))

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            self._session.state.report(error)
        self.closeness = None
        self._body.hide()
        for label in (self.cosine, self.warning, self.method):
            label.setText("")
        like = error.suggestions if isinstance(error, UnknownWord) else ()
        self.facts.setText(f"{error} {tr('Did you mean: {words}', words=', '.join(like))}" if like else str(error))

    def _show(self, closeness: Closeness) -> None:
        self.closeness = closeness
        self.cosine.setText(f"{tr('Cosine')} {closeness.cosine:z.2f}")
        self.facts.setText(_facts(closeness))
        self.warning.setText(" ".join(_warnings(closeness)))
        for end, kind, side in zip(self._ends, ("first", "second"), closeness.sides, strict=True):
            end.setText(side.word)
            word = self.fontMetrics().elidedText(side.word, Qt.TextElideMode.ElideRight, 64)
            self.kinds.buttons[kind].setText(no_mnemonic(tr("Only {word}", word=word)))
        self.kinds.setVisible(closeness.contexts is not None)
        self._body.show()
        self._choose_kind(self._kind)

    def _choose_kind(self, kind: str) -> None:
        assert self.closeness
        self._kind, contexts, sides = kind, self.closeness.contexts, self.closeness.sides
        self.kinds.show_value(kind)
        header = [tr("Word"), *(side.word for side in sides)]
        if contexts is None or kind == "near":
            self._unit.setText(tr("Cosine"))
            self.links.show_links([*header, tr("The lower")], self.closeness.neighbours, (1, 1))
        else:
            links = {"shared": contexts.shared, "first": contexts.own[0], "second": contexts.own[1]}[kind]
            # As shares, so that a frequent word does not dwarf a rare one.
            most = max((link.figures[at] / sides[at].uses for link in links for at in (0, 1)), default=1)
            self._unit.setText(tr("Sentences"))
            self.links.show_links([*header, "G²"], links, [most * side.uses for side in sides])
        self._right.setVisible(contexts is not None and kind != "near")
        self.method.setText(_method(self.closeness, kind))
        self.links.select(0)
        self._find_examples()

    def _find_examples(self) -> None:
        link, contexts = self.links.current, self.closeness and self.closeness.contexts
        self._session.jobs.drop("why close examples")
        if link and contexts and self._kind != "near":
            job = Job(call(contexts.examples, link.row), partial(self._show_examples, link), owner=self)
            self._session.jobs.start("why close examples", job)
        else:
            for examples, titled in zip(self.examples, self._examples, strict=True):
                examples.show_sentences(None)
                titled.rename(tr("In the text"))

    def _show_examples(self, link: Link, found: list[Meetings]) -> None:
        for examples, titled, meetings in zip(self.examples, self._examples, found, strict=True):
            examples.show_sentences(meetings)
            count = tr("{count:,} {count:sentence/sentences}", count=len(meetings))
            titled.rename(f"{meetings.word} + {link.word} · {count}")

    def _open(self, meeting: Meeting) -> None:
        if self.closeness and (corpus := self.closeness.model.corpus):
            open_document(self, self._session, corpus, meeting.document, meeting[1:4])


def _facts(closeness: Closeness) -> str:
    facts = [
        tr("“{word}” is neighbour number {rank:,} of “{other}”", word=side.word, rank=side.rank, other=other.word)
        for other, side in (closeness.sides, closeness.sides[::-1])
    ]
    if contexts := closeness.contexts:
        first, second = (side.uses for side in closeness.sides)
        facts.append(
            tr(
                "They occur {first:,} and {second:,} times, near each other in {count:,} {count:sentence/sentences}",
                first=first,
                second=second,
                count=contexts.together,
            )
        )
    return " · ".join(facts)


def _warnings(closeness: Closeness) -> list[str]:
    warnings = [] if closeness.is_close else [tr("These two are not close in this model.")]
    warnings += [few_warning(side.word, side.uses) for side in closeness.sides if is_few(side.uses)]
    if closeness.contexts and not closeness.contexts.shared:
        warnings.append(tr("No context is typical of both."))
    return warnings


def _method(closeness: Closeness, kind: str) -> str:
    contexts, lines = closeness.contexts, []
    if closeness.model.view is None:
        lines.append(tr("These vectors came without text, so there are no contexts, sentences or counts to show."))
    for side in closeness.sides:
        if side.row is None:
            lines.append(tr("“{word}” is built from its subwords, and has no contexts of its own.", word=side.word))
    if contexts is None or kind == "near":
        lines.append(tr("These words are near both. They show what the two have in common, but not the cause."))
    else:
        if kind == "shared":
            lines.append(tr("Words come close when the same words surround them. The most typical of both come first."))
        else:
            lines.append(tr("These are typical of one word and not of the other, and so keep the two apart."))
        lines.append(
            tr("A context is a word within {reach} words, in the same sentence, after cleaning.", reach=contexts.reach)
        )
        lines.append(tr("A bar is the share of its word's occurrences."))
        if not contexts.is_window:
            lines.append(tr("This model has no window of its own, so they are only a guide to what it learned from."))
    if closeness.model.result.subwords:
        lines.append(tr("In this model, words that are spelt alike also come close."))
    return " ".join(lines)
