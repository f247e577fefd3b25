"""The nearest words to the query, and the sentences where it occurs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget

from explorer.core.messages import tr
from explorer.corpus.concordance import Occurrences, Sentence
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.dialogs.why_close import show_why_close
from explorer.gui.naming import occurrence_count
from explorer.gui.panels.prompt import Prompt
from explorer.gui.session import Session
from explorer.gui.state import Reply
from explorer.gui.widgets.basics import Line, Paragraph, button, column, frame, row, tip, tool
from explorer.gui.widgets.sentence_list import SentenceList
from explorer.gui.widgets.titled import Titled
from explorer.gui.widgets.word_list import NearestList, Scored, WordList
from explorer.space.neighbours import Answer
from explorer.space.rarity import is_few
from explorer.space.reasons import strongest_contexts, subword_shares

_CONTEXTS = 100


class NeighboursPanel(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self._text = ""
        self.prompt = Prompt(session, tr("Type a word, or click one on the map, to see the words nearest to it."))
        self.heading, self.facts = Line(look="headline"), Paragraph(look="small")
        self.words, self.reasons = NearestList(tr("Nearest words")), WordList(tr("Made of"))
        self.companions = WordList(tr("Appears with"))
        self.companions.chosen.connect(self._choose_companion)
        self.sentences = SentenceList(tr("In the text"))
        self.words.chosen.connect(lambda found: session.asking.ask(found.word))
        self.reasons.chosen.connect(self._choose_reason)
        self.sentences.chosen.connect(self._open)
        self.words.why_wanted.connect(self._ask_why)
        self.why = button(tr("Why close?"), self._ask_why, "link")
        self.why.setToolTip(tip(tr("See the contexts that it shares with a neighbour, or with any other word.")))
        self._words = Titled(self.words, offer_table(self.words, session, lambda found: found.word, self._offer_why))
        self._words.explain(tr("Words used in the same places, which could stand in for it. The figure is the cosine."))
        self._reasons = Titled(self.reasons, offer_table(self.reasons, session))
        self._companions = Titled(self.companions, offer_table(self.companions, session, lambda found: found.word))
        self._companions.explain(
            tr(
                "Words found near it more often than chance. "
                "The surest come first (G², the bar). The figure counts the sentences; click to read them."
            )
        )
        self.all_sentences = tool(
            "close", tr("Show all its sentences"), lambda: session.companions.show_sentences(None)
        )
        self._sentences = Titled(self.sentences, self.all_sentences, offer_table(self.sentences, session))
        lists = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        lists.addWidget(
            frame(
                row(
                    *((part, 1) for part in (self._words, self._reasons, self._companions)),
                    margins=(0, 0, 0, 4),
                    spacing=2,
                )
            )
        )
        lists.addWidget(self._sentences)
        lists.setSizes([560, 440])
        top = column(row((self.heading, 1), self.why), self.facts, margins=(8, 0, 8, 0), spacing=1)
        self._answer = frame(column(top, (lists, 1), spacing=2))
        self.addWidget(self.prompt)
        self.addWidget(self._answer)
        self.setContentsMargins(8, 10, 6, 4)
        self._state.watch(self, self._show, "reply")
        self._state.watch(self, self._show_companions, "company")
        self._state.watch(self, self._show_sentences, "reply", "company")

    def _show(self) -> None:
        reply = self._state.reply
        self.setCurrentWidget(self._answer if reply and reply.answer else self.prompt)
        if not reply or not reply.answer:
            return
        same, self._text = reply.text == self._text, reply.text
        self.heading.setText(str(reply.answer.query))
        self.facts.setText(_facts(reply, reply.answer))
        self.words.show_neighbours(reply.answer, same, counts=reply.model.vocabulary.counts)
        query = reply.answer.query
        self.words.offers_why = bool(self.words.rows) and not query.is_formula and len(query.rows) <= 1
        self.why.setVisible(self.words.offers_why)
        self._show_reasons(reply, reply.answer, same)

    def _offer_why(self, menu: QMenu) -> None:
        if self.words.offers_why:
            menu.addAction(tr("Why are these two close?"), lambda: self._ask_why())

    def _ask_why(self, neighbour: Scored | None = None) -> None:
        other = neighbour or self.words.current or self.words.rows[0]
        show_why_close(self, self._session, self.heading.text(), other.word)

    def _show_companions(self) -> None:
        company = self._state.company
        strongest = max(each.score for each in company.words) if company.words else 0
        scored = [
            Scored(word, f"{sentences:,}", score / (strongest or 1), (sentences, score))
            for _, word, sentences, score in company.words
        ]
        self.companions.show_words((tr("Word"), tr("Sentences"), "G²"), scored, scored == self.companions.rows)

    def _show_sentences(self) -> None:
        reply, shared = self._state.reply, self._state.company.shared
        self.sentences.show_sentences(shared or (reply.occurrences if reply else None))
        self._sentences.setVisible(bool(self.sentences.rows))
        self._sentences.rename(tr("Together with “{word}”", word=shared.word) if shared else tr("In the text"))
        self.all_sentences.setVisible(shared is not None)
        if shared is None:
            self.companions.clearSelection()

    def _choose_companion(self, chosen: Scored) -> None:
        self._session.companions.show_sentences(self._state.company.words[self.companions.rows.index(chosen)])

    def _show_reasons(self, reply: Reply, answer: Answer, same: bool) -> None:
        term, rows = answer.query.terms[0], answer.query.rows
        scored: list[Scored] = []
        if not answer.query.is_formula and (shares := subword_shares(term, reply.model)):
            largest = max(share for _, share in shares)
            scored = [Scored(gram, f"{share:.0%}", share / largest, (share,)) for gram, share in shares]
            self._reasons.rename(tr("Built from"), tr("The pieces of the word that the model knows, and their shares."))
            self.reasons.show_words((tr("N-gram"), tr("Share")), scored, same)
        elif len(rows) == 1 and (contexts := strongest_contexts(rows[0], reply.model, _CONTEXTS)):
            scored = [Scored(word, f"{ppmi:.1f}", ppmi / contexts[0].weight, (ppmi,)) for _, word, ppmi in contexts]
            self._reasons.rename(tr("Its dimensions"), tr("Each dimension is a context word. These weigh the most."))
            self.reasons.show_words((tr("Word"), "PPMI"), scored, same)
        self._reasons.setVisible(bool(scored))
        self._companions.setVisible(not scored and reply.occurrences is not None)

    def _choose_reason(self, chosen: Scored) -> None:
        reply = self._state.reply
        if reply and reply.answer and reply.answer.query.rows:
            self._session.asking.ask(chosen.word)

    def _open(self, sentence: Sentence) -> None:
        if isinstance(found := self.sentences.rows, Occurrences):
            open_document(self, self._session, found.view.corpus, sentence.document, sentence[1:4])


def _facts(reply: Reply, answer: Answer) -> str:
    facts = [] if answer.query.is_as_typed else [tr("Searched for “{text}”", text=reply.text[:80])]
    if left_out := [word for term in answer.query.terms for word in term.left_out]:
        facts.append(tr("Left out as unknown: {words}", words=", ".join(left_out[:10])))
    if any(term.from_subwords for term in answer.query.terms):
        facts.append(tr("Not in the vocabulary: built from its subwords"))
    if found := reply.occurrences:
        facts.append(occurrence_count(found))
        if is_few(len(found)):
            facts.append(tr("Too few to trust its neighbours"))
    return " · ".join(facts)
