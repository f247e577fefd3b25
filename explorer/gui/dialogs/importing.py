"""Shows how files will be read before they are, and lets each guess be corrected."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from explorer.core.messages import Message, UserError, tr
from explorer.core.work import Progress, Work
from explorer.core.worker import Worker
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.reading import NO_HEADER, ONE_COLUMN, Preview, ReadOptions, preview
from explorer.corpus.view import tokens_of
from explorer.gui.dialogs.asking import Dialog
from explorer.gui.jobs import Job
from explorer.gui.session import Session
from explorer.gui.widgets.basics import Choice, Label, Line, Paragraph, column, frame, row, scrolling, styled
from explorer.gui.widgets.preview_table import PreviewTable
from explorer.gui.widgets.settings_form import SettingsForm

_ENCODINGS = {"utf_8": "UTF-8", "cp949": "CP949 (EUC-KR)", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_HEADER_ROWS = 20
_ANALYSED_CHARACTERS = 300
_SHAPING = ("sheet", "encoding", "separator", "header_row", "document_per")  # These change which columns there are.


def _preview(worker: Worker, paths: Sequence[Path], options: ReadOptions) -> Work[Preview]:
    return (yield from worker.result(worker.submit(preview, paths, options), Progress(Message("Reading the files"))))


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
        super().__init__(parent, tr("Open text"))
        self._session, self._paths = session, paths
        self._worker = Worker()  # Parsing a workbook holds the GIL.
        self.options = ReadOptions()  # only what the person has chosen; the rest is guessed afresh
        self.preview: Preview | None = None
        self.name, self.message = Line(paths[0].name, "headline"), Paragraph()
        self.columns = QListWidget()
        self.columns.setAccessibleName(tr("Text columns"))
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.itemChanged.connect(self._choose_columns)
        self.choices: dict[str, Choice] = {}
        self._fields = {"text_columns": frame(column(Label(tr("Text columns")), self.columns, spacing=3))}
        for option, label in {
            "label_column": tr("Label column"),
            "document_per": tr("One document for"),
            "sheet": tr("Sheet"),
            "header_row": tr("Header"),
            "separator": tr("Separator"),
            "encoding": tr("Encoding"),
        }.items():
            choice = self.choices[option] = Choice(label)
            choice.chosen.connect(lambda value, option=option: self._change(**{option: value}))
            choice.setFixedWidth(140)
            self._fields[option] = frame(row((Line(label), 1), choice))
        self.duplicates = QCheckBox(tr("Remove duplicate texts"))
        self.duplicates.toggled.connect(lambda drop: self._change(drop_duplicates=drop))
        self.analysis = SettingsForm(AnalysisSettings(), fold=False)
        self.analysis.edited.connect(self._request_tokens)
        self.table = PreviewTable(tr("The first rows"))
        self.table.column_clicked.connect(lambda name: self._change(text_columns=(name,)))
        side = scrolling(frame(column(*self._fields.values(), self.analysis, self.duplicates, None, spacing=8)))
        side.setFixedWidth(260)
        self.lay_out(
            self.name, self.message, (row(side, (self.table, 1), spacing=16), 1), answers={tr("Open"): self._read}
        )
        (self.ok,) = self.answers.values()
        self.fill_window()
        self.finished.connect(self._end)
        for field in self._fields.values():
            field.hide()
        self._request()

    def _change(self, **changes: Any) -> None:
        if any(option in changes for option in _SHAPING):
            changes |= {"text_columns": (), "label_column": None}
        self.options = replace(self.options, **changes)
        self._request()

    def _choose_columns(self) -> None:
        items = (self.columns.item(number) for number in range(self.columns.count()))
        chosen = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        if chosen:
            self._change(text_columns=chosen)
        else:
            self._say(tr("Tick the column that holds the text."), can_open=False)

    def _say(self, text: str, can_open: bool, look: str = "muted") -> None:
        styled(self.message, look).setText(text[:600])
        self.ok.setEnabled(can_open)

    def _request(self) -> None:
        self._say(tr("Reading the first rows…"), can_open=False)
        work = _preview(self._worker, self._paths, self.options)
        self._session.jobs.drop("preview tokens")
        self._session.jobs.start("preview", Job(work, self._show, failed=self._fail, quiet=True))

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            self._session.state.report(error)
        self._say(str(error), can_open=False, look="error")
        self.preview = None
        self.table.show_preview(None)
        self._offer("encoding", _ENCODINGS, self.options.encoding or "")

    def _show(self, shown: Preview) -> None:
        self.preview, options = shown, shown.options
        self.name.setText(shown.name)
        files = tr("{count:,} {count:file/files}", count=shown.files)
        self._say(f"{files} · {tr('Check the first rows. The highlighted text is what the model learns from.')}", True)
        self.table.show_preview(shown)
        self._show_columns(shown)
        others = {name: name for name in shown.columns if name not in options.text_columns}
        self._offer("label_column", {"": tr("None"), **others}, (options.label_column or "") if others else None)
        units = {"line": tr("Each line"), "file": tr("Each file")}
        self._offer("document_per", units, None if shown.is_table else options.document_per)
        self._offer("sheet", {name: name for name in shown.sheets}, options.sheet if len(shown.sheets) > 1 else None)
        rows = {number: tr("Row {number}", number=number) for number in range(1, _HEADER_ROWS + 1)}
        self._offer("header_row", {NO_HEADER: tr("None"), **rows}, options.header_row)
        separators = {",": tr("Comma"), "\t": tr("Tab"), ";": tr("Semicolon"), "|": "|", ONE_COLUMN: tr("None")}
        self._offer("separator", separators, options.separator)
        self._offer("encoding", _ENCODINGS, None if shown.sheets else options.encoding or "")
        self._request_tokens()
        if self.options == ReadOptions():
            self.ok.setFocus()

    def _show_columns(self, shown: Preview) -> None:
        self._fields["text_columns"].setVisible(shown.is_table and len(shown.columns) > 1)
        place = self.columns.verticalScrollBar().value()
        self.columns.clear()
        for name in shown.columns:
            item = QListWidgetItem(name)
            item.setCheckState(Qt.CheckState.Checked if name in shown.options.text_columns else Qt.CheckState.Unchecked)
            self.columns.addItem(item)
        self.columns.setFixedHeight(min(len(shown.columns), 7) * self.columns.sizeHintForRow(0) + 9)
        self.columns.verticalScrollBar().setValue(place)
        if not self.options.text_columns and (guessed := set(shown.options.text_columns) & set(shown.columns)):
            self.columns.scrollToItem(self.columns.item(min(map(shown.columns.index, guessed))))

    def _offer(self, option: str, choices: Mapping[Any, str], value: object) -> None:
        """An option with no value does not apply to these files."""
        self._fields[option].setVisible(value is not None)
        self.choices[option].offer({**choices, value: choices.get(value) or str(value) or tr("Automatic")})
        self.choices[option].show_value(value)

    def _request_tokens(self) -> None:
        if self.preview and self.preview.rows:
            self.table.show_words([[tr("Finding the words…")]] + [[]] * (len(self.preview.rows) - 1))
            work = tokens_of([text[:_ANALYSED_CHARACTERS] for text in self.preview.texts], self.analysis.settings)
            self._session.jobs.start("preview tokens", Job(work, self.table.show_words, quiet=True))

    def _read(self) -> None:
        self._session.corpora.read(self._paths, self.options, self.analysis.settings)

    def _end(self) -> None:
        self._session.jobs.drop("preview", "preview tokens")
        self._worker.end()
