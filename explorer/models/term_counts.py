"""Bag of words and TF-IDF: a sparse row for each document, with a column for each word."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.models.kind import COUNTING_DOCUMENTS, SIMILAR_DOCUMENTS, Estimate, ModelKind
from explorer.models.result import History, Result
from explorer.models.sparse import SparseRows, runs
from explorer.models.timing import timed

_WORDS_AT_ONCE = 500_000
_CELLS_AT_ONCE = 1_500_000
_WEIGHING = Progress(Message("Weighing the counts"))


@dataclass(frozen=True)
class TfidfSettings(Settings):
    weighting: str = setting(
        "plain",
        label="Weighting",
        help="The plain form gives 0 to a word in every document; scikit-learn's never does, and evens out lengths.",
        choices={"plain": "Count × log10(N / df)", "smoothed": "Smoothed, as in scikit-learn"},
        main=True,
    )


def count_terms(stream: WordStream) -> Work[SparseRows]:
    """The document-term matrix. Each row's columns are in rising order."""
    from scipy.sparse import csr_array

    bounds, stage, parts = stream.document_bounds, Message("Counting each document's words"), []
    for first, end in runs(bounds, _WORDS_AT_ONCE):
        yield Progress(stage, first / len(bounds))
        ids = stream.ids[bounds[first] : bounds[end]].copy()
        shape = end - first, len(stream.vocabulary)
        counts = csr_array((np.ones(len(ids), np.float32), ids, bounds[first : end + 1] - bounds[first]), shape)
        counts.sum_duplicates()
        parts.append(SparseRows.of(counts))
    return (yield from SparseRows.stack(parts, Progress(stage, 1.0)))


def fit_tfidf(stream: WordStream, smoothed: bool = False) -> Work[tuple[SparseRows, np.ndarray]]:
    """The matrix, and each word's IDF."""
    matrix = yield from count_terms(stream)
    _, idf = yield from fit_idf(matrix, smoothed)
    if not idf.any():
        raise UserError(
            "Every word occurs in every document, so TF-IDF is all zeros. Add documents, or choose another model."
        )
    return (yield from _weigh(matrix, idf, smoothed)), idf


def fit_idf(counts: SparseRows, smoothed: bool = False) -> Work[tuple[np.ndarray, np.ndarray]]:
    """How many documents have each word, and its IDF. A word that no document has weighs 0."""
    frequencies, documents = np.zeros(counts.width), len(counts)
    for _, piece in counts.pieces(_CELLS_AT_ONCE):
        yield _WEIGHING
        frequencies += np.bincount(piece.columns, minlength=counts.width)
    if smoothed:
        weights = np.log((1 + documents) / (1 + frequencies)) + 1
    else:
        weights = np.log10(documents / np.maximum(frequencies, 1))
    return frequencies, np.where(frequencies > 0, weights, 0).astype(np.float32)


def apply_tfidf(stream: WordStream, idf: np.ndarray, smoothed: bool = False) -> Work[SparseRows]:
    return (yield from _weigh((yield from count_terms(stream)), idf, smoothed))


def _weigh(counts: SparseRows, idf: np.ndarray, to_unit_length: bool) -> Work[SparseRows]:
    """In place."""
    for _, piece in counts.pieces(_CELLS_AT_ONCE):
        yield _WEIGHING
        piece.values[:] *= idf.take(piece.columns)
        if to_unit_length:
            lengths = np.sqrt(piece.row_sums(piece.values**2))
            piece.values[:] /= piece.spread(np.where(lengths > 0, lengths, 1))
    return counts


def expected_terms(stream: WordStream) -> float:
    """The cells of the matrix that are not zero, in ordinary text."""
    return min(0.7 * len(stream.ids), stream.document_count * len(stream.vocabulary))


def terms_cost(stream: WordStream) -> Estimate:
    return Estimate(3e-8 * len(stream.ids), int(8 * expected_terms(stream)))


def _train_bow(stream: WordStream, settings: Settings) -> Work[Result]:
    counts, seconds = yield from timed(count_terms(stream))
    return Result("bow", settings, stream.vocabulary, History.without_epochs(seconds), document_terms=counts)


def _train_tfidf(stream: WordStream, settings: TfidfSettings) -> Work[Result]:
    (matrix, idf), seconds = yield from timed(fit_tfidf(stream, settings.weighting == "smoothed"))
    return Result("tfidf", settings, stream.vocabulary, History.without_epochs(seconds), document_terms=matrix, idf=idf)


def _infer_tfidf(result: Result, stream: WordStream) -> Work[SparseRows]:
    assert isinstance(result.settings, TfidfSettings) and result.idf is not None
    return apply_tfidf(stream, result.idf, result.settings.weighting == "smoothed")


BOW = ModelKind(
    name="bow",
    label=mark("Bag of words"),
    summary=mark("Describes a document by how often it uses each word, whatever their order."),
    family=COUNTING_DOCUMENTS,
    settings_type=Settings,
    keeps_every_word=True,
    needs_neighbours=False,
    automatic=lambda settings, _: settings,
    cost=lambda _, stream: terms_cost(stream),
    learn=_train_bow,
    infer=lambda _, stream: count_terms(stream),
    is_whole=lambda result: result.document_terms is not None,
)
TFIDF = ModelKind(
    name="tfidf",
    label=mark("TF-IDF"),
    summary=mark("Counts a document's words, and weighs most those that few other documents use."),
    family=COUNTING_DOCUMENTS,
    goal=SIMILAR_DOCUMENTS,
    settings_type=TfidfSettings,
    keeps_every_word=True,
    needs_neighbours=False,
    automatic=lambda settings, _: settings,
    cost=lambda _, stream: terms_cost(stream),
    learn=_train_tfidf,
    infer=_infer_tfidf,
    is_whole=lambda result: result.document_terms is not None and result.idf is not None,
)
