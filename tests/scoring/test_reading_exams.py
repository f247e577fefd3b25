import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.scoring import rows
from explorer.scoring.reading import read_exam
from explorer.scoring.shipped import SHIPPED, shipped

PAIRS = [["tiger", "cat", 7.35], ["책", "종이", 7.0], ["king", "cabbage", 0.23]]
SENTENCES = [
    ["A man, tall, sings.", 'He said "no.', 2.5],
    ["비가 온다", "비가 내린다", 5.0],
    ["It is 3.", "So what?", 0.0],
]
ANALOGIES = [["Paris", "France", "서울", "한국"], ["Rome", "Italy", "Oslo", "Norway"], ["go", "went", "see", "saw"]]


def contents(exam):
    questions = [exam.question(number) for number in range(len(exam.questions))]
    if exam.kind == "analogy":
        return questions
    return [[*question, rating] for question, rating in zip(questions, exam.ratings.tolist(), strict=True)]


def written(head, line, records, end="\n"):
    return head + "".join(line.format(*record, n=number) + end for number, record in enumerate(records))


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("", "{}\t{}\t{}"),
        ("", "{} {}   {}"),
        ("", '"{}", "{}", "{}",,'),
        ("# The set, of 2002\n# Word 1\tWord 2\tHuman (mean)\n", "{}\t{}\t{}"),
        ("My own test\n\nWord 1,Word 2,Human (mean),1,2\n", "{},{},{},9,{n}"),
        ("sep=;\n단어1;단어2;점수\n;;\n", "{};{};{}"),
        (",word1,word2,similarity\n", "{n},{},{},{}"),
        ("", "{n}|{}|{}|{}"),
        ("word1\tword2\tPOS\tSimLex999\tconc(w1)\tSimAssoc333\n", "{}\t{}\tN\t{}\t2.7\t1"),
        ("", "{}\t{}\tV\t{}\tSYNONYMS"),
        ("", "{}\t{}\t{}\t7\t8\t5"),
        ("score,word2,word1\n", "{2},{1},{0}"),
        ("SCORE,FIRST,SECOND\n", "{2},{0},{1}"),
    ],
)
def test_word_pairs_are_read_from_the_common_layouts(exam_of, head, line):
    exam = exam_of(written(head, line, PAIRS))
    assert (exam.kind, contents(exam)) == ("word-pairs", PAIRS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
def test_windows_files_with_decimal_commas_are_read(exam_of, encoding):
    text = written("", "{};{};{}", PAIRS, "\r\n").replace(".", ",") + "합계;;14,58"
    assert contents(exam_of(text, "pairs.csv", encoding)) == PAIRS


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("genre\tfilename\tyear\tid\tscore\tsentence1\tsentence2\n", "news\tMSR\t2012test\t00{n}7\t{2}\t{0}\t{1}"),
        ("", "news\tMSR\t2012test\t00{n}7\t{2}\t{0}\t{1}"),
        ("pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment\n", "{n}3\t{}\t{}\t{}\tNEUTRAL"),
        ("", "{}\t{}\t{}"),
    ],
)
def test_sentence_pairs_are_read_from_the_common_layouts(exam_of, head, line):
    exam = exam_of(written(head, line, SENTENCES), "pairs.tsv")
    assert (exam.kind, contents(exam)) == ("sentence-pairs", SENTENCES)


def test_pairs_are_read_from_json(exam_of):
    records = [{"guid": f"v{c}", "sentence1": a, "sentence2": b, "labels": {"label": c}} for a, b, c in SENTENCES]
    assert contents(exam_of(json.dumps(records), "sts.json")) == SENTENCES


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("", "{} {} {} {}"),
        ("A title\n\n", "{}\t{}\t{}\t{}"),
        ("target,word3,word1,word2\n", "{3},{2},{0},{1}"),
        ("a,b,c,d\n", "{},{},{},{}"),
        ("word1 word2 word3 target\n", "{}  {}\t{} {}"),
        (",type,word1,word2,word3,target\n", "{n},capitals,{},{},{},{}"),
    ],
)
def test_analogies_are_read_from_the_common_layouts(exam_of, head, line):
    assert contents(exam_of(written(head, line, ANALOGIES))) == ANALOGIES


@pytest.mark.parametrize(
    "text",
    [
        ": places\na b e f\n# a comment\nb a\tf e\n\n: verb forms\ng h i j",
        "# places\na b e f\nb a f e\n#verb forms\ng h i j",
        "places,,,\na,b,e,f\nb,a,f,e\nverb forms,,,\ng,h,i,j",
        "places,a,b,e,f\nplaces,b,a,f,e\nverb forms,g,h,i,j",
        "a,b,e,f,places\nb,a,f,e,places\ng,h,i,j,verb forms",
    ],
)
def test_sections_are_found(exam_of, text):
    exam = exam_of(text)
    assert (exam.sections, exam.section_of.tolist()) == (["places", "verb forms"], [0, 0, 1])
    assert ["".join(question) for question in contents(exam)] == ["abef", "bafe", "ghij"]


@pytest.mark.parametrize("records", [PAIRS, ANALOGIES, SENTENCES])
def test_a_workbook_is_read(tmp_path, records):
    book = Workbook()
    for row in [["A title"], [], *records]:
        book.active.append([None, *row])
    book.save(tmp_path / "test.xlsx")
    assert contents(finish(read_exam(tmp_path / "test.xlsx"))) == records


WORDS = st.text("abc가나,;' ", min_size=1, max_size=6).map(lambda text: "w" + "_".join(text.split()))


@given(st.lists(st.tuples(WORDS, WORDS, st.integers(-99, 999)), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_any_pairs_that_csv_writes_are_read_back(tmp_path_factory, records, separator):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "any.csv"
    records = [[first, second, rating / 10] for first, second, rating in records]
    csv.writer(text, delimiter=separator).writerows(records)
    path.write_bytes(text.getvalue().encode())
    assert contents(finish(read_exam(path))) == records


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("a,b,n/a\nc,d,2\ne,f,3", "Row 1 "),
        ("cat dog\ncow pig", "not laid out as a test"),
        ("a,b,1\nc,d,high\ne,f,3", "Row 2 of test.txt is not a pair with a number: “c d high”"),
        ("a,b,\nc,d,2\ne,f,3", "Row 1 "),
        ("a,b,1\nc,d,nan\ne,f,3", "Row 2 "),
        (": s\ne f g h\ni j k\nl m n o", "Row 3 of test.txt is not four words"),
        ("e f g h\ni j k l m\nl m n o", "Row 2 "),
        ("word1,word2,x,y\na,b,1,5\nc,d,7,2", "several columns of numbers: x, y"),
        ("word1,word2,word3,word4", "no questions"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(exam_of, text, message):
    with pytest.raises(UserError) as refusal:
        exam_of(text)
    assert message in str(refusal.value)


def test_too_many_rows_are_refused(exam_of, monkeypatch):
    monkeypatch.setattr(rows, "MOST_ROWS", 2)
    with pytest.raises(UserError) as refusal:
        exam_of(written("", "{},{},{}", PAIRS))
    assert "too large" in str(refusal.value)


def test_the_shipped_tests_are_whole():
    found = [(shipped(key).kind, len(shipped(key).questions)) for key in SHIPPED]
    assert found == [
        ("analogy", 420),
        ("analogy", 840),
        ("word-pairs", 323),
        ("sentence-pairs", 1379),
        ("analogy", 1984),
    ]


@pytest.mark.parametrize(
    ("name", "count", "sections"),
    [
        ("en/questions-words.txt", 19_544, 14),
        ("en/wordsim353.tsv", 353, 0),
        ("en/simlex999.txt", 999, 0),
        ("ko/word_analogy_korean.txt", 10_000, 10),
        ("ko/WS353_korean.csv", 353, 0),
    ],
)
def test_public_tests_open_as_they_are(test_data, name, count, sections):
    exam = finish(read_exam(test_data / "eval" / name))
    assert (len(exam.questions), len(getattr(exam, "sections", ()))) == (count, sections)
