import csv
import io
import math

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.storage import tables
from explorer.storage.tables import clipboard_text, save_table

HEADER = ("낱말", "count", "score")
ROWS = [("한국", 3, np.float32(0.1)), ("=1+1", np.int64(-2), -0.5), ('a,"b"\tc\nd', None, math.nan)]


def sheets(path):
    workbook = CalamineWorkbook.from_path(path)
    return [workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names]


def test_a_csv_starts_with_the_mark_that_excel_needs_and_holds_no_formula(tmp_path):
    finish(save_table(tmp_path / "t.CSV", HEADER, ROWS))
    expected = '\ufeff낱말,count,score\r\n한국,3,0.1\r\n\'=1+1,-2,-0.5\r\n"a,""b""\tc\nd",,\r\n'
    assert (tmp_path / "t.CSV").read_bytes().decode() == expected


def test_a_tsv_and_the_clipboard_hold_the_same_plain_text(tmp_path):
    finish(save_table(tmp_path / "t.tsv", HEADER, iter(ROWS)))
    expected = '낱말\tcount\tscore\n한국\t3\t0.1\n\'=1+1\t-2\t-0.5\n"a,""b""\tc\nd"\t\t\n'
    assert (tmp_path / "t.tsv").read_bytes().decode() == clipboard_text(HEADER, ROWS) == expected


@given(st.lists(st.tuples(st.text("ab\t\r\n\"=+-@' 가"), st.integers()), max_size=5))
def test_pasted_cells_stay_in_their_places_and_none_is_a_formula(rows):
    pasted = list(csv.reader(io.StringIO(clipboard_text(("a", "b"), rows), newline=""), delimiter="\t"))[1:]
    for (text, number), (text_cell, number_cell) in zip(rows, pasted, strict=True):
        assert text_cell in (text, f"'{text}") and number_cell == str(number)
        assert len(text_cell) < 2 or text_cell[0] not in "=+-@"


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", "{=A1}", "007", "https://example.org", "<r>a&b</r>", "<b>", " a\x07 ", "_x0041_", "한국\n😀"]
    finish(save_table(tmp_path / "t.xlsx", HEADER, [(text, np.int64(2), np.float32(0.1)) for text in texts]))
    assert sheets(tmp_path / "t.xlsx") == [[list(HEADER), *([text, 2, 0.1] for text in texts)]]
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert {cell.data_type for cell in sheet["A"]} == {"s"} and not sheet["A5"].hyperlink


def test_rows_past_the_end_of_a_sheet_go_on_to_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "SHEET_ROWS", 3)
    finish(save_table(tmp_path / "t.xlsx", ["n"], [[n] for n in range(4)]))
    assert sheets(tmp_path / "t.xlsx") == [[["n"], [0], [1]], [["n"], [2], [3]]]


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [
        ("t.xlsx", ["😀" * 16_384], "32,767 characters"),
        ("t.xlsx", [0] * 16_385, "16,384 columns"),
        ("t.xls", [0], ".xlsx, .csv or .tsv"),
    ],
)
def test_what_excel_cannot_hold_is_refused_and_the_earlier_file_stays(tmp_path, name, row, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises(UserError, match=message):
        finish(save_table(tmp_path / name, ["a"], [row]))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("suffix", tables.TABLE_FORMATS)
def test_cancelling_leaves_no_file(tmp_path, suffix):
    work = save_table(tmp_path / f"t{suffix}", HEADER, ROWS * 2000)
    next(work)
    assert 0 < next(work).fraction < 1
    work.close()
    assert not list(tmp_path.iterdir())
