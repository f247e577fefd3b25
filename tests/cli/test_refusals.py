import numpy as np
import pytest

NOISE = np.random.default_rng(0).bytes(4_000)


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (b"", [], "empty"),
        (NOISE, [], "not a text file"),
        (b"one two three\nfour five six\n", ["--min-count", 5], "Lower the minimum count"),
        (b"a b c d e f g h\nh a c e b d g f\n" * 200, ["--learning-rate", 10], "learning rate"),
        (b"one two", ["--dim", 0], "must be between"),
        (b"one two", ["--model", "bert"], "invalid choice"),
    ],
    ids=["empty", "binary", "rare", "diverging", "range", "choice"],
)
def test_training_is_refused_and_the_earlier_project_stays(refusal, project, tmp_path, content, flags, cause):
    (tmp_path / "text.txt").write_bytes(content)
    (out := tmp_path / "p.embx").write_bytes(project.read_bytes())
    assert cause in refusal("train", tmp_path / "text.txt", "--out", out, *flags)
    assert out.read_bytes() == project.read_bytes()


@pytest.mark.parametrize("content", [b"", NOISE, None], ids=["empty", "binary", "missing"])
@pytest.mark.parametrize("name", ["bad.txt", "bad.embx"])
@pytest.mark.parametrize(
    "command",
    [["inspect"], ["neighbors", "cat"], ["similar", "cat"], ["map", "--out", "m.tsv"], ["export", "--out", "v.txt"]],
    ids=lambda command: command[0],
)
def test_every_command_names_a_bad_file(refusal, tmp_path, monkeypatch, command, name, content):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        (tmp_path / name).write_bytes(content)
    message = refusal(command[0], name, *command[1:])
    assert name in message
    assert message.count("\n") == 1


def test_an_unknown_word_gets_suggestions(refusal, project):
    assert "Did you mean: horse" in refusal("neighbors", project, "hrose")


def test_the_input_is_never_overwritten(refusal, table):
    assert "is the input" in refusal("train", table, "--out", table)


def test_a_missing_folder_is_refused_before_the_work(refusal, tmp_path):
    assert "folder does not exist" in refusal("train", "sample:ko-wiki", "--out", tmp_path / "no" / "p.embx")


def test_a_mistyped_command_lists_the_real_ones(refusal):
    assert "neighbors" in refusal("neighbours")
