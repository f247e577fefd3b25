"""The corpus's documents, or those most like a text or another document."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.core.messages import tr
from explorer.corpus.documents import Documents
from explorer.gui.actions.words import offer_table
from explorer.gui.appearance import theme
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Paragraph, Segments, button, column, frame, row, styled, tool
from explorer.gui.widgets.reader import Reader, document_title
from explorer.gui.widgets.rows import BOLD, NORMAL, RIGHT, Rows, write
from explorer.gui.widgets.text_box import TextBox
from explorer.gui.widgets.titled import Titled
from explorer.space.documents import METRICS, Similar

_OPENING = 200  # characters


def _number(row: int | Similar) -> int:
    return row if isinstance(row, int) else row.document


class _DocumentList(Rows):
    row_height = 46
    documents: Documents

    def paint_row(self, painter: QPainter, box: QRect, row: int | Similar) -> None:
        number, colours = _number(row), theme()
        text = " ".join(self.documents.texts[number][:_OPENING].split())
        title, label = self.documents.title(number), self.documents.label(number)
        upper = QRect(box.left(), box.top() + 4, box.width(), 19)
        used = 0 if isinstance(row, int) else write(painter, upper, f"{row.score:.2f}", colours.muted, 12, align=RIGHT)
        write(painter, upper.adjusted(0, 0, -used - 6, 0), title or text, colours.text, 13, BOLD if title else NORMAL)
        below = text if title else document_title(self.documents, number)
        write(painter, upper.translated(0, 18), f"{label} · {below}" if label else below, colours.muted, 12)


class DocumentsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._search, self._state = session.documents, session.state
        self.text = TextBox(tr("Paste or type a text to find documents like it"), lines=2)
        self.text.submitted.connect(self._find)
        self.find_button = button(tr("Find"), self._find, "primary")
        metrics = {name: tr(label) for name, label in METRICS.items()}
        self.measure = Segments(metrics, tr("Cosine compares directions. Euclidean distance also counts length."))
        self.measure.chosen.connect(lambda metric: setattr(self._state, "metric", metric))
        self.message = Paragraph()
        self.list = _DocumentList(tr("Documents"))
        self.list.chosen.connect(lambda chosen: self._read(_number(chosen)))
        self.back = tool("close", tr("Show all documents"), lambda: self._search.find_similar(None))
        self._titled = Titled(self.list, self.back, offer_table(self.list, session))
        self.reader, self._reading = Reader(), 0
        self.similar = button(tr("Find similar"), lambda: self._search.find_similar(self._reading), "link")
        self._reader = frame(column(self.reader, margins=(8, 6, 2, 0)))
        self.reader.heading.addWidget(self.similar)
        self.reader.heading.addWidget(tool("close", tr("Close"), self._reader.hide))
        parts = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        parts.addWidget(self._titled)
        parts.addWidget(self._reader)
        parts.setSizes([500, 500])
        self._reader.hide()
        self._form = frame(column(self.text, row(self.measure, None, self.find_button)))
        top = column(self._form, self.message, margins=(8, 2, 8, 0), spacing=8)
        self.setLayout(column(top, (parts, 1), margins=(8, 10, 6, 4), spacing=4))
        self._shown: tuple[object, ...] = ()
        self._state.watch(self, self._show_query, "document_query")
        self._state.watch(self, self._show, "document_reply", "document_query", "model", "corpus", "metric")

    def _find(self) -> None:
        self._search.find_similar(self.text.toPlainText().strip() or None)

    def _read(self, document: int) -> None:
        self._reading = document
        self._reader.show()
        self.reader.show_document(self.list.documents, document)

    def _show_query(self) -> None:
        query = self._state.document_query
        text = query if isinstance(query, str) else ""
        if text != self.text.toPlainText().strip():
            self.text.setPlainText(text)

    def _show(self) -> None:
        state, reply, query = self._state, self._state.document_reply, self._state.document_query
        corpus = state.model.corpus if state.model else state.corpus
        can_search = bool(state.model and state.model.view)
        self.measure.show_value(state.metric)
        self._form.setEnabled(can_search)
        self.similar.setEnabled(can_search)
        styled(self.message, "error" if reply and reply.problem else "muted").setText(self._explanation())
        self.back.setVisible(query is not None)
        self._titled.setVisible(corpus is not None)
        if self._shown[:1] != (corpus,):
            self._reader.hide()
        if (corpus, reply) == self._shown or corpus is None:
            return
        self._shown = corpus, reply
        documents = self.list.documents = corpus.documents
        header = [tr("Document"), *documents.columns, tr("Text")]

        def cells(number: int) -> list[object]:
            return [number + 1, *(values[number] for values in documents.columns.values()), documents.texts[number]]

        if reply and reply.found and reply.corpus is corpus:
            like = document_title(documents, query) if isinstance(query, int) else ""
            self._titled.rename(tr("Most like {name}", name=like) if like else tr("Most like this text"))
            header.insert(0, tr(METRICS[state.metric]))
            self.list.show_table(header, reply.found, lambda found: [found.score, *cells(found.document)])
        else:
            self._titled.rename(tr("All {count:,} {count:document/documents}", count=len(documents)))
            self.list.show_table(header, range(len(documents)), cells)

    def _explanation(self) -> str:
        state = self._state
        if state.document_reply and state.document_reply.problem:
            return str(state.document_reply.problem)
        if state.model is None:
            return tr("Train a model first.")
        if state.model.view is None:
            return tr("These vectors came without their text, so there are no documents to search.")
        return tr("Documents are compared once training ends.") if state.is_live and state.document_query else ""
