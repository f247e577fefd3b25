import bz2
import gzip
import lzma
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.reading import ReadOptions, limits, read_documents, sources

NOISE = random.Random(0).randbytes(5000)
TEXT = b"some words on a line\n" * 500


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *[(f"a.{suffix}", b"", "is empty") for suffix in ("txt", "csv", "json", "xlsx", "txt.gz")],
        ("a.txt", " \r\n\n", "is empty"),
        ("a.csv", ",,\n\n", "is empty"),
        ("a.csv", "id,text\n", "only a header"),
        ("a.csv", "id,label\n17,0\n18,1\n", "no text in the column id"),
        ("a.json", "[]", "is empty"),
        ("a.xlsx", [], "is empty"),
        *[(f"a.{suffix}", NOISE, "not a text file") for suffix in ("txt", "csv", "json", "exe")],
        ("a.txt", bytes(100), "is empty"),
        *[(f"a.{kind}", NOISE, "Unpack it") for kind in ("tar.gz", "7z")],
        *[(f"a.{kind}", NOISE, f"a {kind.upper()} document") for kind in ("pdf", "HWP", "docx")],
        ("a.zip", NOISE, "damaged"),
        *[(f"a.txt.{suffix}", NOISE, "damaged") for suffix in ("gz", "bz2", "xz")],
        ("a.txt.gz", gzip.compress(TEXT)[:-20], "damaged"),
        ("a.txt.bz2", bz2.compress(TEXT)[:-20], "damaged"),
        ("a.txt.xz", lzma.compress(TEXT)[:-20], "damaged"),
        ("a.xlsx", NOISE, "damaged"),
        ("a.xls", "<html><table></table></html>", "not really a workbook"),
        ("a.jsonl", '{"text": "a"}\n{"text": b}\n{"text": "c"}\n', "not valid JSON at line 2"),
        ("a.json", '[{"text": "a"},\n', "not valid JSON at line 2"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_files_are_named_with_the_cause(write, refusal, name, content, cause):
    message = refusal(write(name, content))
    assert name in message and cause in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text_columns": ("body",)}, "no column called body. Its columns are: id, 리뷰, note."),
        ({"label_column": "kind"}, "no column called kind. Its columns are: id, 리뷰, note."),
        ({"text_columns": ("note",)}, "no text in the column note"),
        ({"encoding": "klingon"}, "no encoding called klingon"),
        ({"encoding": "base64"}, "no encoding called base64"),
        ({"encoding": "utf-8"}, "not utf-8 text"),
        ({"separator": "::"}, "one character"),
        ({"header_row": 9}, "no row 9"),
    ],
)
def test_bad_options(write, refusal, options, cause):
    assert cause in refusal(write("a.csv", "id,리뷰,note\n1,정말 좋아요,", "cp949"), **options)


def test_an_unknown_sheet(write, refusal):
    assert "Its sheets are: One, Two." in refusal(write("a.xlsx", {"One": [["a"]], "Two": []}), sheet="Three")


def test_nothing_to_read(tmp_path, write, refusal):
    assert "not found" in refusal(tmp_path / "missing.txt")
    assert "Choose a file" in refusal()
    write("photo.jpg", NOISE)
    assert "holds no text that can be read" in refusal(tmp_path)


def test_an_unreadable_file(write, refusal, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Permission denied")

    path = write("a.txt", TEXT)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", deny)
        assert "a.txt cannot be read (Permission denied)" in refusal(path)


def test_a_locked_archive(tmp_path, refusal):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", TEXT)
        archive.getinfo("a.txt").flag_bits |= 1
    assert "password" in refusal(tmp_path / "a.zip")


def test_a_stray_cell_in_the_far_corner(tmp_path, refusal):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "text"
    workbook.save(tmp_path / "a.xlsx")
    assert "too many cells" in refusal(tmp_path / "a.xlsx")


def test_size_limits(tmp_path, write, refusal, monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_BYTES", len(TEXT) - 1)
    monkeypatch.setattr(limits, "PARSED_WHOLE_BYTES", 6000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", TEXT)
    halves = [write(f"{name}.txt.gz", gzip.compress(TEXT[:6000])) for name in "bc"]
    for paths in [write("a.txt", TEXT)], [tmp_path / "a.zip"], [write("a.txt.xz", lzma.compress(TEXT))], halves:
        assert "past the limit" in refusal(*paths)
    assert "past the limit" in refusal(write("a.xlsx", [["text"]]))


def test_a_compressed_file_is_refused_long_before_it_reaches_the_limit(write, monkeypatch):
    path = write("a.txt.gz", gzip.compress(random.Random(0).randbytes(4_000_000).hex("\n", 40).encode(), 1))
    monkeypatch.setattr(sources, "_TELLING_BYTES", 500_000)
    monkeypatch.setattr(limits, "TOTAL_BYTES", 9_000_000)
    assert len(finish(read_documents([path]))) == 100_000
    monkeypatch.setattr(limits, "TOTAL_BYTES", 6_000_000)
    reports = []
    with pytest.raises(UserError, match="past the limit"):
        finish(read_documents([path]), reports.append)
    assert reports[-1].fraction < 0.2


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "word " * 300, {}),
        ("a.txt", "word\n" * 300, {"document_per": "file"}),
        ("a.csv", 'id,text\n1,"' + "word\n" * 300 + '"\n', {}),
        ("a.json", '["' + "word " * 300 + '"]', {}),
    ],
    ids=["line", "file", "cell", "field"],
)
def test_the_limit_on_one_document(write, refusal, monkeypatch, name, content, options):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    assert "more than 1,000 characters" in refusal(write(name, content), **options)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    st.lists(st.sampled_from([*',;\t"\n\n\r []{}:1', "text", "가 나", '"id"', "null"]), max_size=16),
    st.sampled_from(["txt", "csv", "json"]),
    st.sampled_from([None, None, 0, 1, 2]),
)
def test_any_text_gives_documents_or_a_message(write, pieces, suffix, header_row):
    try:
        documents = finish(read_documents([write(f"a.{suffix}", "".join(pieces))], ReadOptions(header_row=header_row)))
    except UserError as error:
        assert f"a.{suffix}" in str(error)
    else:
        assert all(text and text == text.strip() and "\r" not in text for text in documents.texts)
        assert all(len(cells) == len(documents) for cells in documents.columns.values())
