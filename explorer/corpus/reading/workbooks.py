"""Excel workbooks: the sheet with the most text, and its cells as people see them."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from explorer.core.messages import UserError
from explorer.corpus.reading import limits
from explorer.corpus.reading.decoding import clean
from explorer.corpus.reading.headers import table_of
from explorer.corpus.reading.options import ReadOptions
from explorer.corpus.reading.sources import Source
from explorer.corpus.reading.table import Row, Table, characters, name_key, peek

_MEASURED_ROWS = 200


def read_workbook(source: Source, options: ReadOptions) -> Table:
    if not source.size:
        return Table({}, iter([]), options)
    try:
        with CalamineWorkbook.from_filelike(_contents(source)) as workbook:
            names = tuple(workbook.sheet_names)
            candidates = _candidates(source, workbook, options.sheet)
            sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
            sheet = max(sheets, key=_amount_of_text)
    except PasswordError:
        raise UserError("{name} is locked with a password. Save a copy without one.", name=source.name) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        if str(error).startswith("Cell limit"):
            raise UserError(
                "{name} has a sheet that spans too many cells. Copy the table to a new workbook and open that.",
                name=source.name,
            ) from None
        raise UserError(
            "{name} is damaged or is not really a workbook. Open it in Excel and save it again as .xlsx.",
            name=source.name,
        ) from None
    first_rows, rows = peek(_rows(sheet, source), characters)
    return replace(table_of(source.name, rows, replace(options, sheet=sheet.name), first_rows), sheets=names)


def _contents(source: Source) -> io.BytesIO:
    limits.check_size(source.name, source.size, limits.PARSED_WHOLE_BYTES)
    contents = io.BytesIO()
    for block in source.blocks():
        contents.write(block)
        limits.check_size(source.name, contents.tell(), limits.PARSED_WHOLE_BYTES)
    if zipfile.is_zipfile(contents):
        with zipfile.ZipFile(contents) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_size(source.name, unpacked, limits.PARSED_WHOLE_BYTES)
    contents.seek(0)
    return contents


def _candidates(source: Source, workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    names = workbook.sheet_names
    if not wanted:
        return [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible] or names
    if matches := [name for name in names if name_key(clean(name)) == name_key(clean(wanted))]:
        return matches
    raise UserError(
        "{name} has no sheet called {sheet}. Its sheets are: {sheets}.",
        name=source.name,
        sheet=wanted,
        sheets=", ".join(names),
    )


def _amount_of_text(sheet: CalamineSheet) -> float:
    rows = sheet.to_python(nrows=_MEASURED_ROWS)
    words = sum(len(cell.split()) for row in rows for cell in row if isinstance(cell, str))
    return words * sheet.height / max(len(rows), 1)


def _rows(sheet: CalamineSheet, source: Source) -> Iterator[Row]:
    height = sheet.end[0] + 1 if sheet.end else 0
    for number, row in enumerate(sheet.iter_rows(), 1):  # from the sheet's first row, even if that is empty
        source.position = source.size * number // height
        yield list(map(_shown, row))


def _shown(cell: object) -> str:
    if isinstance(cell, str):
        return clean(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15g}"  # Excel shows 15 digits
    if isinstance(cell, datetime):
        return str(cell.date()) if cell.time() == time() else cell.isoformat(" ", "seconds")
    return str(cell)
