"""LSA: the truncated SVD of the PPMI matrix or of the TF-IDF matrix (Deerwester et al., 1990)."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.corpus.stream import WordStream
from explorer.models.cooccurrence import WINDOW, distance_setting
from explorer.models.kind import COUNTING, Estimate, ModelKind
from explorer.models.ppmi import ppmi_cost, ppmi_matrix, smoothing_setting
from explorer.models.result import History, Result, inferring
from explorer.models.settings import automatic_dimensions, dimensions_setting, fill_automatic, window_setting
from explorer.models.svd import svd_cost, truncated_svd
from explorer.models.term_counts import apply_tfidf, expected_terms, fit_tfidf, terms_cost
from explorer.models.timing import timed

_PASSES = 6
_PRODUCTS_AT_ONCE = 30_000_000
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
        (matrix, weighing), idf = (yield from timed(making)), None
    else:
        (matrix, idf), weighing = yield from timed(fit_tfidf(stream))
    svd, reducing = yield from timed(truncated_svd(matrix, settings.dim, _PASSES))
    scales = svd.values**settings.singular_power
    return Result(
        "lsa",
        replace(settings, dim=len(svd.values)),
        stream.vocabulary,
        History.without_epochs(weighing + reducing),
        (svd.left if over_ppmi else svd.right) * scales,
        singular_values=svd.values,
        document_vectors=None if over_ppmi else svd.left * scales,
        idf=idf,
    )


def _infer(result: Result, stream: WordStream) -> Work[np.ndarray]:
    """Folding in: as X = UΣVᵀ, a row x has the place xVΣ⁻¹ among the rows of U."""
    assert result.idf is not None and result.word_vectors is not None and result.singular_values is not None
    matrix = yield from apply_tfidf(stream, result.idf)
    vectors = np.empty((len(matrix), len(result.singular_values)), np.float32)
    for rows, piece in matrix.pieces(_PRODUCTS_AT_ONCE // vectors.shape[1]):
        yield inferring(rows.start / len(matrix))
        vectors[rows] = piece.as_scipy() @ result.word_vectors / result.singular_values
    return vectors


def _is_whole(result: Result) -> bool:
    if not result.has_documents:
        return True
    documents, values = result.document_vectors, result.singular_values
    if documents is None or values is None or result.idf is None:
        return False
    return documents.shape[1] == len(values) and values.min() > 0


def _cost(settings: LsaSettings, stream: WordStream) -> Estimate:
    assert settings.dim
    if settings.matrix == "ppmi":
        return ppmi_cost(stream, settings.window, settings.by_distance, settings.dim, _PASSES)
    documents = len(stream.document_bounds) - 1
    counting, cells = terms_cost(stream), expected_terms(stream)
    reducing = svd_cost(documents, len(stream.vocabulary), cells, settings.dim, _PASSES)
    return Estimate(counting.seconds + reducing.seconds, counting.bytes + reducing.bytes)


LSA = ModelKind(
    name="lsa",
    label=mark("LSA"),
    summary=mark("Compresses a table of weighted counts to its main dimensions; quick, and the same every time."),
    family=COUNTING,
    settings_type=LsaSettings,
    automatic=lambda settings, stream: fill_automatic(settings, dim=automatic_dimensions(len(stream.ids))),
    cost=_cost,
    learn=_train,
    infer=_infer,
    is_whole=_is_whole,
)
