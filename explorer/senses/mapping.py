"""A word's uses laid out at every layer of a reader, so that one map can glide into the next."""

from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message
from explorer.core.work import Progress, Work, relay
from explorer.encoders.reader import Reader, Reading
from explorer.maps.layout import align
from explorer.maps.pca import pca
from explorer.maps.tsne import PERPLEXITY, refine, tsne
from explorer.senses.grouping import directions, nearest
from explorer.senses.uses import Uses

_FROM_NEXT_LAYER = ((4.0, 40), (1.0, 110))  # t-SNE's exaggeration and steps
_FEWEST_FOR_TSNE = 20


@dataclass(frozen=True, eq=False)
class UseMap:
    uses: Uses
    reading: Reading
    points: np.ndarray  # layer, use, 2
    closest: list[np.ndarray | None]  # for each layer, each use's nearest; None where all uses are alike

    @property
    def is_linear(self) -> bool:
        return self.points.shape[1] < _FEWEST_FOR_TSNE

    def agreement(self, layer: int, groups: np.ndarray) -> float | None:
        """The share of uses whose nearest is in the same group."""
        closest = self.closest[layer]
        return None if closest is None else float(np.mean(groups[closest] == groups))


def map_uses(uses: Uses, reader: Reader) -> Work[UseMap]:
    reading = yield from reader.read(uses.places)
    layers, size, _ = reading.vectors.shape
    points, closest = np.zeros((layers, size, 2), np.float32), list[np.ndarray | None]([None] * layers)
    best = reading.best_layer
    for done, layer in enumerate([best, *range(best + 1, layers), *reversed(range(best))]):
        yield (progress := Progress(Message("Drawing the map"), done / layers))
        units = directions(reading.vectors[layer])
        if units.any():
            closest[layer] = nearest(units, 1)[:, 0]
            beside = points[layer - np.sign(layer - best)]
            points[layer] = yield from relay(_lay_out(units, beside), lambda _, shown=progress: shown)  # type: ignore[misc]
    return UseMap(uses, reading, points, closest)


def _lay_out(units: np.ndarray, beside: np.ndarray) -> Work[np.ndarray]:
    if len(units) < _FEWEST_FOR_TSNE:
        return align(pca(units), beside) if beside.any() else pca(units)
    perplexity = min(PERPLEXITY, len(units) / 6)
    if not beside.any():
        return (yield from tsne(units, perplexity))
    return align((yield from refine(units, beside, _FROM_NEXT_LAYER, perplexity=perplexity)), beside)
