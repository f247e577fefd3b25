"""What a word's vector is made of, for the models that can say."""

from typing import NamedTuple

from explorer.models.subwords import Share
from explorer.space.model import Model, best
from explorer.space.query import Found


class Context(NamedTuple):
    row: int
    word: str
    weight: float


def subword_shares(term: Found, model: Model) -> list[Share]:
    """The n-grams that carried a term built from subwords, the largest share first. None for any other term."""
    subwords = model.result.subwords
    return subwords.shares(term.label) if subwords and term.from_subwords else []


def strongest_contexts(row: int, model: Model, count: int) -> list[Context]:
    """The largest entries of a sparse vector, each of which is a word seen near this one. None for dense vectors."""
    if model.result.sparse_vectors is None:
        return []
    cells, words = model.result.sparse_vectors.between(row, row + 1), model.vocabulary.words
    strongest = best(cells.values, count)
    found = zip(cells.columns[strongest].tolist(), cells.values[strongest].tolist(), strict=True)
    return [Context(column, words[column], weight) for column, weight in found]
