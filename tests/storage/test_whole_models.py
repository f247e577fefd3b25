from dataclasses import replace

import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.storage.project import Project, open_project, save_project


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("pv-dm", lambda result: {"output_layer": None}),
        ("pv-dm", lambda result: {"null_vector": None}),
        ("pv-dm", lambda result: {"settings": replace(result.settings, combine="concatenation")}),
        ("pv-dbow", lambda result: {"settings": replace(result.settings, dim=3)}),
        ("pv-dbow", lambda result: {"settings": replace(result.settings, epochs=None)}),
        ("pv-dbow", lambda result: {"document_vectors": result.document_vectors * 0}),
        ("lda", lambda result: {"topics": None}),
        ("tfidf", lambda result: {"idf": None}),
        ("bow", lambda result: {"kind": "imported"}),
        ("fasttext", lambda result: {"subwords": replace(result.subwords, keys=None)}),
        ("skipgram", lambda result: {"document_vectors": result.word_vectors[:5]}),
    ],
)
def test_a_model_that_lacks_what_its_kind_needs_is_refused(project, tmp_path, kind, change):
    (model,) = (each for each in project.models if each.result.kind == kind)
    model = replace(model, result=replace(model.result, **change(model.result)))
    finish(save_project(Project(project.corpora, (model,)), tmp_path / "p.embx"))
    with pytest.raises(UserError, match="damaged"):
        finish(open_project(tmp_path / "p.embx"))
