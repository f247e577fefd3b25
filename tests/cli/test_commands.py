import json
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from explorer.core.work import finish
from explorer.storage.project import open_project


def vectors_in(path):
    return finish(open_project(path)).models[-1].word_vectors


def test_inspect(run, table):
    facts = run("inspect", table)
    expected = {"documents": 400, "skipped": 1, "tokens": 3200, "vocabulary": 8, "column": "text"}
    assert {key: facts[key] for key in expected} == expected
    assert facts["first_document"] == table.read_text().split("\n")[1].split(",")[0]


def test_inspect_another_column(run, table):
    assert run("inspect", table, "--column", "label")["frequent_words"] == ["animal", "fruit"]


def test_train_reports_a_falling_loss_and_its_settings(run, table, tmp_path):
    report = run("train", table, "--model", "cbow", "--dim", 12, "--epochs", 4, "--out", tmp_path / "a.embx")
    assert len(report["loss"]) == 4
    assert report["loss"][-1] < report["loss"][0]
    assert report["train_seconds"] > 0
    assert (report["settings"]["model"], report["settings"]["dim"]) == ("cbow", 12)
    assert vectors_in(tmp_path / "a.embx").shape == (8, 12)


def test_a_seed_repeats_a_run(run, table, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        run("train", table, "--epochs", 2, "--seed", seed, "--out", tmp_path / name)
    assert np.array_equal(vectors_in(tmp_path / "a"), vectors_in(tmp_path / "b"))
    assert not np.array_equal(vectors_in(tmp_path / "a"), vectors_in(tmp_path / "c"))


def test_neighbors(run, project):
    assert {each["word"] for each in run("neighbors", project, "Cat", "--top", 3)} == {"dog", "horse", "sheep"}


def test_neighbors_and_export_agree_with_gensim(run, project, tmp_path):
    assert run("export", project, "--format", "word2vec", "--out", tmp_path / "v.txt")["words"] == 8
    expected = KeyedVectors.load_word2vec_format(tmp_path / "v.txt").most_similar(["cat", "pear"], ["dog"])
    for source in (project, tmp_path / "v.txt"):
        found = run("neighbors", source, "cat - dog + pear")
        assert {each["word"]: each["score"] for each in found} == pytest.approx(dict(expected), abs=1e-4)


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_similar(run, project, table, metric):
    texts = [line.split(",")[0] for line in table.read_text().split("\n")[1:]]
    found = run("similar", project, texts[7], "--top", 5, "--metric", metric)
    assert sorted(found[0]["text"].split()) == sorted(texts[7].split())
    assert found[0]["score"] == pytest.approx(1 if metric == "cosine" else 0, abs=1e-4)
    assert [(each["document"] % 2, each["text"]) for each in found] == [(1, texts[each["document"]]) for each in found]


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_map_as_a_table(run, project, tmp_path, method):
    assert run("map", project, "--method", method, "--out", tmp_path / "m.tsv")["points"] == 8
    header, *rows = (line.split("\t") for line in (tmp_path / "m.tsv").read_text("utf-8-sig").splitlines())
    assert header == ["word", "x", "y"]
    assert len({(float(x), float(y)) for _, x, y in rows}) == 8


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_map_as_a_figure(qapp, run, project, tmp_path, suffix, start):
    run("map", project, "--method", "pca", "--out", tmp_path / f"m.{suffix}")
    assert (tmp_path / f"m.{suffix}").read_bytes().startswith(start)


def test_korean_from_a_real_process_leaves_only_json_on_stdout(tmp_path):
    (tmp_path / "글.txt").write_text("서울에서 밥을 먹었다\n", "cp949")
    command = [sys.executable, "-m", "explorer", "inspect", tmp_path / "글.txt", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert json.loads(done.stdout)["frequent_words"] == ["서울", "밥", "먹다"]
