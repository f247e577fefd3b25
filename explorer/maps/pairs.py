"""Several pairs of words as arrows, which are parallel if the pairs share a relation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.core.messages import UserError
from explorer.maps.analogy import Diagram
from explorer.maps.pca import pca
from explorer.space.model import Model, unit
from explorer.space.neighbours import term_vectors
from explorer.space.query import Found

MOST_WORDS = 80
_FAINTEST = 0.05  # A direction in which the pairs hardly differ would magnify noise.
_SHARED = 0.15  # the least cosine with the other arrows' mean at which a pair shares their relation


class Pairs(NamedTuple):
    diagram: Diagram  # with ties instead of arrows for the strays
    agreement: float | None  # the mean cosine between two arrows, before they are flattened
    strays: list[tuple[str, str]]


def draw_pairs(words: Sequence[Found | None], model: Model) -> Pairs:
    """Across runs the mean arrow, and up a direction that spaces the pairs. A pair with a missing word is left out.

    Seen along their own mean, even unrelated arrows lean one way. So the agreement and the strays are measured in all
    dimensions, each arrow against the others alone.
    """
    if len(words) % 2:
        raise UserError("One word lacks its partner. Type two words for each pair, such as 한국 서울, 일본 도쿄.")
    pairs = list(
        dict.fromkeys((one, other) for one, other in zip(words[::2], words[1::2], strict=True) if one and other)
    )
    if not pairs:
        raise UserError("The model knows both words of none of these pairs.")
    terms = [term for pair in pairs for term in pair]
    vectors = term_vectors(terms, model)
    arrows, middles = unit(vectors[1::2] - vectors[::2]), (vectors[1::2] + vectors[::2]) / 2
    across = unit(arrows.sum(axis=0))
    middles -= np.outer(middles @ across, across)
    rungs = pca(middles)[:, 0].argsort().argsort() - (len(pairs) - 1) / 2
    up = unit(np.linalg.lstsq(middles - middles.mean(axis=0), rungs, rcond=_FAINTEST)[0])
    is_stray = (np.sum(arrows * unit(arrows.sum(axis=0) - arrows), axis=1) < _SHARED) & (len(pairs) > 1)
    lines = [(2 * number, 2 * number + 1) for number in range(len(pairs))]
    diagram = Diagram(
        [term.label for term in terms],
        vectors @ np.column_stack([across, up]),
        [line for line, strays in zip(lines, is_stray, strict=True) if not strays],
        [line for line, strays in zip(lines, is_stray, strict=True) if strays],
    )
    cosines = (arrows @ arrows.T)[np.triu_indices(len(pairs), 1)]
    strays = [(diagram.words[start], diagram.words[end]) for start, end in diagram.ties]
    return Pairs(diagram, float(cosines.mean()) if len(cosines) else None, strays)
