"""LSA: the truncated SVD of the PPMI matrix or of the TF-IDF matrix (Deerwester et al., 1990)."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.cooccurrence import WINDOW, distance_setting
from explorer.models.kind import COUNTING, Estimate, ModelKind
from explorer.models.ppmi import ppmi_cost, ppmi_matrix, smoothing_setting
from explorer.models.result import History, Result
from explorer.models.settings import automatic_dimensions, dimensions_setting, fill_automatic, window_setting
from explorer.models.sparse import SparseRows, runs
from explorer.models.svd import svd_cost, truncated_svd
from explorer.models.timing import timed

_PASSES = 6
_WORDS_AT_ONCE = 500_000
_OVER_PPMI = ("matrix", "ppmi")


@dataclass(frozen=True)
class LsaSettings(Settings):
    matrix: str = setting(
        "ppmi",
        label="Matrix",
        help="PPMI relates words that share neighbours; TF-IDF relates words that share documents.",
        choices={"ppmi": "Words × contexts (PPMI)", "tfidf": "Words × documents (TF-IDF)"},
        main=True,
    )
    dim: int | None = dimensions_setting()
    window: int = window_setting(WINDOW, _OVER_PPMI)
    by_distance: bool = distance_setting(_OVER_PPMI)
    smoothing: float = smoothing_setting(_OVER_PPMI)
    singular_power: float = setting(
        0.5,
        label="Singular value power",
        help="Each dimension is scaled by its singular value to this power: 1 is classic LSA, and 0 makes them equal.",
        low=0,
        high=1,
    )


def _train(stream: WordStream, settings: LsaSettings) -> Work[Result]:
    assert settings.dim
    over_ppmi = settings.matrix == "ppmi"
    if over_ppmi:
        making = ppmi_matrix(stream, settings.window, settings.by_distance, settings.smoothing)
    else:
        making = tfidf_matrix(stream)
    matrix, weighing = yield from timed(making)
    svd, reducing = yield from timed(truncated_svd(matrix, settings.dim, _PASSES))
    return Result(
        "lsa",
        replace(settings, dim=len(svd.values)),
        stream.vocabulary,
        History.without_epochs(weighing + reducing),
        (svd.left if over_ppmi else svd.right) * svd.values**settings.singular_power,
        singular_values=svd.values,
    )


def tfidf_matrix(stream: WordStream) -> Work[SparseRows]:
    """A row for each document: the raw count × log10(N / df)."""
    from scipy.sparse import csr_array

    size, bounds, stage = len(stream.vocabulary), stream.document_bounds, Message("Weighing the counts")
    parts, frequencies = [], np.zeros(size)
    for first, end in runs(bounds, _WORDS_AT_ONCE):
        yield Progress(stage, bounds[first] / bounds[-1])
        ids = stream.ids[bounds[first] : bounds[end]].copy()
        counts = csr_array(
            (np.ones(len(ids), np.float32), ids, bounds[first : end + 1] - bounds[first]), (end - first, size)
        )
        counts.sum_duplicates()
        parts.append(SparseRows.of(counts))
        frequencies += np.bincount(counts.indices, minlength=size)
    weights = np.log10(stream.document_count / np.maximum(frequencies, 1)).astype(np.float32)
    if not weights.any():
        raise UserError("Every word occurs in every document, so TF-IDF is all zeros. Add documents, or choose PPMI.")
    for part in parts:
        yield Progress(stage, 1.0)
        part.values[:] *= weights.take(part.columns)
    return (yield from SparseRows.stack(parts, Progress(stage, 1.0)))


def _cost(settings: LsaSettings, stream: WordStream) -> Estimate:
    assert settings.dim
    if settings.matrix == "ppmi":
        return ppmi_cost(stream, settings.window, settings.by_distance, settings.dim, _PASSES)
    documents = len(stream.document_bounds) - 1
    cells = min(0.7 * len(stream.ids), documents * len(stream.vocabulary))
    reducing = svd_cost(documents, len(stream.vocabulary), cells, settings.dim, _PASSES)
    return Estimate(3e-8 * len(stream.ids) + reducing.seconds, int(8 * cells + reducing.bytes))


LSA = ModelKind(
    name="lsa",
    label=mark("LSA"),
    summary=mark("Compresses a table of weighted counts to its main dimensions; quick, and the same every time."),
    family=COUNTING,
    settings_type=LsaSettings,
    automatic=lambda settings, stream: fill_automatic(settings, dim=automatic_dimensions(len(stream.ids))),
    cost=_cost,
    learn=_train,
)
