"""A model of the project as a reader of words in context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core.messages import Message
from explorer.core.texts import Texts
from explorer.core.work import Progress, Work
from explorer.corpus.analysing import analyse
from explorer.corpus.wording import Wording
from explorer.encoders.reader import Place, Reader, Reading
from explorer.models.elmo import ELMO, network_of
from explorer.models.elmo_network import DIRECTIONS, LAYERS
from explorer.models.language import EDGE, MARKS, UNKNOWN
from explorer.space.model import Model

_REACH = 48  # symbols on each side, with the word
_AT_ONCE = 100


def reader_of(model: Model) -> Reader | None:
    return _ElmoReader(model) if model.result.kind == ELMO.name and model.view else None


@dataclass(frozen=True)
class _ElmoReader:
    model: Model

    def read(self, places: Sequence[Place]) -> Work[Reading]:
        """Each layer's two directions side by side. A word of several morphemes is read at its first."""
        contexts = np.full((len(DIRECTIONS), len(places), _REACH), EDGE)
        shortened = 0
        for number, sides in enumerate((yield from self._sides(places))):
            shortened += max(map(len, sides)) > _REACH
            for direction, side in enumerate(sides):
                contexts[direction, number, : len(side)] = side[:_REACH]
        network, parts = network_of(self.model.result), []
        for first in range(0, len(places), _AT_ONCE):
            yield Progress(Message("Reading the sentences with {name}", name=ELMO.label), first / len(places))
            states = map(network.states, DIRECTIONS, contexts[:, first : first + _AT_ONCE])
            parts.append(np.concatenate(list(states), axis=2))
        return Reading(np.concatenate(parts, axis=1), LAYERS, shortened)

    def _sides(self, places: Sequence[Place]) -> Work[list[tuple[list[int], list[int]]]]:
        """The symbols from each word back to its sentence's start, and on to its end."""
        view = self.model.view
        assert view
        analysis = yield from analyse(Texts.of(place.sentence for place in places), view.corpus.analysis.settings)
        wording = Wording(analysis, view.cleaning)
        yield from wording.read()
        yield from wording.join_phrases(view.phrases)
        entries, starts, lengths = (
            np.concatenate([getattr(stretch, name) for stretch in wording.stretches])
            for name in ("entries", "starts", "lengths")
        )
        kept, rows = wording.kept[entries], dict[int, int | None]()
        entries, starts, ends = entries[kept], starts[kept], starts[kept] + lengths[kept]
        for entry in np.unique(entries).tolist():
            if len(rows) % _AT_ONCE == 0:
                yield Progress(Message("Counting words"))
            rows[entry] = view.vocabulary.find(wording.spellings[entry])
        symbols = [UNKNOWN if (row := rows[entry]) is None else MARKS + row for entry in entries.tolist()]
        bounds, sides = [*starts.searchsorted(analysis.document_starts), len(starts)], []
        for place, origin, first, end in zip(places, analysis.document_starts, bounds, bounds[1:], strict=False):
            at = first + np.count_nonzero(ends[first:end] <= origin + place.start)
            is_kept = at < end and starts[at] < origin + place.end
            word = symbols[at] if is_kept else UNKNOWN
            sides.append(([word, *reversed(symbols[first:at])], [word, *symbols[at + is_kept : end]]))
        return sides
