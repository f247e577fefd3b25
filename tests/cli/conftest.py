import json

import numpy as np
import pytest

from explorer.cli import main

ANIMALS, FRUITS = ["cat", "dog", "horse", "sheep"], ["apple", "pear", "plum", "grape"]


@pytest.fixture
def run(capsys):
    """The command's JSON, given that it succeeds."""

    def command(*arguments):
        status, (out, err) = main([*map(str, arguments), "--json"]), capsys.readouterr()
        assert status == 0, err
        return json.loads(out)

    return command


@pytest.fixture
def refusal(capsys):
    """The command's message, given that it is refused."""

    def command(*arguments):
        status, (out, err) = main([*map(str, arguments), "--json"]), capsys.readouterr()
        assert (status, out) == (2, "")
        return err

    return command


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    """400 rows of 8 words: even rows name animals, odd rows fruits."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("cli") / "rows.csv"
    rows = [
        f"{' '.join(rng.choice(FRUITS if row % 2 else ANIMALS, 8))},{'fruit' if row % 2 else 'animal'},"
        f"{row % 10},2024-{row % 4 + 1:02}-15"
        for row in range(400)
    ]
    path.write_text("\n".join(["text,label,rating,date", *rows, ",animal,1,2024-01-01"]))
    return path


@pytest.fixture(scope="session")
def project(table):
    path = table.with_name("rows.embx")
    assert main(["train", str(table), "--dim", "16", "--epochs", "10", "--out", str(path)]) == 0
    return path
