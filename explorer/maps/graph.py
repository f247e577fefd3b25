"""A graph of neighbours that grows from one word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work
from explorer.maps.analogy import Diagram
from explorer.space.model import Model
from explorer.space.neighbours import answer
from explorer.space.query import Found, Query

MOST_OPENED = 30
_NEIGHBOURS = 7
_STEPS = 60
_WIDENING = np.array([1.5, 1])  # Labels are wider than they are tall, and so is the window.


class Graph(NamedTuple):
    diagram: Diagram
    opened: list[str]


def grow_graph(root: Query, opened: Sequence[str], model: Model) -> Work[Graph]:
    """Each opened word that is in the graph by its turn adds its neighbours. Earlier words stay near their places."""
    numbers, rows = {str(root): 0}, dict[str, int]()
    points, ties, done = np.zeros((1, 2)), list[tuple[int, int]](), list[str]()
    for word in dict.fromkeys([str(root), *opened[:MOST_OPENED]]):
        if word not in numbers:
            continue
        yield Progress(Message("Drawing the map"))
        query = Query((Found(word, 1, (rows[word],), word),)) if done else root
        for found in answer(query, model, _NEIGHBOURS).neighbours:
            rows[found.word] = found.row
            tie = numbers[word], numbers.setdefault(found.word, len(numbers))
            if tie[::-1] not in ties:
                ties.append(tie)
        done.append(word)
        turns = np.linspace(0, 2 * np.pi, len(numbers) - len(points), endpoint=False)
        sprouts = 1.2 * points[numbers[word]] + 0.5 * np.column_stack([np.sin(turns), np.cos(turns)])
        points = _relax(np.vstack([points, sprouts]), ties)
    return Graph(Diagram(list(numbers), points * _WIDENING, [], ties), done)


def _relax(points: np.ndarray, ties: list[tuple[int, int]]) -> np.ndarray:
    """Stress majorisation (Gansner, Koren and North, 2004): distances on the plane approach those along the lines."""
    from scipy.sparse.csgraph import shortest_path

    if not ties:
        return points
    links = np.zeros((len(points), len(points)))
    links[tuple(np.transpose(ties))] = 1
    wanted = shortest_path(links, directed=False)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(_STEPS):
        pulls = weights * wanted / np.maximum(np.linalg.norm(points[:, None] - points, axis=2), 1e-6)
        points = solve @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    return points
