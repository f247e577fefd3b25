"""Every command that takes a model, against every kind: a result where it can give one, and otherwise a message."""

import json
import os

import pytest

from explorer.cli import main
from explorer.core.work import finish
from explorer.models.registry import MODELS
from explorer.space.model import IMPORTED
from explorer.space.predicting import task_of
from explorer.storage.project import Project, open_project, save_project
from explorer.storage.vectors import open_vectors
from tests.kinds import WITHOUT_EXTRA
from tests.stand_ins import stand_in


@pytest.mark.skipif(not os.environ.get("EXPLORER_TEST_SLOW"), reason="slow: set EXPLORER_TEST_SLOW=1")
@pytest.mark.parametrize("name", [*MODELS, IMPORTED])
def test_every_command_answers_or_explains(name, table, project, run, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, view = tmp_path / "model.embx", finish(open_project(project)).models[0].view
    if name == IMPORTED:
        run("export", project, "--out", source := tmp_path / "vectors.txt")
    elif name in WITHOUT_EXTRA:
        run("train", table, "--model", name, "--dim", 8, "--epochs", 3, "--out", source)
    else:
        finish(save_project(Project({view.corpus: view.cleaning}, (stand_in(name, view),)), source))
    model = finish(open_vectors([source])) if name == IMPORTED else finish(open_project(source)).models[0]
    (tmp_path / "words.csv").write_text("cat,dog,9\ncat,pear,1\nplum,pear,8\ndog,plum,2")
    (tmp_path / "texts.csv").write_text("cat dog,dog horse,9\ncat dog,pear plum,1\nplum pear,pear grape,8")
    words, documents = model.has_words, model.view and model.has_vectors
    can_infer = documents and name != "encoder"  # Its stand-in names an encoder that is not there.
    commands = {
        "neighbors SOURCE cat": words,
        "neighbors SOURCE cat-dog+pear --method mul": words,
        "similar SOURCE cat": can_infer,
        "classify SOURCE --out classified.csv": documents,
        "rows SOURCE --out rows.csv": documents,
        "map SOURCE --method pca --out words.tsv": words,
        "map SOURCE --method pca --documents --out documents.tsv": documents,
        "export SOURCE --out words.txt": words,
        "export SOURCE --documents --format npz --out documents.npz": documents,
        "topics SOURCE": model.result.topics,
        "evaluate SOURCE words.csv": words,
        "evaluate SOURCE texts.csv": words or can_infer,
        "predict SOURCE cat": task_of(model),
        "train TABLE --model cbow --epochs 1 --from SOURCE --out further.embx": model.result.word_vectors is not None,
    }
    if model.view:
        commands |= dict.fromkeys(["inspect SOURCE", "words SOURCE", "appears-with cat SOURCE"], True)
    for command, can_answer in commands.items():
        places = {"SOURCE": str(source), "TABLE": str(table)}
        status, (out, err) = (
            main([*(places.get(each, each) for each in command.split()), "--json"]),
            capsys.readouterr(),
        )
        assert status == (0 if can_answer else 2), (command, err)
        assert json.loads(out) and "NaN" not in out if can_answer else err.strip().endswith(".")
