from importlib.resources import files

import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.corpus import AnalysisSettings
from explorer.storage.samples import SAMPLES, open_sample


def tokens_of_document(analysis, document):
    place = analysis.document_starts[document]
    return [
        (
            analysis.forms[entry := analysis.tokens[at]],
            analysis.tags[entry],
            analysis.starts[at] - place,
            analysis.lengths[at],
        )
        for at in range(*analysis.document_bounds[document : document + 2])
    ]


@pytest.mark.parametrize(
    ("key", "documents", "checked"),
    [("ko-wiki", 3_000, 8), ("en-wiki", 1_800, 30), ("ko-news", 21_000, 300), ("ko-reviews", 24_000, 300)],
)
def test_the_shipped_analysis_is_the_analysers(key, documents, checked):
    corpus = finish(open_sample(key))
    assert (len(corpus.documents), corpus.sample) == (documents, key)
    rows = np.linspace(0, documents - 1, checked, dtype=int)
    fresh = finish(analyse(Texts.of(corpus.documents.texts[row] for row in rows), AnalysisSettings()))
    assert fresh.settings == corpus.analysis.settings
    for number, row in enumerate(rows):
        assert tokens_of_document(fresh, number) == tokens_of_document(corpus.analysis, row)


def test_the_samples_stay_under_25_mb():
    assert sum(len((files("explorer.sample_data") / f"{key}.embx").read_bytes()) for key in SAMPLES) < 25e6


def test_an_unknown_sample_lists_the_real_ones():
    with pytest.raises(UserError, match="sample:ko-wiki"):
        finish(open_sample("kowiki"))
