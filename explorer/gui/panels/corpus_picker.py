"""Which corpus to train on, and its size."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.messages import tr
from explorer.gui.actions import opening
from explorer.gui.dialogs.asking import ask
from explorer.gui.naming import bookmarks_lost, corpus_titles, document_count, row_account
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Paragraph, column, menu_tool, row, tip
from explorer.gui.widgets.quantities import rough


class CorpusPicker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._state = session, session.state
        self.choice, self.facts = Choice(tr("Corpus")), Paragraph(look="small")
        self.choice.setPlaceholderText(tr("No corpus yet"))
        self.choice.chosen.connect(session.corpora.select)
        heading = row(Label(tr("Corpus"), "section"), None, menu_tool("plus", tr("Add or remove"), self._fill_menu))
        self.setLayout(column(heading, self.choice, self.facts, margins=(14, 0, 14, 0), spacing=4))
        self._state.watch(self, self._show, "corpora", "corpus", "view")

    def _show(self) -> None:
        state = self._state
        self.choice.offer(corpus_titles(state.corpora))
        self.choice.show_value(state.corpus)
        self.choice.setEnabled(bool(state.corpora))
        if not state.corpus:
            self.facts.setText(tr("Add text with + to train a model."))
            return
        lines = [document_count(state.corpus.documents)]
        self.facts.setToolTip(tip(row_account(state.view)) if state.view else "")
        if view := state.view:
            if view.cleaning.filters:
                lines.append(tr("The filters keep {count:,}", count=view.document_count))
            sizes = {"words": rough(len(view.ids)), "distinct": rough(len(view.vocabulary))}
            lines.append(tr("Words {words} · distinct {distinct}", **sizes))
        else:
            lines.append(tr("Counting words"))
        self.facts.setText("\n".join(lines))

    def _fill_menu(self, menu: QMenu) -> None:
        session = self._session
        menu.addAction(tr("Open files…"), partial(opening.choose_files, self, session))
        menu.addAction(tr("Open a folder…"), partial(opening.choose_folder, self, session))
        menu.addAction(tr("Paste text…"), partial(opening.type_text, self, session))
        menu.addSeparator()
        opening.add_samples(menu, session)
        if corpus := self._state.corpus:
            question = tr("Remove {name} from the project?", name=corpus_titles(self._state.corpora)[corpus])
            detail = tr("Its models are removed with it. Your source files are not touched.")
            models = [model for model in self._state.models if model.corpus is corpus]
            detail = f"{detail} {bookmarks_lost(self._state.bookmarks, models)}".strip()
            answers = {tr("Remove"): partial(session.corpora.remove, corpus)}
            menu.addSeparator()
            menu.addAction(tr("Remove this corpus…"), partial(ask, self, question, detail, answers))
