"""Rows of cells to named columns: find the header, and leave out what stands above it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from statistics import median

from explorer.core.messages import UserError
from explorer.corpus.reading.columns import is_usual_name, is_value
from explorer.corpus.reading.options import NO_HEADER, ReadOptions
from explorer.corpus.reading.table import Batch, Row, Table, batched, characters, unused_name

_CANDIDATE_ROWS = 20
_MOST_NOTES = 5
_EVIDENCE_ROWS = 100


def guess_header_row(rows: Sequence[Row]) -> int:
    """The row near the top that is most unlike the columns under it, counted from 1, or NO_HEADER."""
    stripped = ((number, [cell.strip() for cell in row]) for number, row in enumerate(rows, 1))
    filled = list(islice(((number, row) for number, row in stripped if any(row)), _EVIDENCE_ROWS))
    best, best_merit, full_rows_above = NO_HEADER, (0.0, 0.0), 0
    for index, (number, row) in enumerate(filled[:_CANDIDATE_ROWS]):
        below = [other for _, other in filled[index + 1 :] if other != row]
        columns = [[cell for cell in column if cell] for column in zip_longest(*below, fillvalue="")]
        votes = sum(_vote(cell, column) for cell, column in zip_longest(row, columns, fillvalue=()) if cell)
        # A title fills one cell of many, or stands apart from the rows under it.
        used_columns = sum(len(column) > len(below) / 2 for column in columns)
        fullness = min(1.0, sum(map(bool, row)) / max(used_columns, 1))
        following = [other for other, _ in filled[index + 1 : index + 3]]
        if used_columns == 1 and len(following) == 2 and number + 1 < following[0] == following[1] - 1:
            fullness /= 2
        merit = (votes * fullness, fullness)
        # Full rows may be notes about the export, but only a familiar name shows that they are not data.
        if votes > 0 and merit > best_merit and (not full_rows_above or any(map(is_usual_name, row))):
            best, best_merit = number, merit
        full_rows_above += fullness == 1
        if full_rows_above > _MOST_NOTES:
            break
    return best


def _vote(cell: str, column: Sequence[str]) -> float:
    """Above zero if the cell looks like the column's name, below if it looks like one of its values."""
    if cell in column or is_value(cell):
        return -1
    if is_usual_name(cell):
        return 2
    if not column:
        return 0
    if sum(map(is_value, column)) >= 0.8 * len(column):
        return 1
    if len(cell.split(maxsplit=3)) > 3:
        return -0.5
    repeats = len(column) / len(set(column))
    if repeats >= 1.5:
        return 0.75 if repeats >= 3 else 0.25
    return 0.5 if cell[-1] not in ".!?~" and 3 * len(cell) <= median(map(len, column)) else 0


def table_of(name: str, rows: Iterator[Row], options: ReadOptions, first_rows: Sequence[Row]) -> Table:
    header_row = guess_header_row(first_rows) if options.header_row is None else options.header_row
    above = list(islice(rows, max(header_row, 0)))
    if len(above) != header_row:
        raise UserError("{name} has no row {row}. Choose another header row.", name=name, row=header_row)
    header = above.pop() if above else []
    skipped = Counter(above_header=len(above))

    def batches() -> Iterator[Batch]:
        for batch in batched(rows, characters):
            body = [row for row in batch if row != header] if sum(map(bool, header)) > 1 else batch
            skipped["repeated_header"] += len(batch) - len(body)
            yield by_column(header, body)

    rest = batches()
    return Table(next(rest, {}), rest, replace(options, header_row=header_row), skipped=skipped)


def by_column(header: Row, rows: Sequence[Row]) -> Batch:
    """A column with no name gets its number, or is left out if it is empty too."""
    batch: Batch = {}
    for number, (title, *cells) in enumerate(zip_longest(header, *rows, fillvalue=""), 1):
        name, cells = " ".join(title.split()), list(map(str.strip, cells))
        if name or any(cells):
            batch[unused_name(name or f"column {number}", batch)] = cells
    return batch or {"column 1": [""] * len(rows)}
