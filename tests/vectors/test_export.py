import csv
import json

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from explorer.cli import main
from explorer.core.work import finish
from explorer.space.documents import embed_documents
from explorer.storage.project import open_project
from explorer.storage.vectors import EXPORT_FORMATS, export_vectors, is_vector_file

WORDS = ["한국", "a\xa0b", '"', 'a,"b', ",", "=1+1", "'=1", "-", "007", "1.5", "nan", "<b>", "word", "d1"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 4)).astype(np.float32)


@pytest.fixture
def export(tmp_path):
    def export(format, words=WORDS, vectors=VECTORS):
        path = tmp_path / f"out{EXPORT_FORMATS[format].suffix}"
        finish(export_vectors(words, vectors, path, format))
        return path

    return export


@pytest.mark.parametrize("format", EXPORT_FORMATS)
@pytest.mark.parametrize("dimensions", [1, 2, 4])
@pytest.mark.parametrize("rows", [1, len(WORDS)])
def test_we_read_ours_back_unchanged(export, load, format, dimensions, rows):
    path = export(format, WORDS[:rows], VECTORS[:rows, :dimensions])
    assert load(path) == (WORDS[:rows], VECTORS[:rows, :dimensions].tolist())
    assert is_vector_file(path) or (format, dimensions) == ("projector", 1)


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_a_wide_sparse_matrix_with_numbers_for_words(export, load, format):
    words, vectors = ["1", "2", "3"], np.eye(3, 30_000, dtype=np.float32)
    assert load(export(format, words, vectors)) == (words, vectors.tolist())


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary"])
def test_gensim_reads_ours_back_and_spaces_become_underscores(export, format):
    path = export(format, ["뉴 욕", "뉴_욕", "뉴\t욕", *WORDS[3:]])
    peer = KeyedVectors.load_word2vec_format(str(path), binary=format != "word2vec")
    assert peer.index_to_key == ["뉴_욕_", "뉴_욕", "뉴_욕__", *WORDS[3:]]
    np.testing.assert_array_equal(peer.vectors, VECTORS)


@pytest.mark.parametrize("format", ["projector", "csv", "npz"])
def test_other_formats_keep_spaces(export, load, format):
    assert load(export(format, ["뉴 욕", "web 2.00"], VECTORS[:2]))[0] == ["뉴 욕", "web 2.00"]


def test_numpy_reads_the_npz_and_the_projector_pair(export, tmp_path):
    with np.load(export("npz")) as archive:
        assert archive["words"].tolist() == WORDS
        np.testing.assert_array_equal(archive["vectors"], VECTORS, strict=True)
    np.testing.assert_array_equal(np.loadtxt(export("projector"), np.float32, delimiter="\t"), VECTORS)
    assert (tmp_path / "out_metadata.tsv").read_text("utf-8") == "\n".join(WORDS) + "\n"


def test_the_csv_is_safe_in_excel(export):
    rows = list(csv.reader(export("csv").read_text("utf-8").splitlines()))
    assert rows[0] == ["\ufeffword", "d1", "d2", "d3", "d4"]
    assert [row[0] for row in rows[4:8]] == ['a,"b', ",", "'=1+1", "''=1"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(arrays(np.float32, (2, 20), elements=st.floats(width=32, allow_nan=False, allow_infinity=False)))
def test_every_float32_survives_as_text(export, vectors):
    np.testing.assert_array_equal(np.loadtxt(export("projector", ["a", "b"], vectors), np.float32), vectors)


def test_powers_of_ten_and_their_neighbours_survive_as_text(export):
    powers = np.float32([10.0**power for power in range(-45, 39)])
    vectors = np.stack([np.nextafter(powers, 0), powers, -np.nextafter(powers, np.inf)])
    np.testing.assert_array_equal(np.loadtxt(export("projector", list("abc"), vectors), np.float32), vectors)


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_cancelling_at_any_step_leaves_the_earlier_files(export, tmp_path, format):
    path = export(format)
    earlier = {file: file.read_bytes() for file in tmp_path.iterdir()}
    steps = len(list(export_vectors(WORDS, VECTORS, path, format)))
    for taken in range(1, steps + 1):
        work = export_vectors(WORDS[::-1], -VECTORS, path, format)
        assert len([next(work) for _ in range(taken)]) == taken
        work.close()
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == earlier


def test_the_command_line_exports_documents_and_questions_a_vector_file(write, tmp_path, load, capsys):
    corpus, project, out = write("a.txt", "the cat sat\nthe dog sat\na dog ran\n"), tmp_path / "project", tmp_path / "o"
    assert main(["train", str(corpus), "--tokenizer", "spaces", "--min-count", "1", "--out", str(project)]) == 0
    model = finish(open_project(project)).models[-1]

    assert main(["export", str(project), "--documents", "--format", "csv", "--out", str(out)]) == 0
    names = ["0: the cat sat", "1: the dog sat", "2: a dog ran"]
    assert load(out) == (names, finish(embed_documents(model)).vectors.tolist())

    assert main(["export", str(project), "--format", "npz", "--out", str(out)]) == 0
    answers = []
    for source in project, out:
        capsys.readouterr()
        assert main(["neighbors", str(source), "cat", "--json"]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1] and len(answers[0]) == 5
    assert main(["export", str(out), "--documents", "--out", str(tmp_path / "p")]) == 2
