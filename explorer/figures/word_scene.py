"""A map of words as a scene."""

from collections.abc import Sequence

import numpy as np

from explorer.core.messages import Message
from explorer.figures.captions import map_caption
from explorer.figures.scene import Mark, Role, Scene, framed
from explorer.figures.theme import GROUP_COLOURS
from explorer.maps.analogy import formula_lines
from explorer.maps.colourings import Colouring
from explorer.maps.word_map import WordMap
from explorer.space.neighbours import Answer
from explorer.space.query import Found

_NEIGHBOURS_MARKED = 10
_ANSWERS_MARKED = 4


def map_scene(
    word_map: WordMap,
    answer: Answer | None = None,
    colouring: Colouring | None = None,
    pinned: Sequence[str] = (),
    selected: np.ndarray | None = None,
) -> Scene:
    """`answer` must come from the same vocabulary as the map, and `selected` are rows of it."""
    model = word_map.model
    # Every model of one view names its points by the same list, so that their maps can turn into one another.
    words = (model.view or model).vocabulary.words
    marked, arrows, ties = _marked_rows(answer, word_map.is_linear) if answer else ([], [], [])
    taken = [item for item, _ in marked]
    marked += [
        (row, Role.PINNED) for word in pinned if (row := model.vocabulary.find(word)) is not None and row not in taken
    ]
    rows = iter(word_map.positions([item for item, _ in marked if not isinstance(item, Found)]))
    places = [word_map.position_of(item) if isinstance(item, Found) else next(rows) for item, _ in marked]
    groups = colouring.members if colouring else word_map.groups.members % GROUP_COLOURS
    if selected is not None:
        groups = np.where(np.isin(word_map.rows, selected), groups, -1)
    return Scene(
        words,
        groups.astype(np.int32, copy=False),
        tuple(
            Mark(at.label, role) if isinstance(at, Found) else Mark(words[at], role, word_map.point_of(at))
            for at, role in marked
        ),
        framed(np.vstack([word_map.points, *places]), word_map.points),
        arrows,
        ties,
        map_caption(word_map, _contents(word_map)),
        word_map.is_moving,
        legend=colouring.names if colouring else (),
        is_ordered=bool(colouring and colouring.is_ordered),
        rows=word_map.chosen,
        regions=() if colouring or selected is not None else word_map.regions,
    )


def _contents(word_map: WordMap) -> Message:
    shown, total = len(word_map.points), len(word_map.model.vocabulary)
    if shown == total:
        return Message("{count:,} {count:word/words}", count=shown)
    if word_map.chosen is None:
        return Message("the top {shown:,} of {total:,} words", shown=shown, total=total)
    return Message("{count:,} chosen {count:word/words}", count=shown)


def _marked_rows(answer: Answer, is_linear: bool) -> tuple[list[tuple[int | Found, Role]], list, list]:
    """A word built from subwords has no row, and stands for itself."""
    query = answer.query
    asked: list[int | Found] = [item for term in query.terms for item in term.rows or (term,)]
    found = [neighbour.row for neighbour in answer.neighbours]
    if query.is_formula:
        marked = [(row, Role.TERM) for row in asked]
        marked += [(row, Role.NEIGHBOUR if rank else Role.FOCUS) for rank, row in enumerate(found[:_ANSWERS_MARKED])]
        # t-SNE does not keep directions, so arrows on it would mislead.
        drawable = is_linear and len(asked) == len(query.terms)
        return marked, *(formula_lines(answer) if drawable else ([], []))
    rows = list(dict.fromkeys(asked))[:_NEIGHBOURS_MARKED]
    marked = [(row, Role.FOCUS if len(rows) == 1 else Role.TERM) for row in rows]
    marked += [(row, Role.NEIGHBOUR) for row in found[:_NEIGHBOURS_MARKED]]
    return marked, [], [(0, number) for number in range(1, len(marked))] if len(rows) == 1 else []
