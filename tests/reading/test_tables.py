import csv
import json
from datetime import date, datetime

import openpyxl
import pytest
import xlwt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.corpus.reading import NO_HEADER, ONE_COLUMN, ReadOptions, preview, text_file

TEXTS = [
    "배송이 빠르고, 포장도 꼼꼼했어요",
    '다들 "최고"라고 하던데 저는 별로였습니다',
    "가격에 비해 품질이 좋아요; 또 살게요",
    "일주일 만에 고장 나서 반품했습니다",
]
LABELS = ["긍정", "부정", "긍정", "부정"]
BODY = [[f"00{number}", text, label] for number, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))]
LAYOUTS = {
    "clean": [["id", "review", "label"], *BODY],
    "header case": [[" ID", "REVIEW ", "Label"], *BODY],
    "unfamiliar names": [["접수", "남기실 말씀", "평가"], *BODY],
    "no header": BODY,
    "title": [["2024년 고객 리뷰, 상반기"], [], ["id", "review", "label"], *BODY],
    "notes": [["Exported", "2024-01-31"], ["By", "Kim", "Sales"], ["id", "review", "label"], *BODY],
    "empty rows": [[], ["id", "review", "label"], ["", "", ""], *BODY[:2], [], [" "], *BODY[2:]],
    "margins": [["", *row, ""] for row in [["id", "review", "label"], *BODY]],
    "header repeated": [["id", "review", "label"], *BODY[:2], ["id", "review", "label"], *BODY[2:]],
    "unnamed index": [["", "review", "label"], *BODY],
}
FILES = {
    "a.csv": {},
    "semicolons.CSV": {"delimiter": ";", "encoding": "cp949"},
    "tabs.csv": {"delimiter": "\t", "encoding": "utf-16"},
    "bars.csv": {"delimiter": "|", "lineterminator": "\r\r\n"},
    "quoted.csv": {"quoting": csv.QUOTE_ALL, "encoding": "utf-8-sig"},
    "a.tsv": {"delimiter": "\t", "lineterminator": "\r"},
    "literal.tsv": {"delimiter": "\t", "quoting": csv.QUOTE_NONE, "quotechar": None},
    "a.xlsx": {},
}
reuses_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_rows_however_they_are_saved(write, read, layout, name):
    documents = read(write(name, LAYOUTS[layout], **FILES[name]))
    assert list(documents.texts) == TEXTS
    assert list(documents.columns[documents.label_column]) == LABELS
    assert [list(cells) for cells in documents.columns.values()] == [["000", "001", "002", "003"], LABELS]
    assert len(documents) + sum(documents.skipped.values()) == len(LAYOUTS[layout]) - (layout != "no header")


def test_a_text_file_with_tabs_and_a_header_is_a_table(write, read):
    path = write("ratings.txt", LAYOUTS["clean"], "utf-16", delimiter="\t")
    assert list(read(path).texts) == TEXTS
    assert read(path, document_per="line").texts[0] == "id\treview\tlabel"


@reuses_files
@given(st.lists(st.text('가a,;"\t\n ', max_size=8), min_size=1, max_size=6), st.sampled_from(",;|"), st.booleans())
def test_whatever_csv_writes_is_read_back(write, read, cells, separator, quote_all):
    texts = [f"x{cell}y" for cell in cells]
    rows = [["id", "text"], *enumerate(texts)]
    path = write("a.csv", rows, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    assert list(read(path, encoding="utf-8").texts) == texts


@pytest.mark.parametrize(
    "texts",
    [
        ['"It opens and never closes', "plain words", 'and this one closes"'],
        ['"Wow," she said', '"All of it in quotes"', 'a 5" screen'],
        [*["plain words"] * 1200, '"a late stray quote', "plain words", 'closed here"', '"never closed', "the end"],
    ],
)
def test_literal_quotes_in_tsv_never_merge_rows(write, read, texts):
    lines = ["id\ttext\tlabel", *(f"{number}\t{text}\t1" for number, text in enumerate(texts))]
    assert list(read(write("a.tsv", "\n".join(lines))).texts) == texts


@pytest.mark.parametrize("delimiter", ",\t")
def test_cells_hold_line_breaks_and_pass_the_limit_of_csv(write, read, delimiter):
    texts = ["first line\n\nthird line", "long " * 40_000 + '"end"', "one\u2028line"]
    rows = [["id", "text"], *enumerate(text.replace("\n", "\r\n") for text in texts)]
    assert list(read(write("a.csv", rows, delimiter=delimiter)).texts) == texts


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nWell, fine\nGood, cheap, fast\nNo commas", ["Well, fine", "Good, cheap, fast", "No commas"]),
        ("리뷰\n좋아요,추천합니다\n별로예요,비싸요", ["좋아요,추천합니다", "별로예요,비싸요"]),
        ("Yes, we liked it\nSadly, it broke soon", ["Yes, we liked it", "Sadly, it broke soon"]),
        ('text\n"Well, fine"\n"Two\nlines"', ["Well, fine", "Two\nlines"]),
        ("Survey, March\n\nQ1\nThe staff were kind\nIt was too slow", ["The staff were kind", "It was too slow"]),
        ("Great article\nGood review\nBad text", ["Great article", "Good review", "Bad text"]),
        ("id,text,label\n1,Good, cheap, fast,a\n2,It broke soon,b", ["Good, cheap, fast", "It broke soon"]),
        ('id, text\n1, "Good, and cheap" \n2, It broke soon', ["Good, and cheap", "It broke soon"]),
        ('id,text\n1,"Stray quote\n2,It broke\n3,"Good, yes"', ['"Stray quote', "It broke", "Good, yes"]),
        ("sep=;\nid;text\n1;Good, cheap\n2;Bad, dear", ["Good, cheap", "Bad, dear"]),
        ("id,text,note\n1,Good and cheap\n2,It broke soon,,,", ["Good and cheap", "It broke soon"]),
    ],
)
def test_csv_as_people_type_it(write, read, content, texts):
    assert list(read(write("a.csv", content)).texts) == texts


@pytest.mark.parametrize(
    "rival",
    [
        [f"https://news.example.com/main/read?mode=LSD&section=104&article={number:010}" for number in range(4)],
        ["아카데미 작품상까지 받으며 네 개 부문을 휩쓴 영화 한 편의 기록"] * 4,
        [f"한반도,긴장,북한,규탄,군사,정찰,위성,발사,궤도,실패,{number}일" for number in range(4)],
        [f"policy, climate change, energy, trade, tax, labour, area {number}" for number in range(4)],
    ],
)
def test_the_longest_column_is_not_always_the_text(write, read, rival):
    assert read(write("a.csv", [["가", "나"], *zip(rival, TEXTS, strict=True)])).text_columns == ("나",)


def test_columns_are_chosen_joined_and_kept(write, read):
    rows = [["Title", "Body", "Desk", "Desk"], ["One", "The first story", "a", "x"], ["Two", "", "b", "y"], [""] * 4]
    path = write("a.csv", rows)
    guessed = read(path)
    assert (guessed.text_columns, guessed.title(0), guessed.skipped) == (("Body",), "One", {"empty": 2})
    joined = read(path, text_columns=(" title", "BODY"), label_column="desk 2")
    assert list(joined.texts) == ["One\nThe first story", "Two"]
    assert (list(joined.columns), joined.label(1), joined.skipped) == (["Desk", "Desk 2"], "y", {"empty": 1})
    assert read(write("b.csv", LAYOUTS["clean"]), label_column="").label_column is None


def test_options_overrule_the_guesses(write, read):
    path = write("a.csv", "id,text\n1,one two\n2,three four")
    assert list(read(path, header_row=NO_HEADER, text_columns=("column 2",)).texts) == ["text", "one two", "three four"]
    assert list(read(path, header_row=2).texts) == ["three four"]
    assert list(read(path, separator=ONE_COLUMN, header_row=1).texts) == ["1,one two", "2,three four"]
    assert list(read(write("a.txt", "id^text\n1^one two"), separator="^").texts) == ["one two"]


def test_removing_duplicates_is_a_choice(write, read):
    path = write("a.csv", [["id", "text"], *enumerate(["same words", "", "other words", "same words ", ""])])
    assert len(read(path)) == 3
    documents = read(path, drop_duplicates=True)
    assert (list(documents.columns["id"]), documents.skipped) == (["0", "2"], {"empty": 2, "duplicate": 1})


def test_workbook_cells_read_as_people_see_them(write, read):
    cells = ["01100101.20230531", 20200131, 0.1 + 0.2, date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), True]
    documents = read(write("a.xlsx", [["text", *"abcdef"], [TEXTS[0], *cells]]))
    shown = ["01100101.20230531", "20200131", "0.3", "2024-03-01", "2024-03-01 09:30:00", "TRUE"]
    assert [column[0] for column in documents.columns.values()] == shown


def test_the_visible_sheet_with_most_text_is_read(write, read):
    path = write("a.xlsx", {"안내": [["설문 결과입니다"]], "빈 시트": [], "Data": LAYOUTS["title"], "old": BODY * 5})
    workbook = openpyxl.load_workbook(path)
    workbook["old"].sheet_state = "hidden"
    workbook.save(path)
    assert (read(path).name, list(read(path).texts)) == ("a.xlsx (Data)", TEXTS)
    assert len(read(path, sheet="OLD")) == 20
    shown = preview([path])
    assert (shown.sheets, shown.options.header_row) == (("안내", "빈 시트", "Data", "old"), 3)


def test_xls(tmp_path, read):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("시트")
    for row, cells in enumerate(LAYOUTS["clean"]):
        for column, cell in enumerate(cells):
            sheet.write(row + 2, column + 1, cell)
    workbook.save(tmp_path / "a.xls")
    assert list(read(tmp_path / "a.xls").texts) == TEXTS
    assert preview([tmp_path / "a.xls"]).options.header_row == 3


def test_the_preview_shows_the_guesses_and_the_first_rows(write):
    shown = preview([write("a.csv", LAYOUTS["title"] + BODY * 50, "cp949", delimiter=";")])
    assert shown.options == ReadOptions(("review",), "label", "cp949", separator=";", header_row=3)
    assert (shown.is_table, shown.columns, len(shown.rows)) == (True, ("id", "review", "label"), 50)
    assert (shown.rows[1], shown.texts[1]) == (tuple(BODY[1]), TEXTS[1])


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json"])
def test_the_preview_reads_only_the_start(write, refusal, monkeypatch, name):
    monkeypatch.setattr(text_file, "_SAMPLE_BLOCKS", 1)
    rows = [{"text": text} for text in TEXTS * 15_000]
    content = json.dumps(rows, ensure_ascii=False) if name == "a.json" else "\n".join(TEXTS * 15_000)
    path = write(name, content.encode() + b"\xff")
    assert preview([path]).texts[:4] == tuple(TEXTS)
    assert "not utf_8 text throughout" in refusal(path)
