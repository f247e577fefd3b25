"""Two spaces side by side: their maps in one frame, and a word as each of them sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.contrasting.changes import Changes, centred, changed_words, shared_words
from explorer.contrasting.company import telling_company
from explorer.core.messages import Message, UserError
from explorer.core.work import Progress, Work
from explorer.corpus.concordance import Occurrences
from explorer.maps.clusters import find_groups
from explorer.maps.layout import align
from explorer.maps.placing import place
from explorer.maps.tsne import tsne
from explorer.space.model import Model, best, unit
from explorer.space.neighbours import Neighbour, term_vector
from explorer.space.query import Found, look_up

NEIGHBOURS = 20
MARKED = 8  # of them, on the map
_MOST_MAPPED = 1000
_USES_TO_MAP, _USES_TO_LIST = 5, 8
_ENOUGH_WORDS = 100


@dataclass(frozen=True, eq=False)
class Side:
    model: Model
    rows: np.ndarray  # of the mapped words, in its vocabulary
    points: np.ndarray


@dataclass(frozen=True, eq=False)
class Pairing:
    sides: tuple[Side, Side]
    words: list[str]  # on both maps
    colours: np.ndarray  # a cluster for each, the same on both
    shared: int  # all the words that both know
    changes: Changes


@dataclass(frozen=True, eq=False)
class Sighting:
    """A word on one side."""

    word: str = ""
    neighbours: tuple[Neighbour, ...] = ()
    points: np.ndarray | None = None  # the word's, and then those of the marked neighbours
    sentences: Occurrences | None = None
    company: Sequence[str] = ()  # far more often beside it in this text than in the other
    problem: UserError | None = None


def pair(left: Model, right: Model) -> Work[Pairing]:
    shared = yield from shared_words(left, right)
    changes = yield from changed_words(left, right, shared)
    yield Progress(Message("Drawing the map"))
    rows = shared.rows[:, : shared.common(_USES_TO_MAP)]
    vectors = aligned(centred(left, rows[0]), centred(right, rows[1]))[:, :_MOST_MAPPED]
    count = vectors.shape[1]
    colours = find_groups(unit(vectors.sum(axis=0))).members.astype(np.int32)
    # One layout of both: a word that means the same on each side lands in the same place.
    points = yield from tsne(np.vstack([*vectors]), perplexity=min(30.0, max(1.0, count / 4)))
    sides = Side(left, rows[0, :count], points[:count]), Side(right, rows[1, :count], points[count:])
    return Pairing(sides, shared.words[:count], colours, shared.total, changes)


def aligned(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Both, with the right turned onto the left (orthogonal Procrustes). Zeros fill out the narrower."""
    both = np.zeros((2, len(left), max(left.shape[1], right.shape[1])), np.float32)
    both[0, :, : left.shape[1]], both[1, :, : right.shape[1]] = left, right
    both[1] = align(both[1], both[0])
    return both


def sight(text: str, pairing: Pairing) -> Work[list[Sighting]]:
    found, rows = [], []
    for side in pairing.sides:
        try:
            query = yield from look_up(text, side.model)
            if query.is_formula:
                raise UserError("Type one word, not a formula.")
            found.append(_sighting(query.terms[0], side))
            rows.append(query.rows)
        except UserError as problem:
            found.append(Sighting(problem=problem.with_traceback(None)))
    left, right = (side.model.view for side in pairing.sides)
    if left and right and pairing.changes.is_in_text and list(map(len, rows)) == [1, 1]:
        companies = yield from telling_company(left, right, (rows[0][0], rows[1][0]))
        return [replace(each, company=company) for each, company in zip(found, companies, strict=True)]
    return found


def _sighting(term: Found, side: Side) -> Sighting:
    model = side.model
    words, counts = model.vocabulary.words, model.vocabulary.counts
    cosines = model.cosines(term_vector(term, model))
    cosines[list(term.rows)] = -np.inf
    # A word seen a few times lies beside whatever it was seen with, and would crowd out the telling ones.
    cosines[counts < min(_USES_TO_LIST, counts[:_ENOUGH_WORDS].min())] = -np.inf
    rows = best(cosines, NEIGHBOURS).tolist()
    dense = model.dense
    vectors = np.vstack([term_vector(term, dense), dense.unit_vectors(rows[:MARKED])])
    points = place(vectors, side.points, lambda part: dense.unit_vectors(side.rows[part]), is_linear=False)
    mapped = {row: at for at, row in enumerate(side.rows.tolist())}
    own_row = term.rows[0] if len(term.rows) == 1 else -1
    for number, row in enumerate([own_row, *rows[:MARKED]]):
        if row in mapped:
            points[number] = side.points[mapped[row]]
    return Sighting(
        term.label,
        tuple(Neighbour(row, words[row], float(cosines[row])) for row in rows),
        points,
        Occurrences(model.view, own_row) if model.view and own_row >= 0 else None,
    )
