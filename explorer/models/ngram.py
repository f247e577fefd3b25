"""The n-gram model: maximum likelihood, and interpolated modified Kneser-Ney (Chen and Goodman, 1998).

Level k holds the contexts of k symbols, and what followed them, as sorted keys. A context's key is the number of
its nearer k - 1 symbols on the level below, times the count of symbols, plus its farthest symbol. An n-gram's key is
the number of its context, times the same, plus the symbol that followed. No context reaches past a line's start.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.core.messages import Message, mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Progress, Work, relay
from explorer.corpus.stream import WordStream
from explorer.models.kind import LANGUAGE, Estimate, ModelKind
from explorer.models.language import (
    AT_ONCE,
    EDGE,
    MARKS,
    TESTING,
    Lines,
    automatic_hold_out,
    hold_out_setting,
    lines_of,
)
from explorer.models.result import History, Result
from explorer.models.settings import fill_automatic
from explorer.models.timing import timed

_COUNTING = Message("Counting n-grams")
_FALLBACK_DISCOUNTS = np.array([0.5, 1, 1.5])  # for a text too small to estimate them from


@dataclass(frozen=True)
class NgramSettings(Settings):
    order: int = setting(
        3,
        label="n",
        help="Each word is predicted from the n − 1 before it; a larger n copies more of the text and needs more.",
        low=1,
        high=6,
        main=True,
    )
    estimator: str = setting(
        "kneser-ney",
        label="Estimator",
        help="Maximum likelihood gives no chance to an order of words that it has not seen; Kneser-Ney saves it some.",
        choices={"kneser-ney": "Kneser-Ney", "maximum-likelihood": "Maximum likelihood"},
        main=True,
    )
    hold_out: float | None = hold_out_setting()

    @property
    def is_smoothed(self) -> bool:
        return self.estimator == "kneser-ney"


class Level(NamedTuple):
    contexts: np.ndarray
    grams: np.ndarray
    counts: np.ndarray  # of each n-gram; below Kneser-Ney's top level, how many different symbols came before it


class Ngrams:
    def __init__(self, levels: list[Level], size: int, is_smoothed: bool) -> None:
        self.levels, self.size, self.width = levels, size, len(levels) - 1
        self._weights = [_weights(level, size, is_smoothed) for level in levels]

    def chances(self, contexts: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        """A context that never occurred leaves it to the longest that did."""
        chances = np.full(len(symbols), 1 / self.size)
        for level, (kept, spared), numbers in zip(self.levels, self._weights, self._numbers(contexts), strict=False):
            grams = _find(level.grams, numbers * self.size + symbols)
            chances = np.where(numbers < 0, chances, np.where(grams < 0, 0, kept[grams]) + spared[numbers] * chances)
        return chances

    def next_chances(self, context: np.ndarray) -> np.ndarray:
        return self.chances(context[None], np.arange(self.size))

    def reach(self, context: np.ndarray) -> int:
        return len(list(self._numbers(context[None]))) - 1

    def _numbers(self, contexts: np.ndarray) -> Iterator[np.ndarray]:
        """Of each context on each level, or -1, for as long as any occurred."""
        numbers = np.zeros(len(contexts), np.int64)
        yield numbers
        for level, farthest in zip(self.levels[1:], contexts.T, strict=True):
            numbers = _find(level.contexts, numbers * self.size + farthest)
            if numbers.max() < 0:
                return
            yield numbers


def _find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    if not len(keys):
        return np.full(len(wanted), -1)
    places = keys.searchsorted(wanted)
    return np.where(keys.take(places, mode="clip") == wanted, places, -1)


def _weights(level: Level, size: int, is_smoothed: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each n-gram's own chance, and the share that each context spares for the level below."""
    kinds, owners = np.minimum(level.counts, 3) - 1, level.grams // size
    taken = (_discounts(level.counts) if is_smoothed else np.zeros(3))[kinds]
    totals = np.bincount(owners, level.counts)
    return (level.counts - taken) / totals[owners], np.bincount(owners, taken) / totals


def _discounts(counts: np.ndarray) -> np.ndarray:
    """Taken from a count of 1, of 2, and of more."""
    having, count = np.bincount(np.minimum(counts, 5), minlength=6)[1:5], np.arange(1, 4)
    if not having.all():
        return _FALLBACK_DISCOUNTS
    discounts = count - (count + 1) * having[0] / (having[0] + 2 * having[1]) * having[1:] / having[:-1]
    return discounts if (discounts > 0).all() else _FALLBACK_DISCOUNTS


def _count(lines: Lines, settings: NgramSettings) -> Work[list[Level]]:
    """In groups by the symbol before, which share no context, so that no step is long and no sort is large."""
    groups = (yield from _grouped_places(lines)) if settings.order > 1 else []
    parts: list[list[Level]] = [[] for _ in range(settings.order - 1)]
    known = [0] * settings.order  # contexts so far, on each level
    for done, group in enumerate(groups):
        yield Progress(_COUNTING, done / len(groups))
        for depth, level in enumerate(_count_group(lines, np.concatenate(group), settings, known)):
            parts[depth].append(level)
        group.clear()
    levels = []
    while parts:
        yield Progress(_COUNTING, 1.0)
        levels.append(Level(*map(np.concatenate, zip(*parts.pop(0), strict=True))))
    counts = np.bincount(levels[0].grams % lines.size) if levels and settings.is_smoothed else lines.counts
    return [Level(np.zeros(1, np.int64), np.flatnonzero(counts), counts[counts > 0]), *levels]


def _grouped_places(lines: Lines) -> Work[list[list[np.ndarray]]]:
    shares = np.cumsum(lines.counts) // (AT_ONCE // 2)
    group_of_symbol = np.unique(shares, return_inverse=True)[1].astype(np.uint16)
    groups: list[list[np.ndarray]] = [[] for _ in range(group_of_symbol[-1] + 1)]
    for first in range(0, len(lines.symbols), AT_ONCE):
        yield Progress(_COUNTING)
        places = (first + np.flatnonzero(lines.is_learned[first : first + AT_ONCE])).astype(np.uint32)
        numbers = group_of_symbol[lines.symbols[places - 1]]
        ends = np.cumsum(np.bincount(numbers, minlength=len(groups)))
        for group, part in zip(groups, np.split(places[np.argsort(numbers, kind="stable")], ends[:-1]), strict=True):
            group.append(part)
    return groups


def _count_group(lines: Lines, places: np.ndarray, settings: NgramSettings, known: list[int]) -> list[Level]:
    """The levels from 1 up. Their contexts are numbered on from `known`, which grows."""
    levels: list[Level] = []
    symbols, numbers, first_below = lines.symbols[places], np.zeros(len(places), np.int64), 0
    for depth in range(1, settings.order):
        farthest = lines.symbols[places - depth]
        contexts, numbers = np.unique(numbers * lines.size + farthest, return_inverse=True)
        grams, counts = np.unique(numbers * lines.size + symbols, return_counts=True)
        if levels and settings.is_smoothed:
            below = levels[-1]
            nearer = contexts // lines.size + first_below
            shorter = below.grams.searchsorted(nearer[grams // lines.size] * lines.size + grams % lines.size)
            continued = np.bincount(shorter, minlength=len(below.grams))
            np.copyto(below.counts, continued, where=continued > 0)  # Nothing comes before the start of a line.
        levels.append(Level(contexts + first_below * lines.size, grams + known[depth] * lines.size, counts))
        first_below, known[depth] = known[depth], known[depth] + len(contexts)
        going_on = farthest != EDGE
        places, symbols, numbers = places[going_on], symbols[going_on], numbers[going_on]
    return levels


def _learn(stream: WordStream, settings: NgramSettings) -> Work[Result]:
    """Once the test is over, the held-out lines are counted too."""
    lines = yield from lines_of(stream, settings.hold_out or 0)
    held_out = None
    if len(lines.held_out):
        counting = relay(_count(lines, settings), lambda progress: replace(progress, stage=TESTING.stage))
        tested = Ngrams((yield from counting), lines.size, settings.is_smoothed)
        held_out = yield from lines.test(partial(lines.chances, tested), AT_ONCE // 10)
        del tested
        lines = replace(lines, is_learned=np.append(False, np.ones(len(lines.symbols) - 1, bool)))
    levels = yield from _count(lines, settings)
    parameters = {
        f"{name}{depth}": keys for depth, level in enumerate(levels) for name, keys in level._asdict().items()
    }
    history = replace(History.without_epochs(0), held_out=held_out)
    return Result(NGRAM.name, settings, stream.vocabulary, history, parameters=parameters)


def _train(stream: WordStream, settings: NgramSettings) -> Work[Result]:
    result, seconds = yield from timed(_learn(stream, settings))
    return replace(result, history=replace(result.history, seconds=seconds))


def _levels(result: Result) -> list[Level]:
    assert isinstance(result.settings, NgramSettings)
    depths = range(result.settings.order)
    return [Level(*(result.parameters[f"{name}{depth}"] for name in Level._fields)) for depth in depths]


def _language_model(result: Result) -> Ngrams:
    assert isinstance(result.settings, NgramSettings)
    return Ngrams(_levels(result), len(result.vocabulary) + MARKS, result.settings.is_smoothed)


def _is_whole(result: Result) -> bool:
    size, levels = len(result.vocabulary) + MARKS, _levels(result)
    return len(levels[0].contexts) == 1 and all(
        all(keys.dtype == np.int64 for keys in level)
        and len(level.counts) == len(level.grams)
        and (level.counts > 0).all()
        and (np.diff(level.contexts) > 0).all()
        and (np.diff(level.grams) > 0).all()
        # Something follows every context.
        and np.isin(steps := np.diff(level.grams // size, prepend=-1), (0, 1)).all()
        and steps.sum() == len(level.contexts)
        for level in levels
    )


def _cost(settings: NgramSettings, stream: WordStream) -> Estimate:
    words, levels = len(stream.ids), settings.order - 1
    return Estimate(words * (1e-7 + 1.5e-7 * levels), round(words * (20 + 12 * levels**1.5)))


NGRAM = ModelKind(
    name="ngram",
    label=mark("n-gram model"),
    summary=mark("Counts which word follows which, and predicts the next from that. It has no vectors."),
    family=LANGUAGE,
    settings_type=NgramSettings,
    keeps_every_morpheme=True,
    needs_neighbours=False,
    automatic=lambda settings, stream: fill_automatic(settings, hold_out=automatic_hold_out(len(stream.ids))),
    cost=_cost,
    learn=_train,
    language_model=_language_model,
    is_whole=_is_whole,
)
