"""Chooses rows by the values, or a range, of one column."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from explorer.core.messages import as_user_error, tr
from explorer.corpus.column_values import number
from explorer.corpus.documents import Documents
from explorer.corpus.filters import ColumnSummary, RowFilter, included_rows, summarise_column
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Paragraph, button, frame, row, styled

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class FilterDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        documents: Documents,
        earlier: RowFilter | None,
        then: Callable[[RowFilter], object],
    ) -> None:
        super().__init__(parent, tr("Filter rows"))
        self._jobs, self._documents, self._earlier = session.jobs, documents, earlier
        self._summary: ColumnSummary | None = None
        self.column = Choice(tr("Column"), {name: name for name in documents.columns})
        self.column.show_value(earlier.column if earlier else documents.label_column or next(iter(documents.columns)))
        self.column.chosen.connect(self._summarise)
        self.low, self.high = QLineEdit(), QLineEdit()
        self.low.setAccessibleName(tr("From"))
        self.high.setAccessibleName(tr("To"))
        for field in (self.low, self.high):
            field.textEdited.connect(self._count)
        self._range = frame(row(Label(tr("Range")), self.low, Label("–"), self.high))
        self.values = QListWidget()
        self.values.setAccessibleName(tr("Values"))
        self.values.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.values.itemChanged.connect(self._count)
        self._note, self.outcome = Paragraph(look="small"), Paragraph()
        tick_all = button(tr("Tick all"), lambda: self._tick(_CHECKED), "link")
        tick_none = button(tr("Untick all"), lambda: self._tick(_UNCHECKED), "link")
        self.lay_out(
            row(Label(tr("Column")), (self.column, 1)),
            self._range,
            (self.values, 1),
            row((self._note, 100), None, tick_all, tick_none, spacing=12),
            self.outcome,
            answers={tr("Apply"): lambda: then(self._filter)},
        )
        (self.ok,) = self.answers.values()
        self.resize(440, 500)
        self.finished.connect(lambda: self._jobs.drop("filter"))
        self._summarise()

    def _summarise(self) -> None:
        self._summary = None
        self.ok.setEnabled(False)
        work = summarise_column(self._documents, str(self.column.value))
        self._jobs.start("filter", Job(work, self._show, quiet=True))

    def _show(self, summary: ColumnSummary) -> None:
        if summary.kind != "text":
            in_order = sorted(summary.values, key=lambda pair: (number(pair[0]) or 0, pair[0]))
            summary = replace(summary, values=tuple(in_order))
        earlier = self._earlier if self._earlier and self._earlier.column == summary.column else RowFilter("")
        self._range.setVisible(summary.kind != "text")
        for field, bound, typed in ((self.low, summary.low, earlier.low), (self.high, summary.high, earlier.high)):
            field.setPlaceholderText(bound)
            field.setText(typed)
        self.values.clear()
        for value, count in summary.values:
            item = QListWidgetItem(f"{' '.join(value[:60].split()) or tr('(empty)')}  ({count:,})")
            item.setCheckState(_CHECKED if earlier.values is None or value in earlier.values else _UNCHECKED)
            self.values.addItem(item)
        listed = len(summary.values)
        note = tr("The {listed:,} commonest of {distinct:,} values", listed=listed, distinct=summary.distinct)
        self._note.setText(note if listed < summary.distinct else "")
        self._summary = summary
        self._count()

    def _tick(self, state: Qt.CheckState) -> None:
        self.values.blockSignals(True)
        for at in range(self.values.count()):
            self.values.item(at).setCheckState(state)
        self.values.blockSignals(False)
        self._count()

    def _count(self) -> None:
        if not (summary := self._summary):
            return
        ticks = [self.values.item(at).checkState() == _CHECKED for at in range(self.values.count())]
        values = (
            None if all(ticks) else tuple(value for (value, _), tick in zip(summary.values, ticks, strict=True) if tick)
        )
        self._filter = RowFilter(summary.column, values, self.low.text().strip(), self.high.text().strip())
        self.ok.setEnabled(False)
        work = included_rows(self._documents, (self._filter,))
        job = Job(work, lambda kept: self._show_count(int(kept.sum())), failed=self._refuse, quiet=True)
        self._jobs.start("filter", job)

    def _show_count(self, kept: int) -> None:
        text = tr("Keeps {kept:,} of {count:,} documents", kept=kept, count=len(self._documents))
        styled(self.outcome, "strong").setText(text)
        self.ok.setEnabled(kept > 0)

    def _refuse(self, error: Exception) -> None:
        styled(self.outcome, "error").setText(str(as_user_error(error)))


def describe_filter(each: RowFilter) -> str:
    parts = [f"{each.low} – {each.high}".strip()] if each.low or each.high else []
    return f"{each.column}: " + ", ".join(
        [*parts, *(value[:30] or tr("(empty)") for value in (each.values or ())[:20])]
    )
