import pytest

from explorer.core.work import finish
from explorer.storage.project import open_project


@pytest.fixture
def words(run):
    return lambda *arguments: {each["word"]: each["count"] for each in run("words", *arguments)}


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        (["--where", "label=fruit"], 200),
        (["--where", "Label=Fruit, animal"], 400),
        (["--range", "rating=8.."], 80),
        (["--range", "rating=..1", "--where", "label=animal"], 40),
        (["--range", "date=2024-02..2024-03"], 200),
        (["--range", "date=2024.02.15~2024.02.15"], 100),
    ],
)
def test_filters(run, table, flags, rows):
    facts = run("inspect", table, *flags)
    assert (facts["documents"], facts["filtered_out"], facts["tokens"]) == (400, 400 - rows, 8 * rows)


def test_stop_words_and_synonyms(words, table):
    before = words(table)
    after = words(table, "--stop-words", "apple,pear", "--synonyms", "pet=cat,dog", "--synonyms", "plum,grape")
    assert set(after) == {"pet", "horse", "sheep", "plum"}
    assert after["pet"] == before["cat"] + before["dog"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_a_list_from_a_file(words, tmp_path, encoding):
    (tmp_path / "text.txt").write_text("영화 정말 최고", "utf-8")
    (tmp_path / "stop.txt").write_text("영화\r\n정말\r\n", encoding)
    assert words(tmp_path / "text.txt", "--tokenizer", "spaces", "--stop-words", tmp_path / "stop.txt") == {"최고": 1}


def test_parts_of_speech_and_user_words(run, words, tmp_path):
    (text := tmp_path / "text.txt").write_text("구름베개가 무겁다", "utf-8")
    assert list(words(text, "--pos", "all")) == ["구름", "베개", "가", "무겁다", "다"]
    assert run("words", text, "--pos", "Noun,verb", "--user-words", "구름베개") == [
        {"word": "구름베개", "count": 1, "pos": "user"}
    ]


def test_phrases_and_companions_on_a_sample(run):
    found = run("appears-with", "미세먼지", "sample:ko-news", "--phrases", "--top", 5)
    assert "나쁘다" in [each["word"] for each in found]
    assert all("미세" in each["example"] for each in found)


def test_a_model_keeps_its_cleaning_for_queries(run, refusal, table, tmp_path):
    out = tmp_path / "p.embx"
    run(
        "train",
        table,
        "--epochs",
        2,
        "--out",
        out,
        "--where",
        "label=animal",
        "--stop-words",
        "sheep",
        "--synonyms",
        "cat,dog",
    )
    assert finish(open_project(out)).model.view.document_count == 200
    assert run("neighbors", out, "dog") == run("neighbors", out, "cat")
    assert "stop word" in refusal("neighbors", out, "sheep")
    assert "filters" in refusal("neighbors", out, "apple")
    assert {each["document"] % 2 for each in run("similar", out, "cat horse", "--top", 400)} == {0}


def test_the_cache_fills_and_clears(run, table):
    run("inspect", table)
    assert run("cache")["bytes"] > 0
    assert run("cache", "--clear")["bytes"] == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--where", "label"], "--where takes"),
        (["--range", "rating=5"], "--range takes"),
        (["--where", "topic=x"], "label, rating, date"),
        (["--range", "rating=50..60"], "leave no rows"),
        (["--stop-words", "missing.txt"], "Cannot open missing.txt"),
        (["--pos", "noun"], "Only the Kiwi"),
    ],
)
def test_refusals(refusal, table, flags, cause):
    assert cause in refusal("words", table, *flags)
