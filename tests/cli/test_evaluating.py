import pytest

from explorer.cli import main


@pytest.fixture
def vectors(tmp_path):
    (tmp_path / "v.txt").write_text("5 3\nman 1 0 0\nking 1 0 1\nwoman 0 1 0\nqueen 0 1 1.2\ngirl 0.2 1 -1\n")
    return tmp_path / "v.txt"


def test_each_file_gets_its_score_and_counts(run, vectors, tmp_path, capsys):
    analogies, pairs = tmp_path / "a.txt", tmp_path / "p.csv"
    analogies.write_text(": royal\nMan King Woman Queen\nman king woman girl\n: other\nman men cat cats\n")
    pairs.write_text("man,king,9\nman,woman,1\nwoman,queen,4\nman,cat,5\n")
    found = run("evaluate", vectors, analogies, pairs, "--wrong")
    facts = [[each[key] for key in ("file", "kind", "score", "answered", "questions")] for each in found]
    assert facts == [[str(analogies), "analogy", 0.5, 2, 3], [str(pairs), "word-pairs", pytest.approx(1), 3, 4]]
    assert found[0]["wrong"] == [["man", "king", "woman", "girl", "queen"]]
    assert found[0]["sections"][1]["score"] is None
    assert main(["evaluate", str(vectors), str(analogies)]) == 0
    assert "other: Words such as men, cat, cats never occur" in capsys.readouterr().out


def test_without_a_file_the_shipped_tests_of_the_language_are_taken(run, vectors):
    (found,) = run("evaluate", vectors)
    assert (found["file"], found["answered"], found["questions"]) == ("test:en-analogies", 2, 1984)


def test_a_missing_test_is_refused(refusal, vectors):
    assert "was not found" in refusal("evaluate", vectors, "nowhere.txt")
    assert "test:ko-words" in refusal("evaluate", vectors, "test:klingon")
