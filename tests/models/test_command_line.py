"""Every model trained, saved, reopened and asked from the command line."""

import json
from dataclasses import fields

import numpy as np
import pytest

from explorer.cli import main
from explorer.core.work import finish
from explorer.models.choice import VectorChoice
from explorer.models.registry import MODELS
from explorer.storage.project import open_project
from explorer.storage.vectors import EXPORT_FORMATS
from tests.kinds import WITHOUT_EXTRA

ANIMALS, FRUITS = ["rabbit", "donkey", "horse", "sheep"], ["apple", "cherry", "plum", "grape"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A command's JSON or, if it is refused, its message. text.txt is at hand, and more.txt with one more fruit."""
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    for name, topics in (("text.txt", [ANIMALS, FRUITS]), ("more.txt", [ANIMALS, [*FRUITS, "mango"]])):
        (tmp_path / name).write_text("\n".join(" ".join(rng.choice(topic, 8)) for topic in topics * 100))

    def command(line):
        status, (out, err) = main([*line.split(), "--json"]), capsys.readouterr()
        return err if status == 2 else json.loads(out)

    return command


def words(found):
    return {neighbour["word"] for neighbour in found}


def contents(value):
    """Arrays and records, as something that can be compared."""
    if isinstance(value, dict):
        return {name: contents(each) for name, each in value.items()}
    if hasattr(value, "__dataclass_fields__"):
        return {field.name: contents(getattr(value, field.name)) for field in fields(value)}
    return (value.dtype, value.tolist()) if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("name", WITHOUT_EXTRA)
def test_every_model_trains_reopens_whole_and_answers(run, tmp_path, name):
    trained = run(f"train text.txt --model {name} --seed 1 --threads 1 --out p.embx")
    assert trained["train_seconds"] > 0 and len(trained["loss"]) == trained["settings"].get("epochs", 0)
    model, similar = finish(open_project(tmp_path / "p.embx")).models[0], run("similar p.embx sheep --top 1")
    assert similar[0]["text"].split()[0] in ANIMALS if model.has_vectors else "has no word vectors" in similar
    asked = "neighbors p.embx plum --top 3", "map p.embx --method pca --out map.tsv", "export p.embx --out v.txt"
    neighbours, mapped, exported = map(run, asked)
    if model.has_words:
        assert (len(neighbours), mapped["points"], exported["words"]) == (3, 8, 8)
        assert words(neighbours) == set(FRUITS) - {"plum"} or name == "pv-dm"  # whose documents take up the topic
    else:
        assert all("has no word vectors" in refusal for refusal in (neighbours, mapped, exported))

    saved, again = contents(model.result), contents(finish(MODELS[name].train(model.view, model.result.settings)))
    again["history"]["seconds"] = saved["history"]["seconds"]
    assert saved == again


def test_the_switch_is_saved_and_can_be_changed_without_training(run, tmp_path):
    run("train text.txt --dim 6 --vectors concatenation --subtract-mean --out p.embx")
    assert finish(open_project(tmp_path / "p.embx")).models[0].choice == VectorChoice("concatenation", True)
    assert run("export p.embx --out v.txt")["dimensions"] == 12
    assert run("export p.embx --vectors output --out v.txt")["dimensions"] == 6
    assert run("neighbors p.embx plum")[-1]["score"] < run("neighbors p.embx plum --no-subtract-mean")[-1]["score"]
    assert "one vector for each word" in run("neighbors v.txt plum --vectors sum")


def test_training_further_keeps_the_model_its_settings_and_the_original(run, tmp_path):
    first = run("train text.txt --model glove --dim 6 --window 3 --epochs 40 --out p.embx")
    original = (tmp_path / "p.embx").read_bytes()
    second = run("train text.txt --from p.embx --epochs 2 --out q.embx")
    assert [second["settings"][name] for name in ("model", "dim", "window", "epochs")] == ["glove", 6, 3, 2]
    assert second["loss"][0] < first["loss"][0] / 10
    assert "would be overwritten" in run("train text.txt --from p.embx --out p.embx")
    assert (tmp_path / "p.embx").read_bytes() == original


def test_a_vector_file_is_fine_tuned_with_new_words(run):
    run("train text.txt --model lsa --dim 6 --out p.embx")
    run("export p.embx --out v.txt")
    assert run("train more.txt --from v.txt --model cbow --out q.embx")["settings"]["dim"] == 6
    assert words(run("neighbors q.embx mango --top 4")) == set(FRUITS)
    assert "have 6 dimensions, not 7" in run("train more.txt --from v.txt --dim 7 --out q.embx")


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "csv", "npz"])
def test_ppmi_is_exported_with_its_zeros_up_to_a_limit(run, monkeypatch, format):
    run("train text.txt --model ppmi --out p.embx")
    out = "v" + EXPORT_FORMATS[format].suffix
    assert run(f"export p.embx --format {format} --out {out}") == {"words": 8, "dimensions": 8}
    exported, kept = (
        {found["word"]: found["score"] for found in run(f"neighbors {source} plum")} for source in (out, "p.embx")
    )
    assert exported == pytest.approx(kept, abs=1e-5)
    monkeypatch.setattr("explorer.space.model.MOST_SPARSE_WORDS_WRITTEN", 7)
    assert "up to 7 words, not 8" in run(f"export p.embx --format {format} --out {out}")


@pytest.mark.parametrize(
    ("options", "min_count", "kept"),
    [("--model bow", 1, True), ("--model tfidf", 1, True), ("--model bow --min-count 2", 2, False), ("", 2, False)],
)
def test_count_models_keep_every_word_unless_told(run, tmp_path, options, min_count, kept):
    (tmp_path / "long.txt").write_text((tmp_path / "text.txt").read_text() * 4 + "\nkiwi")
    assert run(f"train long.txt {options} --out p.embx")["settings"]["min_count"] == min_count
    project = finish(open_project(tmp_path / "p.embx"))
    assert ("kiwi" in project.model.vocabulary.words) == kept
    assert project.corpora[project.corpus].min_count == (2 if "--min-count" in options else None)


def test_topics_are_listed_shared_out_and_counted(run, tmp_path):
    rows = [
        f"{line},{'fruit' if n % 2 else 'animal'}"
        for n, line in enumerate((tmp_path / "text.txt").read_text().split("\n"))
    ]
    (tmp_path / "t.csv").write_text("\n".join(["text,label", *rows]))
    losses = run("train t.csv --model lda --topics 2 --epochs 50 --out p.embx")["loss"]
    assert losses[0] > losses[-1] > 0
    topics = run("topics p.embx --top 4")
    assert [each["topic"] for each in topics] == [1, 2]
    animals = [set(each["words"]) for each in topics].index(set(ANIMALS))
    shares = {each["group"]: each["shares"][animals] for each in run("topics p.embx --by label")}
    assert shares == pytest.approx({"animal": 1, "fruit": 0}, abs=0.02)
    assert [each["topics"] for each in run("topics p.embx --try 2 5")] == [2, 5]
    assert "between 2 and 500" in run("topics p.embx --try 1")
    assert "from 0 to 1" in run("topics p.embx --relevance 2")
    run("train text.txt --model bow --out p.embx")
    assert "has no topics" in run("topics p.embx")


def test_another_models_option_is_refused(run):
    assert "skipgram has no --x-max" in run("train text.txt --x-max 5 --out p.embx")
