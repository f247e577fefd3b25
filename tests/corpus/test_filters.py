import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.documents import Documents
from explorer.corpus.filters import RowFilter, included_rows, summarise_column
from explorer.corpus.view import make_view


def documents_with(cells):
    return Documents("test", Texts.of(["text"] * len(cells)), {"Column": Texts.of(cells)})


def kept(cells, *values, **bounds):
    row_filter = RowFilter("column", values or None, **bounds)
    return np.flatnonzero(finish(included_rows(documents_with(cells), (row_filter,)))).tolist()


def test_chosen_values():
    cells = ["정치", "IT", "", "it", "World", "정치 "]
    assert kept(cells, "정치", "") == [0, 2, 5]
    assert kept(cells, "IT") == [1]
    assert kept(cells, "world") == [4]


@pytest.mark.parametrize(
    "cells",
    [
        ["-2", "9.5", "10", "1200", "30000"],
        ["−2", "9.5", "10.0", "1,200", "3e4"],
        ["-2", "9,5", "10", "1.200", "30.000,00"],
        ["-₩2", "9.5점", "10%", "1,200원", "$30,000"],
    ],
)
def test_numbers_as_people_write_them(cells):
    assert kept(cells, low="9.5", high="1,200") == [1, 2, 3]
    assert kept(cells, high="0") == [0]
    summary = finish(summarise_column(documents_with(cells), "Column"))
    assert (summary.kind, summary.low, summary.high) == ("number", "-2", "30000")


@pytest.mark.parametrize(
    "cells",
    [
        ["2023-12-31", "2024-02-01", "2024-02-29 23:59:59", "2024-03-01T00:00:00Z"],
        ["20231231", "20240201", "20240229", "20240301"],
        ["2023. 12. 31.", "2024.02.01. 오후 3:20", "2024/2/29", "2024년 3월 1일 (금)"],
        ["31/12/2023", "01/02/2024", "29.02.2024", "1/3/2024"],
        ["12/31/2023", "2/1/2024 1:05 PM", "2/29/2024", "3/1/2024"],
    ],
)
def test_dates_as_people_write_them(cells):
    assert kept(cells, low="2024-02-01", high="2024.2.29") == [1, 2]
    assert kept(cells, low="2024-02", high="2024-02") == [1, 2]
    assert kept(cells, high="2023") == [0]
    summary = finish(summarise_column(documents_with(cells), "Column"))
    assert (summary.kind, summary.low, summary.high) == ("date", "2023-12-31", "2024-03-01")


def test_decimals_that_look_like_months_are_numbers():
    summary = finish(summarise_column(documents_with(["1200.5", "1300.1", "2100.3"]), "Column"))
    assert (summary.kind, summary.low) == ("number", "1200.5")


def test_a_summary_counts_the_values_and_the_cells_that_a_range_leaves_out():
    cells = ["5", "1", "5", "", "N/A", "3", "5"]
    summary = finish(summarise_column(documents_with(cells), "Column"))
    assert (summary.values[0], summary.distinct, summary.unreadable) == (("5", 3), 5, 2)
    assert kept(cells, low=summary.low, high=summary.high) == [0, 1, 2, 5, 6]
    assert finish(summarise_column(documents_with(["a", "1"]), "Column")).kind == "text"


@pytest.mark.parametrize(
    ("cells", "row_filter", "cause"),
    [
        (["a"], RowFilter("other", ("a",)), "no column “other”.*Column"),
        (["a", "b"], RowFilter("Column", ("c",)), "No row has “c”.*a, b"),
        (["a", "b"], RowFilter("Column", low="1"), "neither numbers nor dates"),
        (["", ""], RowFilter("Column", low="1"), "neither numbers nor dates"),
        (["01/02/2024", "03/04/2024"], RowFilter("Column", low="2024"), "either the day or the month"),
        (["1", "2"], RowFilter("Column", low="one"), "not a number"),
        (["2024-01-01"], RowFilter("Column", high="2024-13"), "not a date"),
    ],
)
def test_refusals(cells, row_filter, cause):
    with pytest.raises(UserError, match=cause):
        finish(included_rows(documents_with(cells), (row_filter,)))


def test_a_filtered_view_counts_only_its_rows_and_keeps_their_numbers(corpus_from):
    corpus = corpus_from(["a b", "c c c", "b\nd", "e"], label=["x", "y", "x", "x"], stars=["5", "5", "4", "1"])
    view = finish(make_view(corpus, Cleaning(filters=(RowFilter("label", ("x",)), RowFilter("stars", low="3")))))
    assert view.vocabulary.words == ["b", "a", "d"]
    assert (view.document_bounds.tolist(), view.line_bounds.tolist()) == ([0, 2, 2, 4, 4], [0, 2, 2, 3, 4, 4])
    assert (view.included.tolist(), view.document_count) == ([True, False, True, False], 2)
    with pytest.raises(UserError, match="filters leave no rows"):
        finish(make_view(corpus, Cleaning(filters=(RowFilter("stars", low="6"),), phrases=True))).require_words()
