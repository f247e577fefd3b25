"""Training further: a result's vectors as the starting point of a new model."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.core.messages import UserError
from explorer.core.settings import Settings, declarations
from explorer.core.work import Work
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.result import PREPARING, Result
from explorer.models.settings import MOST_DIMENSIONS, fill_automatic

_WORDS_AT_ONCE = 50_000
_SPELLINGS_AT_ONCE = 5000
_OF_ONE_RUN = {"dim", "epochs", "learning_rate", "threads", "subsample", "top_words"}
_RATE_SHARE = 0.5  # of the usual rate: the vectors need adjusting, not finding


@dataclass(frozen=True, eq=False)
class Carried:
    """What a start holds for some rows of the new vocabulary. Only a start of the same kind has the last two."""

    rows: np.ndarray
    inputs: np.ndarray
    outputs: np.ndarray | None = None
    biases: np.ndarray | None = None


def settings_to_continue(earlier: Settings) -> Settings:
    """An earlier run's settings, but automatic again where they follow the text, the start or the machine."""
    names = _OF_ONE_RUN & {each.name for each in declarations(type(earlier))}
    return replace(earlier, **dict.fromkeys(names))


def settings_for_start(settings: Settings, usual: Any, start: Result) -> Settings:
    if not hasattr(usual, "learning_rate") or start.word_vectors is None:
        return settings
    assert usual.learning_rate
    dim = min(start.word_vectors.shape[1], MOST_DIMENSIONS)
    return fill_automatic(settings, dim=dim, learning_rate=max(usual.learning_rate * _RATE_SHARE, 1e-5))


def check_start(start: Result, settings: Any) -> None:
    if start.word_vectors is None:
        raise UserError("Training cannot start from sparse vectors. Start from another model, such as LSA.")
    dim = start.word_vectors.shape[1]
    if dim > MOST_DIMENSIONS:
        raise UserError(
            "The starting vectors have {dim:,} dimensions, and training takes up to {limit:,}. Start from others.",
            dim=dim,
            limit=MOST_DIMENSIONS,
        )
    if dim != settings.dim:
        raise UserError(
            "The starting vectors have {dim} dimensions, not {wanted}. Set the dimensions to {dim}, or to automatic.",
            dim=dim,
            wanted=settings.dim,
        )


def carry_over(start: Result, kind: str, vocabulary: Vocabulary, length: float) -> Work[Carried]:
    """Vectors of another kind are scaled to the typical `length` that this kind trains well from."""
    assert start.word_vectors is not None
    sources = yield from _match(start.vocabulary, vocabulary)
    rows = np.flatnonzero(sources >= 0)
    inputs, outputs, biases = (
        None if matrix is None else matrix[sources[rows]]
        for matrix in (start.word_vectors, start.context_vectors, start.biases)
    )
    assert inputs is not None
    if start.kind != kind and start.subwords:
        missing = np.flatnonzero(sources < 0)
        found = [(rows, inputs)]
        subwords = replace(start.subwords, vectors=np.ascontiguousarray(start.subwords.vectors))  # once, not each time
        for part in np.array_split(missing, 1 + len(missing) // _SPELLINGS_AT_ONCE):
            yield PREPARING
            sums, counts = subwords.sums([vocabulary.words[row] for row in part])
            found.append((part[counts > 0], sums[counts > 0] / counts[counts > 0, None].astype(np.float32)))
        rows, inputs = map(np.concatenate, zip(*found, strict=True))
    lengths = np.sqrt(np.einsum("ij,ij->i", inputs, inputs, dtype=np.float64))
    if not lengths.any():
        raise UserError("The starting vectors have none of this text's words. Choose vectors of the same language.")
    if start.kind == kind:
        return Carried(rows, inputs, outputs, biases)
    typical = np.median(lengths[lengths > 0])
    scales = length / np.maximum(typical, lengths / 3)  # a few very long vectors would make training diverge
    return Carried(rows, (inputs * scales[:, None]).astype(np.float32))


def _match(known: Vocabulary, wanted: Vocabulary) -> Work[np.ndarray]:
    """The known row of each wanted word: as written, or else in another letter case, or else -1."""
    exact = np.full(len(wanted), -1)
    folded = {word.lower(): -1 for word in wanted.words}
    for first in range(0, len(known), _WORDS_AT_ONCE):
        yield PREPARING
        for source, word in enumerate(known.words[first : first + _WORDS_AT_ONCE], first):
            if (earlier := folded.get(key := word.lower())) is not None:
                folded[key] = source if earlier < 0 else earlier
                if word in wanted.index:
                    exact[wanted.index[word]] = source
    return np.where(exact >= 0, exact, [folded[word.lower()] for word in wanted.words])
