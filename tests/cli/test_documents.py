import csv

import openpyxl
import pytest


def rows_of(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def test_similar_gives_the_worked_example_of_distance_against_angle(run, tmp_path):
    text, project = tmp_path / "three.txt", tmp_path / "three.embx"
    text.write_text("컴퓨터 좋아\n컴퓨터 좋아 컴퓨터 좋아 컴퓨터 좋아\n컴퓨터 싫어\n", "utf-8")
    run("train", text, "--tokenizer", "spaces", "--model", "bow", "--out", project)
    for metric, scores in (("euclidean", [0, 8**0.5, 2**0.5]), ("cosine", [1, 1, 0.5])):
        found = run("similar", project, "컴퓨터 좋아", "--metric", metric)
        assert {each["document"]: each["score"] for each in found} == pytest.approx(dict(enumerate(scores)))
    assert run("export", project, "--documents", "--format", "csv", "--out", tmp_path / "out.csv")["dimensions"] == 3
    assert [float(row["d1"]) for row in rows_of(tmp_path / "out.csv")] == [1, 3, 1]


@pytest.mark.parametrize("method", ["logistic", "dan"])
def test_classify(run, project, method):
    found = run("classify", project, "--method", method)
    assert (found["accuracy"], found["macro_f1"], found["held_out"]) == (1, 1, 80)
    assert found["baselines"]["Commonest label"]["accuracy"] == 0.5
    assert run("classify", project, "--method", method, "--label-column", "Rating")["accuracy"] < 0.4


def test_the_rows_come_back_with_topic_cluster_and_predicted_label(run, table, tmp_path):
    source, project, out = tmp_path / "rows.csv", tmp_path / "rows.embx", tmp_path / "out.xlsx"
    lines = table.read_text().splitlines()[1:-1]
    source.write_text("\n".join(["text,topic,rating,date", *lines, "=plum pear,,-1.5,007", "...,,,"]))
    run("train", source, "--model", "lda", "--topics", 2, "--label-column", "topic", "--out", project)
    run("classify", project, "--out", out)
    header, *rows = openpyxl.load_workbook(out).active.values
    assert header == ("text", "topic", "rating", "date", "topic (2)", "cluster", "predicted")
    assert [",".join(map(str, row[:4])) for row in rows[:400]] == lines
    assert len({(row[1], row[4], row[6]) for row in rows[:400]}) == 2
    assert rows[400][:5] + rows[400][6:] == ("=plum pear", None, -1.5, "007", rows[1][4], "fruit")
    assert rows[401] == ("...", *[None] * 6)
    assert run("rows", project, "--out", tmp_path / "out.csv") == {"rows": 402, "columns": list(header[:-1])}
    assert [row["cluster"] for row in rows_of(tmp_path / "out.csv")] == [row[5] or "" for row in rows]


def test_a_map_of_documents(qapp, run, project, tmp_path):
    out, quick = tmp_path / "map.tsv", ("--documents", "--method", "pca", "--words", 50)
    assert run("map", project, *quick, "--out", out)["points"] == 50
    assert {(int(row["document"]) % 2, row["group"]) for row in rows_of(out, "\t")} == {(0, "animal"), (1, "fruit")}
    run("map", project, *quick, "--colour-by", "rating", "--out", out)
    assert all(row["group"] == row["document"][-1] for row in rows_of(out, "\t"))
    run("map", project, *quick, "--colour-by", "cluster", "--out", tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_slips_are_refused(run, refusal, project, tmp_path):
    assert "label, rating, date" in refusal("classify", project, "--label-column", "stars")
    assert ".xlsx" in refusal("classify", project, "--out", tmp_path / "out.txt")
    assert "between" in refusal("classify", project, "--hold-out", 20)
    assert "--documents" in refusal("map", project, "--colour-by", "label", "--out", tmp_path / "map.tsv")
    assert "no topics" in refusal("map", project, "--documents", "--colour-by", "topic", "--out", tmp_path / "m.tsv")
    (tmp_path / "plain.txt").write_text("one two\ntwo three\n")
    run("train", tmp_path / "plain.txt", "--model", "bow", "--out", tmp_path / "plain.embx")
    assert "no labels" in refusal("classify", tmp_path / "plain.embx")
