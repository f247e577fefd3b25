"""The sliding window, subsampling, and the distribution of negative samples."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.core.messages import mark
from explorer.core.settings import Settings, setting
from explorer.core.work import Work
from explorer.lessons.lesson import Example, Lesson, Room, Text, Worked
from explorer.models.prediction import keep_probabilities, noise_weights
from explorer.models.result import COMPILING

DRAWS = 10_000
_EPOCHS = 20


def radius_setting(default: int, only_if: tuple[str, Any] | None = None) -> Any:
    return setting(
        default, label="Window", help="How many words on each side count as context.", low=1, high=4, only_if=only_if
    )


@dataclass(frozen=True)
class WindowSettings(Settings):
    stage: str = setting(
        "pairs",
        label="Stage",
        help="Each stage builds on the one before it.",
        choices={"pairs": "Training pairs", "subsampling": "Subsampling", "negatives": "Negative sampling"},
    )
    window: int = radius_setting(2, ("stage", "pairs"))
    subsample: float = setting(
        0.02,
        label="Threshold t",
        help="Words that make up much more than this share of the text are often skipped; 0 keeps them all.",
        low=0,
        high=0.1,
        only_if=("stage", "subsampling"),
    )
    exponent: float = setting(
        0.75,
        label="Sampling exponent",
        help="Negative samples are drawn by their count to this power: 0 draws all words alike, 1 by frequency.",
        low=0,
        high=1,
        only_if=("stage", "negatives"),
    )


class Window(NamedTuple):
    """Places in the text."""

    centre: int
    context: list[int]


@dataclass(frozen=True, eq=False)
class Slid(Worked):
    windows: list[Window]

    @property
    def moments(self) -> int:
        return len(self.windows)


@dataclass(frozen=True, eq=False)
class Subsampled(Worked):
    chances: np.ndarray  # that each word is kept
    kept: list[set[int]]  # places, in each epoch

    @property
    def moments(self) -> int:
        return len(self.kept)


@dataclass(frozen=True, eq=False)
class Drawn(Worked):
    weights: np.ndarray
    draws: np.ndarray  # how often each word came up in DRAWS


def slide(text: Text, radius: int, chances: np.ndarray | None = None, seed: int = 0) -> list[Window]:
    """The windows that training finds, a lone word's included, if words are kept with these chances."""
    from explorer.kernels.sampling import thresholds
    from explorer.kernels.windows import find_windows

    ids = text.stream.ids
    keep = thresholds(np.ones(len(ids)) if chances is None else chances[ids])
    # With places standing in for the words, the kernel tells where each word of a window came from.
    places, start = np.arange(len(ids), dtype=np.int32), np.zeros(1, np.int64)
    found = find_windows(places, text.stream.line_bounds, keep, start, len(ids), (radius, radius), seed, places.copy())
    kept = found.words.tolist()
    return [Window(kept[centre], kept[first:centre] + kept[centre + 1 : end]) for first, centre, end in found.spans]


def _work(text: Text, settings: WindowSettings) -> Work[Worked]:
    yield COMPILING
    from explorer.kernels.sampling import alias_table, draw

    counts = text.stream.vocabulary.counts.astype(np.float64)
    if settings.stage == "pairs":
        text.require_pairs()
        return Slid(text, settings, [each for each in slide(text, settings.window) if each.context])
    if settings.stage == "subsampling":
        chances = keep_probabilities(counts, settings.subsample)
        kept = [{each.centre for each in slide(text, 1, chances, epoch)} for epoch in range(_EPOCHS)]
        return Subsampled(text, settings, chances, kept)
    weights, drawn = noise_weights(counts, settings.exponent), np.empty(DRAWS, np.int32)
    draw(alias_table(weights), 1, drawn)
    return Drawn(text, settings, weights, np.bincount(drawn, minlength=len(counts)))


FAT_CAT = "The fat cat sat on the mat"
_COMMON = "the cat sat on the mat\nthe dog sat on the rug\nthe cat saw the dog\nthe bird saw the cat on the roof"

WINDOW = Lesson(
    name="window",
    tab=mark("Windows"),
    title=mark("The text teaches itself"),
    prose={
        "pairs": mark(
            "A window slides along each line and turns it into exercises. CBOW guesses the centre from the words "
            "around it; skip-gram guesses each of those from the centre. Click a word to move the window."
        ),
        "subsampling": mark(
            "Very common words teach little, so each epoch skips many of them before the window slides. Rare words "
            "always stay. Real corpora use t near 0.0001; a tiny text needs far more."
        ),
        "negatives": mark(
            "Each true pair is contrasted with a few words drawn at random. At exponent 1 they follow the counts, and "
            "at 0 all are equal. The usual 0.75 gives rare words a little more than their share."
        ),
    },
    examples=(
        Example(mark("Sliding window"), FAT_CAT, WindowSettings(), moment=3),
        Example(mark("Positive samples"), "개울가 에서 속옷 빨래 를 하는 남녀", WindowSettings(), moment=2),
        Example(mark("Subsampling"), _COMMON, WindowSettings("subsampling")),
        Example(mark("Negative sampling"), _COMMON, WindowSettings("negatives")),
    ),
    room=Room(lines=4, line_words=10, different_words=16),
    work=_work,
)
