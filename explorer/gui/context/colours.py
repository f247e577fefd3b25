"""What the colours of a word's uses stand for: the senses that were found, or their documents' labels."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from explorer.core.messages import tr
from explorer.gui.context.flow import ContextState
from explorer.senses import demo


class Groups(NamedTuple):
    members: np.ndarray
    names: list[str]


def groups_of(shown: ContextState) -> Groups:
    if not (shown.use_map and shown.senses and shown.answered):
        return Groups(np.zeros(0, np.intp), [])
    labels = shown.use_map.uses.labels if shown.shows_labels else []
    numbers = {label: number for number, (label, _) in enumerate(Counter(labels).most_common())}
    if not any(numbers):
        return Groups(shown.senses.members, shown.senses.names)
    names = [tr(demo.SENSES[label]) if shown.answered.source == "demo" else label or "–" for label in numbers]
    return Groups(np.array([numbers[label] for label in labels]), names)
