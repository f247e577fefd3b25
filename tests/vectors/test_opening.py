import bz2
import gzip
import io
import lzma
import pickle
import unicodedata
import zipfile
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from gensim.models import KeyedVectors
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.reading import sources
from explorer.space.model import IMPORTED
from explorer.storage.vectors import is_vector_file, open_vectors

WORDS = ["한국", "서울", "king"]
VECTORS = [[0.5, -1.25, 2.0], [0.125, 3.0, -0.75], [1.5, 0.0, 4.5]]
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)


def text(words=WORDS, vectors=VECTORS, separator=" ", end="\n"):
    return "".join(separator.join([word, *map(str, row)]) + end for word, row in zip(words, vectors, strict=True))


def binary(words=WORDS, vectors=VECTORS, end=b"\n", count=None):
    encoded = [word if isinstance(word, bytes) else word.encode() for word in words]
    rows = (word + b" " + np.float32(row).tobytes() + end for word, row in zip(encoded, vectors, strict=True))
    return b"%d %d\n" % (len(words) if count is None else count, len(vectors[0])) + b"".join(rows)


def npz(save=np.savez, **arrays):
    file = io.BytesIO()
    save(file, **arrays)
    return file.getvalue()


NUMBERS = "".join("\t".join(map(str, row)) + "\n" for row in VECTORS)
FILES = {
    "word2vec": "3 3\n" + text(),
    "glove": text(),
    "spaces at the ends": "3 3 \n" + text(end=" \n"),
    "windows": "\ufeff3 3\r\n" + text(end="\r\n"),
    "no last newline": text().rstrip(),
    "empty rows": "\n3 3\n\n" + text(end="\n\n \n"),
    "count too low": "1 3\n" + text(),
    "count too high": "3000000000000 3\n" + text(),
    "tab after the word": text().replace("국 ", "국\t").replace("울 ", "울\t").replace("g ", "g\t"),
    "aligned": text(separator="   "),
    "decimal commas": text().replace(".", ","),
    "exponents": text(vectors=[[f"{number:+.18E}" for number in row] for row in VECTORS]),
    "decomposed": unicodedata.normalize("NFD", text()),
    "cp949": text().encode("cp949"),
    "utf-16": text().encode("utf-16"),
    "binary": binary(),
    "binary without newlines": binary(end=b""),
    "binary count too low": binary(count=2),
    "binary count too high": binary(count=10**12),
    "csv": "word,d1,d2,d3\n" + text(separator=","),
    "csv from excel": "My vectors;;;\r\n;;;\r\nword;d1;d2;d3\r\n" + text(separator=";", end="\r\n").replace(".", ","),
    "csv all quoted": '"word","d1","d2","d3"\n"' + text(separator='","', end='"\n"')[:-1],
    "csv with an index": ",word,d1,d2,d3\n" + text([f"{n},{word}" for n, word in enumerate(WORDS)], separator=","),
    "csv from a mac": "word,d1,d2,d3\r" + text(separator=",", end="\r"),
    "csv with spaces": "word,d1,d2,d3\n" + text([f" {word} " for word in WORDS], separator=", "),
    "tsv all quoted": '"word"\t"d1"\t"d2"\t"d3"\n"' + text(separator='"\t"', end='"\n"')[:-1],
    "tsv with spaces": "word\td1\td2\td3\n" + text([f" {word} " for word in WORDS], separator="\t"),
    "quoted words": text([f'"{word}"' for word in WORDS]),
    "npz": npz(words=WORDS, vectors=np.float32(VECTORS)),
    "npz by other names": npz(np.savez_compressed, n=[1, 2, 3], w=np.asfortranarray(VECTORS), vocab=WORDS),
    "npz of bytes": npz(words=[word.encode() for word in WORDS], vectors=np.array(VECTORS, ">f2")),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_way_to_save_the_same_vectors(write, load, kind):
    path = write("vectors", FILES[kind])
    assert is_vector_file(path)
    assert load(path) == (WORDS, VECTORS)


@pytest.mark.parametrize("header", ["", ",0,1,2\n", "token,a,b,c\n"])
def test_a_narrow_table_opens_as_vectors_only_when_asked_to(write, load, header):
    path = write("a.csv", header + text(separator=","))
    assert not is_vector_file(path)
    assert load(path) == (WORDS, VECTORS)


@pytest.mark.parametrize("kind", ["word2vec", "binary"])
@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compression(write, load, kind, suffix, module):
    path = write(f"a.{suffix}", module.compress(write("a", FILES[kind]).read_bytes()))
    assert is_vector_file(path) and load(path) == (WORDS, VECTORS)


def test_archives(tmp_path, load, refusal):
    def archive(**members):
        with zipfile.ZipFile(tmp_path / "a.zip", "w") as file:
            for name, content in members.items():
                file.writestr(name, content)
        assert is_vector_file(tmp_path / "a.zip")
        return tmp_path / "a.zip"

    assert load(archive(README="Read me.", vec=text())) == (WORDS, VECTORS)
    assert load(archive(meta="\n".join(WORDS), vecs=NUMBERS)) == (WORDS, VECTORS)
    assert "several sets of vectors here: a, b" in refusal(archive(a=text(), b=text()))


def test_the_model_is_named_after_the_file_and_has_no_text(write):
    model = finish(open_vectors([write("한국어.vec", text())]))
    assert (model.name, model.view, model.result.kind) == ("한국어.vec", None, IMPORTED)


@pytest.mark.parametrize("word", ["a\xa0b", "a\u2028b\x85", ". . .", "iphone 11", '"', "#", "1.5", "nan", ",", ""])
@pytest.mark.parametrize("header", ["", "3 3\n"])
@pytest.mark.parametrize("place", [0, 1])
def test_unusual_words(write, load, word, header, place):
    words = ["a", "b"]
    words.insert(place, word)
    assert load(write("a.txt", header + text(words))) == (words, VECTORS)


def test_numbered_nodes(write, load):
    assert load(write("a.emb", text(["7", "8", "9"]))) == (["7", "8", "9"], VECTORS)


def test_characters_cut_in_half_leave_their_words_apart(write, load):
    words = ["한국".encode()[:-1], "한국".encode()[:-2], "한".encode()]
    assert load(write("a.bin", binary(words))) == (["한\\xea\\xb5", "한\\xea", "한"], VECTORS)


def test_a_repeated_word_keeps_its_first_vector_and_a_repeated_label_keeps_both(write, load):
    words = ["a", "a", "b"]
    for content in text(words), binary(words):
        assert load(write("a", content)) == (["a", "b"], [VECTORS[0], VECTORS[2]])
    assert load(write("a.npz", npz(words=words, vectors=VECTORS))) == (["a", "a #2", "b"], VECTORS)


@pytest.mark.parametrize("names", [("vecs.tsv", "meta.tsv"), ("News_tensor.tsv", "news_metadata.tsv")])
@pytest.mark.parametrize(
    "metadata",
    [
        "한국\n서울\nking\n",
        "Word\r\n한국\r\n서울\r\nking\r\n\r\n",
        "id\tWord\n1\t한국\n2\t서울\n3\tking",
        "한국\t1\n서울\t1\nking\t2",
    ],
)
def test_either_of_a_projector_pair_finds_the_other(write, load, names, metadata):
    paths = write(names[0], NUMBERS), write(names[1], metadata, "cp949")
    write("other_metadata.tsv", "a\nb\nc\n")
    assert all(map(is_vector_file, paths))
    for given_paths in paths[:1], paths[1:], paths, paths[::-1]:
        assert load(*given_paths) == (WORDS, VECTORS)


def test_projector_files_that_do_not_pair(write, load, refusal):
    numbers = write("a.tsv", NUMBERS)
    assert "a_metadata.tsv" in refusal(numbers)
    assert load(write("b.tsv", "x\n\ny\n"), numbers) == (["x", "", "y"], VECTORS)
    assert "names 2 rows, but there are 3 vectors" in refusal(numbers, write("b.tsv", "x\ny\n"))
    assert load(write("c.tsv", "1\t0\n0\t1\n"), write("b.tsv", "x\ny\n")) == (["x", "y"], [[1, 0], [0, 1]])


@pytest.mark.parametrize(
    "content",
    [
        "",
        "한국의 수도는 서울이다\n일본의 수도는 도쿄다\n",
        "2024 12\n올해의 마지막 달에 일어난 일들을 차례대로 적어 보았다. 첫째는 눈이 많이 왔다는 것이다.\n",
        "2024 3\nRain fell all through the month.\nIt stopped on March 30\n",
        "id\tdocument\tlabel\trating\n1\t재미있다\t1\t9.5\n2\t별로\t0\t2.0\n",
        "좋아요\t4.5\t1\n별로\t2.0\t0\n",
        "review,a,b,c,d,e,f,g,h\n" + "it was a fine film,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8\n" * 3,
        "Chapter 1\nChapter 2\n",
        "It rose from 1.5 2.5\nand then it fell to 0.5 0.25\n",
        '{"text": "a", "score": 0.5}\n',
        "review,label,a,b,c,d,e,f,g,h\n" + "it was a fine film,good,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8\n" * 3,
        "의견,q1,q2,q3,q4,q5,q6,q7,q8,평균\n" + "좋아요,1,2,3,4,5,4,3,2,3.0\n" * 3,
        "2024 1\nThe first thing happened on January 2\nThe second thing happened on January 9\n",
    ],
)
def test_text_and_tables_are_not_vector_files(write, content):
    assert not is_vector_file(write("a.txt", content))


@pytest.mark.parametrize(
    "content",
    [
        "id\tdocument\tlabel\n1\t재미있다\t1\n2\t별로\t0\n",
        "it was a fine film,4.5\nI did not like it,1.5\n",
        "Part 1\nPart 2\n",
    ],
)
def test_a_corpus_is_refused_even_when_given_as_vectors(write, refusal, content):
    assert "holds no vectors" in refusal(write("a.tsv", content))


@pytest.mark.parametrize(
    ("corpus", "beside", "content"),
    [("words.txt", "vectors.txt", text()), ("news.tsv", "news_word_vectors.tsv", NUMBERS)],
)
def test_a_corpus_stays_one_beside_its_vectors(write, corpus, beside, content):
    assert is_vector_file(write(beside, content))
    assert not is_vector_file(write(corpus, "한국의 수도는 서울이다\n"))


def test_an_archive_of_texts_may_hold_some_numbers(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as file:
        file.writestr("texts.txt", "한국의 수도는 서울이다\n" * 10)
        file.writestr("ratings.txt", NUMBERS)
    assert not is_vector_file(tmp_path / "a.zip")


def test_nothing_is_not_a_vector_file(tmp_path, refusal):
    assert not is_vector_file(tmp_path) and not is_vector_file(tmp_path / "missing")
    assert "not found" in refusal(tmp_path / "missing")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no vectors"),
        ("0 3\n", "holds no vectors"),
        ("Some words.\n", "holds no vectors"),
        ("3 3\n" + text()[:-5], "Line 4 of a ends in 2 numbers, but a vector here has 3"),
        ("3 2\n" + text(), "ends in 3 numbers, but a vector here has 2"),
        ("3 4\n" + text(), "Line 2 of a ends in 3 numbers, but a vector here has 4"),
        (text() + "x 0.5\n" + text(), "Line 4 of a ends in 1 number,"),
        (text() + "x 0.25 0.5 0.5 0.5\n", "Line 4 of a ends in 4 numbers"),
        (text() + "x 0.5 0.5.1 0.5\n", "Line 4 of a ends in 1 number,"),
        *[(text().replace("3.0", bad), "“서울” holds NaN") for bad in ("nan", "-inf", "1e39", "1e99999", "1e20")],
        *[(binary(vectors=[VECTORS[0], [0, bad, 0], VECTORS[2]]), "“서울” holds NaN") for bad in (np.nan, np.inf)],
        (binary()[:-5], "cut short"),
        (binary().replace(b"3 3", b"3 2"), "damaged"),
        (b"3 3\n" + bytes(5_000_000), "damaged"),
        (npz(words=WORDS, vectors=np.full((3, 2), 1e300)), "“한국” holds NaN"),
        (npz(words=np.array(WORDS, object), vectors=VECTORS), "Pickled arrays are not read"),
        (npz(words=WORDS[:2], vectors=VECTORS), "a row for each"),
        (npz(words=WORDS, vectors=VECTORS)[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_files_get_their_cause(write, refusal, content, cause):
    assert cause in refusal(write("a", content))


def test_a_gensim_pickle_is_named_and_never_loaded(tmp_path, refusal, monkeypatch):
    KeyedVectors(3).save(str(tmp_path / "a.kv"))
    monkeypatch.delattr(pickle, "load")
    monkeypatch.delattr(pickle, "loads")
    assert is_vector_file(tmp_path / "a.kv")
    assert "pickle" in refusal(tmp_path / "a.kv") and "save_word2vec_format" in refusal(tmp_path / "a.kv")


@pytest.mark.parametrize("encode", [lambda *rows: text(*rows), binary, lambda w, v: npz(words=w, vectors=v)])
def test_vectors_past_the_free_memory_are_refused_near_the_start(write, monkeypatch, encode):
    path = write("a", encode([f"w{row}" for row in range(20_000)], np.full((20_000, 100), 0.25)))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5_000_000))
    reports = []
    with pytest.raises(UserError, match="GB of memory"):
        finish(open_vectors([path]), reports.append)
    assert all((report.fraction or 0) < 0.2 for report in reports)


@pytest.mark.parametrize("encode", [text, binary])
@pytest.mark.parametrize("block", [7, 1000])
def test_rows_do_not_depend_on_where_blocks_end_or_on_how_the_room_grows(write, load, monkeypatch, encode, block):
    words = [f"{'긴' * (200 - row)}{row}" for row in range(200)]  # Long rows first make every estimate too low.
    vectors = np.random.default_rng(0).normal(size=(200, 5)).astype(np.float32).tolist()
    monkeypatch.setattr(sources, "_BLOCK_BYTES", block)
    assert load(write("a", encode(words, vectors))) == (words, vectors)


@reusing_files
@given(
    st.lists(st.floats(-1e15, 1e15).filter(lambda x: abs(x) < 9e14), min_size=3, max_size=3),
    st.sampled_from(["r", "g", ".6f", ".30f", ".18e", "E"]),
)
def test_numbers_are_read_as_numpy_reads_them(write, load, numbers, style):
    row = [repr(number) if style == "r" else format(number, style) for number in numbers]
    found = load(write("a", "1 3\n" + text(["a"], [row])))[1][0]
    np.testing.assert_array_max_ulp(np.float32(found), np.float32([float(number) for number in row]), 1)


@reusing_files
@given(st.sampled_from(list(FILES)), st.integers(0, 10_000), st.integers(0, 9), st.binary(max_size=3))
def test_any_damage_gives_sound_vectors_or_a_message(write, kind, place, lost, added):
    content = write("a", FILES[kind]).read_bytes()
    place %= len(content)
    path = write("a", content[:place] + added + content[place + lost :])
    is_vector_file(path)
    try:
        model = finish(open_vectors([path]))
    except UserError as error:
        assert "a" in str(error)
    else:
        words = model.vocabulary.words
        assert np.isfinite(model.inverse_lengths).all() and len(set(words)) == len(words) == len(model.word_vectors)
        assert "\n" not in "".join(words)
