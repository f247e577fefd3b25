"""Named arrays ride along with a result, through a project file and back."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.models.registry import MODELS
from explorer.space.model import Model
from explorer.storage.project import Project, open_project, save_project

PARAMETERS = {
    "layer.0.weight": np.arange(24, dtype=np.float32).reshape(2, 3, 4),
    "matrix": np.eye(2, dtype=np.float32),
    "bias": np.float32([0.5, -1]),
    "keys": np.array([0, 7, 2**40]),
}


@pytest.fixture
def reopen(fitted, tmp_path, monkeypatch):
    shapes = {name: array.shape for name, array in PARAMETERS.items()}
    kind = replace(MODELS["lsa"], is_whole=lambda result: result.parameter_shapes == shapes)
    trained = fitted("lsa", ["a b c", "b c d"])
    monkeypatch.setitem(MODELS, "lsa", replace(kind, language_model=MODELS["nplm"].language_model))

    def through_a_file(parameters):
        model = Model(replace(trained.result, parameters=parameters), trained.view)
        finish(save_project(Project({model.corpus: model.view.cleaning}, (model,)), tmp_path / "p.embx"))
        return finish(open_project(tmp_path / "p.embx")).models[0].result.parameters

    return through_a_file


def test_parameters_keep_their_names_shapes_and_types(reopen):
    found = reopen(PARAMETERS)
    assert list(found) == list(PARAMETERS)
    for name, array in PARAMETERS.items():
        np.testing.assert_array_equal(found[name], array, strict=True)


@pytest.mark.parametrize(
    "change", [{"bias": np.float32([1, np.nan])}, {"bias": np.float32([1])}, {"keys": np.array([0, -1, 2])}]
)
def test_parameters_that_do_not_fit_are_refused(reopen, change):
    with pytest.raises(UserError, match="damaged"):
        reopen(PARAMETERS | change)
