"""Any model's documents as vectors, and the nearest ones to a text."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError, mark
from explorer.core.work import Progress, Work
from explorer.corpus.stream import WordStream
from explorer.corpus.view import View, words_of
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.encoder import infer_texts, reads_text
from explorer.models.registry import MODELS
from explorer.models.result import Result
from explorer.models.sparse import SparseRows, WithZeros, runs
from explorer.space.copies import Copies, find_copies
from explorer.space.model import Model, best, unit
from explorer.space.pooling import USUAL_POOLING, Pooler
from explorer.space.rarity import document_frequencies

METRICS = {"cosine": mark("Cosine"), "euclidean": mark("Euclidean")}
NO_TEXT = mark("These vectors came without their text, so they have no documents. Open a corpus and train on it.")
MOST_SPARSE_CELLS_WRITTEN = 900_000_000  # 3.6 GB

_NUMBERS_AT_ONCE = 3_000_000


class Similar(NamedTuple):
    document: int
    score: float  # a cosine, or a distance
    copies: int = 1  # the documents with this very text, itself included


@dataclass(frozen=True, eq=False)
class DocumentSpace:
    model: Model
    view: View
    pooler: Pooler | None  # None if the model has vectors of its own for documents
    vectors: Any  # a row for each document: an array or, from a count model, SciPy's CSR
    squares: np.ndarray  # of their lengths
    is_blank: np.ndarray  # for each document, whether the model knows none of its words
    copies: Copies

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.vectors, np.ndarray)

    @cached_property
    def inverse_lengths(self) -> np.ndarray:
        return np.divide(1, np.sqrt(self.squares), out=np.zeros_like(self.squares), where=self.squares > 0)

    @property
    def written_out(self) -> Any:
        """The vectors, sparse ones with their zeros, for a reader that takes slices of rows."""
        if not self.is_sparse:
            return self.vectors
        height, width = self.vectors.shape
        if height * width > MOST_SPARSE_CELLS_WRITTEN:
            raise UserError(
                "With all their zeros, {documents:,} documents by {words:,} words are more than the {limit:,} "
                "numbers that can be written. Raise the minimum count, or train LSA, which compresses them.",
                documents=height,
                words=width,
                limit=MOST_SPARSE_CELLS_WRITTEN,
            )
        return WithZeros(SparseRows.of(self.vectors))

    def vector_of_text(self, text: str) -> Work[np.ndarray]:
        if reads_text(self.model.result):
            vector = (yield from infer_texts(self.model.result, [text]))[0]
            if not vector.any():
                raise UserError("The model knows none of the words in this text, so it cannot be compared.")
            return vector
        stream = yield from stream_of_text(text, self.view, self.model.vocabulary)
        if not len(stream.ids):
            raise UserError("The model knows none of the words in this text, so it cannot be compared.")
        vectors = yield from (self.pooler.pool(stream) if self.pooler else infer(self.model.result, stream))
        return _row(vectors, 0)

    def vector_of_document(self, document: int) -> np.ndarray:
        if self.is_blank[document]:
            raise UserError("The model knows none of the words in this text, so it cannot be compared.")
        return _row(self.vectors, document)

    def nearest(
        self, vector: np.ndarray, count: int, metric: str, leave_out: int | None = None, among: np.ndarray | None = None
    ) -> list[Similar]:
        """`among` is a mask of the documents. One with no known word is never found, and a text is found once."""
        if metric == "euclidean":
            closeness = 2 * (self.vectors @ vector) - self.squares
        elif vector.any():
            closeness = self.vectors @ unit(vector) * self.inverse_lengths
        else:
            raise UserError(
                "The words of this text weigh nothing in this model, as when every document has them, so it has no "
                "cosine. Add other words, or use Euclidean distance."
            )
        allowed = ~self.is_blank if among is None else among & ~self.is_blank
        if leave_out is not None:
            allowed[leave_out] = False
        copies = self.copies.collapse(allowed)
        closeness[copies == 0] = -np.inf
        found = best(closeness, count)
        if metric == "euclidean":
            # The expansion that ranks quickly loses digits near zero, so the distances shown are taken afresh.
            scores = self._distances(found, vector)
            order = np.argsort(scores, kind="stable")
            found, scores = found[order], scores[order]
        else:
            scores = np.clip(closeness[found], -1, 1)
        return list(map(Similar, found.tolist(), scores.tolist(), copies[found].tolist()))

    def _distances(self, documents: np.ndarray, vector: np.ndarray) -> np.ndarray:
        from scipy.sparse import csr_array

        origin = csr_array(vector[None])[np.zeros_like(documents)] if self.is_sparse else vector
        offsets = (self.vectors[documents] - origin).astype(np.float64)
        return np.sqrt((offsets * offsets).sum(axis=1))


def embed_documents(model: Model, pooling: str = USUAL_POOLING) -> Work[DocumentSpace]:
    """The model's own vectors for documents or, if it has none, its word vectors pooled."""
    view, pooler = view_of(model), None
    yield Progress(Message("Making document vectors"))
    if model.result.has_documents:
        vectors = own_vectors(model.result)
    else:
        pooler = yield from Pooler.of(model, view, pooling)
        vectors = yield from pooler.pool(view)
    squares = yield from squared_lengths(vectors)
    is_blank = squares == 0 if reads_text(model.result) else (yield from blank_documents(view, len(model.vocabulary)))
    yield from document_frequencies(view)  # so that keywords come at once
    copies = yield from find_copies(view.corpus.documents.texts)
    return DocumentSpace(model, view, pooler, vectors, squares, is_blank, copies)


def view_of(model: Model) -> View:
    if model.view is None:
        raise UserError(NO_TEXT)
    return model.view


def own_vectors(result: Result) -> Any:
    return result.document_vectors if result.document_terms is None else result.document_terms.as_scipy()


def infer(result: Result, stream: WordStream) -> Work[Any]:
    """New documents, in the form of `own_vectors`."""
    inference = MODELS[result.kind].infer
    assert inference is not None
    vectors = yield from inference(result, stream)
    return vectors.as_scipy() if isinstance(vectors, SparseRows) else vectors


def stream_of_text(text: str, view: View, vocabulary: Vocabulary) -> Work[WordStream]:
    """One document: the words that the vocabulary has, after the corpus's analysis and cleaning."""
    words = yield from words_of(unicodedata.normalize("NFC", text), view)
    row_of = {word: vocabulary.find(word) for word in set(words)}
    ids = np.array([row for word in words if (row := row_of[word]) is not None], np.int32)
    bounds = np.array([0, len(ids)], np.int64)
    return WordStream(vocabulary, ids, bounds, bounds)


def squared_lengths(vectors: Any) -> Work[np.ndarray]:
    squares = np.empty(vectors.shape[0], np.float32)
    is_dense = isinstance(vectors, np.ndarray)
    bounds = np.arange(len(squares) + 1) * vectors.shape[1] if is_dense else vectors.indptr
    for first, last in runs(bounds, _NUMBERS_AT_ONCE):
        yield Progress(Message("Making document vectors"))
        part = vectors[first:last]
        squares[first:last] = (part * part).sum(axis=1)
    return squares


def blank_documents(stream: WordStream, known_words: int) -> Work[np.ndarray]:
    """Which documents have none of the vocabulary's first words."""
    bounds = stream.document_bounds
    is_blank = np.diff(bounds) == 0
    if known_words < len(stream.vocabulary):
        for first, last in runs(bounds, _NUMBERS_AT_ONCE):
            yield Progress(Message("Making document vectors"))
            known = np.flatnonzero(stream.ids[bounds[first] : bounds[last]] < known_words)
            is_blank[first:last] = np.diff(known.searchsorted(bounds[first : last + 1] - bounds[first])) == 0
    return is_blank


def _row(vectors: Any, number: int) -> np.ndarray:
    return vectors[number] if isinstance(vectors, np.ndarray) else vectors[number : number + 1].toarray()[0]
