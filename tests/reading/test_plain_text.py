import bz2
import gzip
import lzma
import pickle
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.reading import pasted_documents, preview, read_documents, sources, text_file

KOREAN = ["배우들의 연기가 정말 좋았다", "똠방각하 이후 최고의 코미디 ㅋㅋ", "지루해서 중간에 나왔어요 ㅠㅠ"]
WESTERN = ["It’s a “fine” café — really.", "The résumé was naïve, but we liked it."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("lines", "encoding"),
    [(KOREAN, name) for name in ("utf-8", "utf-8-sig", "cp949", "utf-16")] + [(WESTERN, "cp1252"), (WESTERN, "utf-8")],
)
def test_encodings_and_line_ends(write, read, lines, encoding, line_end):
    documents = read(write("a.txt", line_end.join(lines) + line_end, encoding))
    assert (list(documents.texts), documents.skipped) == (lines, {})


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
@pytest.mark.parametrize("text", ["가", "안녕", "ㅋㅋㅋ", "또보고싶은영화^.^", "a"])
def test_very_short_files(write, read, text, encoding):
    assert list(read(write("a.txt", text, encoding)).texts) == [text]


@pytest.mark.parametrize(
    ("last", "encoding"),
    [
        (KOREAN[0], "utf-8"),
        (KOREAN[0], "cp949"),
        (WESTERN[0], "cp1252"),
        ("It’s the best film that I’ve seen in the last ten years.", "cp1252"),
    ],
)
def test_the_only_bytes_outside_ascii_come_late(write, read, last, encoding):
    documents = read(write("a.txt", "a line of plain English text\n" * 40_000 + last, encoding))
    assert (len(documents), documents.texts[40_000]) == (40_001, last)


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
@pytest.mark.parametrize("shift", range(3))
def test_the_sample_for_the_encoding_never_ends_inside_a_character(write, read, monkeypatch, encoding, shift):
    monkeypatch.setattr(text_file, "_SAMPLE_BLOCKS", 1)
    lines = ["x" * shift + KOREAN[0], *KOREAN * 8000]
    assert list(read(write("a.txt", "\r\n".join(lines), encoding)).texts) == lines


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("a한\u1112\u1161 \r\n\u2028", max_size=40), st.integers(1, 9))
def test_lines_do_not_depend_on_where_blocks_end(write, read, monkeypatch, text, block):
    monkeypatch.setattr(sources, "_BLOCK_BYTES", block)
    documents, whole = read(write("a.txt", "x" + text), encoding="utf-8"), pasted_documents("x" + text, "")
    assert (list(documents.texts), documents.skipped) == (list(whole.texts), whole.skipped)


def test_text_is_composed_and_only_real_line_ends_split_it(write, read):
    text = "한글 ㅋㅋ ㅠㅠ\u2028같은 줄\x0c같은 줄"
    documents = read(write(unicodedata.normalize("NFD", "한글.txt"), unicodedata.normalize("NFD", text)))
    assert (documents.name, list(documents.texts)) == ("한글.txt", [text])


def test_a_document_for_each_line_or_for_the_file(write, read):
    path = write("a.md", " one \r\n\r\n \t\r\ntwo\r\n")
    documents = read(path)
    assert (list(documents.texts), documents.skipped, documents.columns) == (["one", "two"], {"empty": 2}, {})
    assert list(read(path, document_per="file").texts) == ["one \n\n \t\ntwo"]


@pytest.mark.parametrize("name", ["a.TXT", "corpus", "lee.cor"])
def test_any_named_file_may_be_text(write, read, name):
    assert list(read(write(name, "one, two\nthree, four")).texts) == ["one, two", "three, four"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_compression(write, read, suffix, module):
    assert list(read(write(f"a.txt.{suffix}", module.compress("\n".join(KOREAN).encode("cp949")))).texts) == KOREAN
    table = write("a.xlsx", [["id", "text"], [1, KOREAN[0]]]).read_bytes()
    assert list(read(write(f"a.XLSX.{suffix}", module.compress(table))).texts) == KOREAN[:1]


def test_tabs_alone_do_not_make_a_text_file_a_table(write, read):
    lines = ["Anna:\tWhere were you last night?", "Ben:\tAt home, reading a book.", "Anna:\tI do not believe you."]
    assert list(read(write("a.txt", "\n".join(lines))).texts) == lines


def test_a_very_long_line_takes_a_small_multiple_of_its_size(write):
    path = write("a.txt", "many words " * 1_000_000)
    tracemalloc.start()
    documents = finish(read_documents([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(documents.texts[0]) == 10_999_999
    assert peak < 6 * path.stat().st_size


def test_pasted_text():
    documents = pasted_documents(unicodedata.normalize("NFD", " 하나\r\n\r\n둘\n"), "Pasted")
    assert (documents.name, list(documents.texts), documents.skipped) == ("Pasted", ["하나", "둘"], {"empty": 1})
    with pytest.raises(UserError, match="empty"):
        pasted_documents(" \n", "Pasted")


def test_progress_rises_and_everything_crosses_processes(write, refusal):
    path = write("a.txt.gz", gzip.compress("".join(f"line {number}\n" for number in range(100_000)).encode()))
    reports = []
    documents = finish(read_documents([path]), lambda report: reports.append(pickle.loads(pickle.dumps(report))))
    fractions = [report.fraction for report in reports[1:]]
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] == 1
    assert pickle.loads(pickle.dumps(documents)).texts[99_999] == "line 99999"
    assert pickle.loads(pickle.dumps(preview([path]))) == preview([path])
    with pytest.raises(UserError) as error:
        preview([write("b.txt", bytes(range(256)))])
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)
