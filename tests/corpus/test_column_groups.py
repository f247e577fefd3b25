import pytest

from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.column_groups import group_rows
from explorer.corpus.documents import Documents


def grouped(cells, most=None):
    documents = Documents("test", Texts.of("x" for _ in cells), {"Kind": Texts.of(map(str, cells))})
    groups = finish(group_rows(documents, "kind", most))
    return groups.names, groups.members.tolist(), groups.is_ordered


def test_text_goes_commonest_first_whatever_its_case_and_spacing():
    cells = ["bad", "Very good", "very  good ", "", "Very good", "bad", "odd"]
    assert grouped(cells) == (["Very good", "bad", "odd"], [1, 0, 0, -1, 0, 1, 2], False)
    assert grouped(cells, 2) == (["Very good", "All others"], [1, 0, 0, -1, 0, 1, 1], False)
    assert grouped(["", ""]) == ([], [-1, -1], False)


def test_numbers_go_in_order_and_other_values_after_them():
    assert grouped([10, 2, "other", 2, "2.0", 1]) == (["1", "2", "10", "other"], [2, 1, 3, 1, 1, 0], True)


def test_many_numbers_are_binned_evenly():
    names, members, _ = grouped([*range(1, 101), "N/A"], 4)
    assert names == ["1 – 25", "26 – 50", "51 – 75", "76 – 100"]
    assert members == [*(number // 25 for number in range(100)), -1]
    assert grouped([0] * 96 + [1, 2, 3, 4], 4)[0] == ["0", "1 – 4"]
    assert grouped([1, 2, 3, 4] + [5] * 96, 4)[0] == ["1 – 4", "5"]


@pytest.mark.parametrize(
    ("most", "names"),
    [
        (5, ["2023-11-02", "2023-11-30", "2023-12-01", "2024-01-05", "2024-04-01"]),
        (4, ["2023-11", "2023-12", "2024-01", "2024-04"]),
        (3, ["2023 Q4", "2024 Q1", "2024 Q2"]),
        (2, ["2023", "2024"]),
    ],
)
def test_dates_are_binned_by_the_shortest_period_that_fits(most, names):
    found, members, _ = grouped(["2024. 4. 1.", "2023-11-30", "2023-11-02 10:00", "2023-12-01", "2024-01-05"], most)
    assert (found, members[0], members[2]) == (names, most - 1, 0)
