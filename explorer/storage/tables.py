"""Tables that spreadsheets open, in which people's text stays text."""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np

from explorer.core.files import replacing
from explorer.core.messages import Message, UserError, mark
from explorer.core.work import Progress, Work

Row = Sequence[object]  # strings, numbers, and None for an empty cell

TABLE_FORMATS = {
    ".xlsx": mark("Excel workbook"),
    ".csv": mark("Comma-separated table"),
    ".tsv": mark("Tab-separated table"),
}
SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767
_CELLS_AT_ONCE = 4000


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in TABLE_FORMATS:
        raise UserError("A table is saved as .xlsx, .csv or .tsv. Give {name} one of those endings.", name=path.name)


def save_table(path: Path, header: Sequence[str], rows: Iterable[Row]) -> Work[None]:
    """In the format that the suffix names. Rows that have a length give progress as a fraction."""
    check_table_name(path)
    suffix = path.suffix.lower()
    stage = Message("Saving {name}", name=path.name)
    batches = _batches(rows, stage)
    with replacing(path) as file:
        if suffix == ".xlsx":
            yield from _write_workbook(file, header, batches, stage)
            return
        # Excel reads a CSV as UTF-8 only after a byte-order mark. A TSV is for programs, which stumble on one.
        mark_bytes, separator, line_end = (codecs.BOM_UTF8, ",", "\r\n") if suffix == ".csv" else (b"", "\t", "\n")
        file.write(mark_bytes + _delimited([header], separator, line_end).encode(errors="replace"))
        for progress, batch in batches:
            yield progress
            file.write(_delimited(batch, separator, line_end).encode(errors="replace"))


def clipboard_text(header: Sequence[str], rows: Iterable[Row]) -> str:
    return _delimited([header, *rows], "\t", "\n")


def as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and len(cell) > 1 and cell[0] in "=+-@\t\r" else cell


def _is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, float | np.floating) and math.isnan(cell))


def _delimited(rows: Iterable[Row], separator: str, line_end: str) -> str:
    lines = []
    for row in rows:
        line = io.StringIO()
        # csv quotes a cell for the characters of its own line end, so it must be told of both.
        csv.writer(line, delimiter=separator).writerow("" if _is_empty(cell) else as_text(cell) for cell in row)
        lines.append(line.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)


def _batches(rows: Iterable[Row], stage: Message) -> Iterator[tuple[Progress, list[Row]]]:
    total = len(rows) if isinstance(rows, Sized) else None
    batch: list[Row] = []
    size = 0
    for done, row in enumerate(rows):
        batch.append(row)
        size += len(row) + sum(len(cell) for cell in row if isinstance(cell, str)) // 200
        if size >= _CELLS_AT_ONCE:
            yield Progress(stage, done / total if total else None), batch
            batch, size = [], 0
    yield Progress(stage, 1.0), batch


def _write_workbook(
    file: BinaryIO, header: Sequence[str], batches: Iterator[tuple[Progress, list[Row]]], stage: Message
) -> Work[None]:
    """Rows past a sheet's last go on to another sheet, under the same header."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed, scratch = io.BytesIO(), TemporaryDirectory(ignore_cleanup_errors=True)
    workbook = Workbook(
        packed, {"constant_memory": True, "tmpdir": scratch.name, "use_zip64": True, "nan_inf_to_errors": True}
    )
    bold = workbook.add_format({"bold": True})

    def new_sheet() -> Any:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        _write_row(sheet, 0, header, bold)
        return sheet

    def pack() -> None:
        with scratch:
            workbook.close()

    try:
        sheet, number = new_sheet(), 1
        for progress, batch in batches:
            yield progress
            for row in batch:
                if number == SHEET_ROWS:
                    sheet, number = new_sheet(), 1
                _write_row(sheet, number, row)
                number += 1
    finally:
        # Closing is the only way to release the scratch files, and it is long, so cancelling does not wait for it.
        packer = ThreadPoolExecutor(1)
        packing = packer.submit(pack)
        packer.shutdown(wait=False)
    while not wait([packing], timeout=0.05).done:
        yield Progress(stage)
    try:
        packing.result()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError inside, such as a full disk
    file.write(packed.getbuffer())


def _write_row(sheet: Any, number: int, row: Row, style: Any = None) -> None:
    if len(row) > SHEET_COLUMNS:
        raise UserError("Excel holds at most {limit:,} columns. Save this table as CSV.", limit=SHEET_COLUMNS)
    for column, cell in enumerate(row):
        if _is_empty(cell):
            continue
        if isinstance(cell, int | float | np.number) and not isinstance(cell, bool):
            sheet.write_number(number, column, float(str(cell)), style)  # by way of str, a float32's 0.1 stays 0.1
            continue
        text = str(cell).encode(errors="replace").decode()
        if len(text.encode("utf-16-le")) > 2 * CELL_CHARACTERS:
            raise UserError(
                "Excel holds at most {limit:,} characters in a cell, and the text that starts “{start}” is longer. "
                "Save this table as CSV.",
                limit=CELL_CHARACTERS,
                start=text[:30],
            )
        sheet.write_string(number, column, text, style)
