"""Why two words are close: a model learns from the words around each, so it is those that they have in common."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message, UserError
from explorer.core.settings import declarations
from explorer.core.work import Progress, Work
from explorer.corpus.companions import REACH, Surroundings
from explorer.corpus.concordance import Meetings
from explorer.space.model import Model, best
from explorer.space.neighbours import term_vector
from explorer.space.query import Found, look_up

_LISTED = 100
_BEYOND_CHANCE = 3.84  # G² at the 5% level
_NEAR_RANK, _NEAR_SHARE = 10, 0.05  # Words are close if either is within this rank, or this share of the vocabulary.
_READING = Progress(Message("Reading the words around them"))


class Side(NamedTuple):
    word: str
    row: int | None  # None for a word built from subwords
    uses: int  # 0 if it is not known
    rank: int  # among the other's neighbours, from 1


class Link(NamedTuple):
    """A third word, and how it stands to each of the two."""

    row: int
    word: str
    figures: tuple[float, float]  # for a context, the sentences where it is near each; for a neighbour, its cosines
    score: float


@dataclass(frozen=True, eq=False)
class Contexts:
    reach: int  # kept words to each side, inside the sentence
    is_window: bool  # whether that is the model's own window
    shared: list[Link]
    own: tuple[list[Link], list[Link]]  # typical of the one, and not of the other
    together: int  # the sentences in which the two are near each other
    surroundings: tuple[Surroundings, Surroundings]

    def examples(self, context: int) -> list[Meetings]:
        """For each of the two, the sentences that a link's figure counts."""
        return [each.meetings(context) for each in self.surroundings]


@dataclass(frozen=True, eq=False)
class Closeness:
    model: Model
    sides: tuple[Side, Side]
    cosine: float
    neighbours: list[Link]  # near both, which is all that vectors alone can say
    contexts: Contexts | None  # None without text, or for a word that the text lacks

    @property
    def is_close(self) -> bool:
        return min(side.rank for side in self.sides) <= max(_NEAR_RANK, _NEAR_SHARE * len(self.model.vocabulary))


def explain_closeness(first: str, second: str, model: Model) -> Work[Closeness]:
    """Each is looked up as in the search box, and must come to one word."""
    terms = [(yield from _one_word(first, model)), (yield from _one_word(second, model))]
    if terms[0].label == terms[1].label:
        raise UserError("Both are “{word}”. Type another word to compare it with.", word=terms[0].label)
    vectors = [term_vector(term, model) for term in terms]
    cosine, cosines = float(vectors[0] @ vectors[1]), np.array([model.cosines(vector) for vector in vectors])
    rows = [row for term in terms for row in term.rows]
    cosines[:, rows] = -np.inf
    one, other = (
        _side(term, model, 1 + int(np.count_nonzero(rivals > cosine)))
        for term, rivals in zip(terms, cosines[::-1], strict=True)
    )
    contexts = (yield from _contexts(model, *rows)) if model.view and len(rows) == 2 else None
    return Closeness(
        model, (one, other), cosine, _links(model.vocabulary.words, cosines.min(axis=0), cosines), contexts
    )


def _one_word(text: str, model: Model) -> Work[Found]:
    if not text.strip():
        raise UserError("Type two words to see what they have in common.")
    query = yield from look_up(text.strip(), model)
    if query.is_formula or len(query.rows) > 1:
        raise UserError("“{text}” is read as {words}. Type one word.", text=text[:80], words=str(query)[:80])
    return query.terms[0]


def _side(term: Found, model: Model, rank: int) -> Side:
    if term.from_subwords:
        return Side(term.label, None, 0, rank)
    return Side(term.label, term.rows[0], int(model.vocabulary.counts[term.rows[0]]), rank)


def _contexts(model: Model, first: int, second: int) -> Work[Contexts]:
    assert model.view
    window, surroundings, sentences, scores = _window(model), [], [], []
    for row in (first, second):
        yield _READING
        surroundings.append(Surroundings(model.view, row, window or REACH))
        yield _READING
        near, shared = surroundings[-1].counts()
        sentences.append(shared)
        scores.append(np.maximum(surroundings[-1].scores(near), 0))
    words, figures, (one, other) = model.view.vocabulary.words, np.array(sentences), scores
    one[second] = other[first] = 0
    # The geometric mean is high only for a context that is typical of both.
    both, firsts, seconds = (
        sorted(_links(words, ranking, figures), key=_doubts)
        for ranking in (np.sqrt(one * other), one * (other == 0), other * (one == 0))
    )
    together, pair = int(figures[0, second]), (surroundings[0], surroundings[1])
    return Contexts(window or REACH, window is not None, both, (firsts, seconds), together, pair)


def _doubts(link: Link) -> tuple[bool, bool]:
    """A low score can be chance, and one sentence proves little."""
    return link.score < _BEYOND_CHANCE, max(link.figures) == 1


def _window(model: Model) -> int | None:
    settings = model.result.settings
    applies = any(each.name == "window" and each.applies(settings) for each in declarations(type(settings)))
    return getattr(settings, "window", None) if applies else None


def _links(words: list[str], scores: np.ndarray, figures: np.ndarray) -> list[Link]:
    rows = best(np.where(scores > 0, scores, -np.inf), _LISTED).tolist()
    return [Link(row, words[row], tuple(figures[:, row].tolist()), float(scores[row])) for row in rows]
