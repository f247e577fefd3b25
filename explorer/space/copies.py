"""Documents whose text is the same."""

from dataclasses import dataclass
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.messages import Message
from explorer.core.texts import Texts
from explorer.core.work import Progress, Work

_BYTES_AT_ONCE = 1_000_000

_found: "WeakKeyDictionary[Texts, Copies]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Copies:
    originals: np.ndarray  # for each document, the first with its text
    repeated: np.ndarray  # the documents that share their text, those of one text together and in order

    def collapse(self, allowed: np.ndarray) -> np.ndarray:
        """For the first allowed document with each text, how many allowed ones have it; 0 for every other."""
        counts = allowed.astype(np.int32)
        members = self.repeated[allowed[self.repeated]]
        starts = np.flatnonzero(np.diff(self.originals[members], prepend=-1))
        counts[members] = 0
        counts[members[starts]] = np.diff(starts, append=len(members))
        return counts


def find_copies(texts: Texts) -> Work[Copies]:
    if texts not in _found:
        first_with: dict[bytes, int] = {}
        originals, done = np.empty(len(texts), np.int32), 0
        for part in texts.parts(_BYTES_AT_ONCE):
            yield Progress(Message("Finding identical texts"), done / len(texts))
            data, spans = part.data.tobytes(), enumerate(pairwise(part.bounds.tolist()), done)
            originals[done : done + len(part)] = [first_with.setdefault(data[a:b], row) for row, (a, b) in spans]
            done += len(part)
        repeated = np.flatnonzero(np.bincount(originals)[originals] > 1)
        _found[texts] = Copies(originals, repeated[np.argsort(originals[repeated], kind="stable")])
    return _found[texts]
