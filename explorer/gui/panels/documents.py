"""The corpus's documents: all of them, a selection, or those most like a text or another document."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from explorer.core.messages import tr
from explorer.corpus.documents import Documents
from explorer.encoders.texts import NotDownloaded
from explorer.gui.actions.documents import add_document_actions, compare, has_documents
from explorer.gui.actions.encoders import with_encoder
from explorer.gui.actions.words import offer_table, open_document
from explorer.gui.dialogs.filtering import FilterDialog, describe_filter
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Line, Paragraph, Segments, button, column, frame, row, styled, tip, tool
from explorer.gui.widgets.document_list import DocumentList, number_of
from explorer.gui.widgets.reader import Reader, document_title
from explorer.gui.widgets.text_box import TextBox
from explorer.gui.widgets.titled import Titled
from explorer.models.encoder import encoder_name
from explorer.space.comparing import keywords
from explorer.space.documents import METRICS, NO_TEXT
from explorer.space.model import NO_VECTORS

_KEYWORDS = 8
_COMPARED_UNASKED = 8


class DocumentsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._search, self._state = session, session.documents, session.state
        self.text = TextBox(tr("Paste or type a text to find documents like it"), lines=2)
        self.text.submitted.connect(self._find)
        self.find_button = button(tr("Find"), self._find, "primary")
        metrics = {name: tr(label) for name, label in METRICS.items()}
        self.measure = Segments(metrics, tr("Cosine compares directions. Euclidean distance also counts length."))
        self.measure.chosen.connect(lambda metric: setattr(self._state, "metric", metric))
        self.filter, self._filter_text = tool("filter", tr("Filter rows"), self._edit_filter), Line(look="small")
        self.unfilter = tool("close", tr("Remove"), partial(self._search.filter, None))
        self._filter = frame(row((self._filter_text, 1), self.unfilter, margins=(8, 0, 2, 0)), "floating")
        self.message = Paragraph()
        self.download = button(tr("Download the encoder…"), self._download)
        self.download.setToolTip(tip(tr("Fetch it from Hugging Face, once, and then search.")))
        self.list = DocumentList(tr("Documents"))
        self.list.setSelectionMode(DocumentList.SelectionMode.ExtendedSelection)
        self.list.chosen.connect(lambda chosen: self._read(number_of(chosen)))
        self.compare = button(tr("Compare"), self._compare, "link")
        self.compare.setToolTip(tip(tr("A heat map of the first few, or of those picked with Ctrl+click")))
        self.back = tool("close", tr("Show all documents"), partial(self._search.find_similar, None))
        self._titled = Titled(self.list, self.compare, self.back, offer_table(self.list, session, more=self._add_tools))
        self.reader, self._reading = Reader(), 0
        self.similar = button(tr("Find similar"), lambda: self._search.find_similar(self._reading), "link")
        self._reader = frame(column(self.reader, margins=(8, 6, 2, 0)))
        self.reader.heading.addWidget(self.similar)
        self.reader.heading.addWidget(tool("fit", tr("Open in a larger window"), self._enlarge))
        self.reader.heading.addWidget(tool("close", tr("Close"), self._reader.hide))
        parts = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        parts.addWidget(self._titled)
        parts.addWidget(self._reader)
        parts.setSizes([600, 400])
        self._reader.hide()
        self._form = frame(column(self.text, row(self.measure, self.filter, None, self.find_button), self._filter))
        top = column(self._form, self.message, self.download, margins=(8, 2, 8, 0), spacing=8)
        self.setLayout(column(top, (parts, 1), margins=(8, 10, 6, 4), spacing=4))
        self._shown: tuple[object, ...] = ()
        self._state.watch(self, self._show_query, "document_query")
        self._state.watch(
            self, self._show, "document_reply", "document_query", "model", "corpus", "metric", "selection", "among"
        )

    def _find(self) -> None:
        self._search.find_similar(self.text.toPlainText().strip() or None)

    def _download(self) -> None:
        search = self._search
        if self._state.model and (name := encoder_name(self._state.model.result.settings)):
            with_encoder(self, self._session, name, lambda _: search.refresh())

    def _edit_filter(self) -> None:
        earlier = self._state.among[0] if self._state.among else None
        FilterDialog(self, self._session, self.list.documents, earlier, self._search.filter).open()

    def _add_tools(self, menu: QMenu) -> None:
        add_document_actions(menu, self, self._session)

    def _compare(self) -> None:
        query = [self._state.document_query] if isinstance(self._state.document_query, int) else []
        picked = sorted(index.row() for index in self.list.selectedIndexes())
        places = picked if len(picked) + len(query) > 1 else range(min(len(self.list.rows), _COMPARED_UNASKED))
        compare(self, self._session, query + [number_of(self.list.rows[place]) for place in places])

    def _read(self, document: int) -> None:
        self._reading, model = document, self._state.model
        self._reader.show()
        self.reader.show_document(self.list.documents, document)
        if model and model.view:
            self.reader.show_keywords([each.word for each in keywords(model.view, document, _KEYWORDS)])

    def _enlarge(self) -> None:
        if corpus := self._state.explored:
            open_document(self, self._session, corpus, self._reading)

    def _show_query(self) -> None:
        query = self._state.document_query
        text = query if isinstance(query, str) else ""
        if text:
            self._reader.hide()  # Its document would pass for the one that is asked about.
        if text != self.text.toPlainText().strip():
            self.text.setPlainText(text)

    def _show(self) -> None:
        state, reply, corpus = self._state, self._state.document_reply, self._state.explored
        can_search = bool(state.model and state.model.view and state.model.has_vectors)
        self.measure.show_value(state.metric)
        self._form.setEnabled(can_search)
        self.similar.setEnabled(can_search)
        self.compare.setEnabled(has_documents(self._session))
        self.filter.setVisible(bool(corpus and corpus.documents.columns))
        self._filter.setVisible(state.among is not None)
        self._filter_text.setText(describe_filter(state.among[0]) if state.among else "")
        styled(self.message, "error" if reply and reply.problem else "muted").setText(self._explanation())
        self.download.setVisible(bool(reply and isinstance(reply.problem, NotDownloaded)))
        self.back.setVisible(state.document_query is not None or state.selection is not None)
        self._titled.setVisible(corpus is not None)
        if self._shown[:1] != (corpus,):
            self._reader.hide()
        wanted = (
            corpus,
            reply,
            state.selection and state.selection.documents,
            state.among,
            state.model and state.model.view,
        )
        if corpus and list(map(id, wanted)) != list(map(id, self._shown)):
            self._shown = wanted
            self._list(corpus.documents)

    def _list(self, documents: Documents) -> None:
        state, reply, query = self._state, self._state.document_reply, self._state.document_query
        if reply and not reply.problem and reply.space.view.corpus.documents is documents:
            like = document_title(documents, query) if isinstance(query, int) else ""
            self._titled.title.setText(tr("Most like {name}", name=like) if like else tr("Most like this text"))
            self.list.show_documents(documents, reply.found, tr(METRICS[state.metric]))
            if isinstance(query, int) and state.shows_documents:
                self._read(query)
            return
        numbers = state.selection.documents if state.selection else np.arange(len(documents))
        if state.model and state.model.view:
            numbers = numbers[state.model.view.included[numbers]]
        if state.among and len(state.among[1]) == len(documents):
            numbers = numbers[state.among[1][numbers]]
        count = tr("{count:,} {count:document/documents}", count=len(numbers))
        self._titled.title.setText(f"{state.selection.name} · {count}" if state.selection else count)
        rows: Sequence[int] = numbers.tolist() if len(numbers) < len(documents) else range(len(documents))
        self.list.show_documents(documents, rows)

    def _explanation(self) -> str:
        state = self._state
        if state.document_reply and state.document_reply.problem:
            return str(state.document_reply.problem)
        if state.model is None:
            return tr("Documents are compared once training ends.") if state.run else tr("Train a model first.")
        if not state.model.has_vectors:
            return tr(NO_VECTORS)
        if state.model.view is None:
            return tr(NO_TEXT)
        if state.selection and state.selection.words:
            return tr("What sets them apart: {words}", words=" · ".join(state.selection.words))
        if state.document_reply and state.model.result.topics is not None:
            return tr("These share their mix of topics. For documents that say the same, train TF-IDF.")
        return tr("Documents are compared once training ends.") if state.is_live and state.document_query else ""
