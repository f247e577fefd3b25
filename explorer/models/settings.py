"""The settings that several models share. Those written as functions differ a little from model to model."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from explorer.core.settings import Settings, setting
from explorer.core.work import core_count

S = TypeVar("S", bound=Settings)
MOST_DIMENSIONS = 1000
_REPEATABLE_WORDS = 3_000_000  # above every sample


def dimensions_setting() -> Any:
    return setting(
        None,
        label="Dimensions",
        help="How many numbers describe each word; more hold finer distinctions but need more text.",
        low=1,
        high=MOST_DIMENSIONS,
        main=True,
    )


def window_setting(default: int, only_if: tuple[str, Any] | None = None) -> Any:
    return setting(
        default,
        label="Window",
        help="How many words on each side count as context; narrow finds substitutes, wide finds shared topics.",
        low=1,
        high=100,
        main=True,
        only_if=only_if,
    )


def epochs_setting() -> Any:
    return setting(
        None,
        label="Epochs",
        help="How many times training reads the whole text; a small text needs more.",
        low=1,
        high=10_000,
        main=True,
    )


def learning_rate_setting() -> Any:
    return setting(
        None,
        label="Learning rate",
        help="The size of the first steps, which shrink as training goes on; too large a rate makes it diverge.",
        low=0.00001,
        high=100,
    )


def threads_setting() -> Any:
    return setting(
        None,
        label="Threads",
        help="More threads train faster, but only one gives exactly the same vectors every time.",
        low=1,
        high=1024,
    )


def seed_setting() -> Any:
    return setting(
        1,
        label="Seed",
        help="Fixes every random choice; change it to see which results are chance.",
        low=0,
        high=2**31 - 1,
    )


@dataclass(frozen=True)
class VectorSettings(Settings):
    dim: int | None = dimensions_setting()
    window: int = window_setting(5)
    epochs: int | None = epochs_setting()
    learning_rate: float | None = learning_rate_setting()
    threads: int | None = threads_setting()
    seed: int = seed_setting()


def automatic_dimensions(words: int) -> int:
    return 16 if words < 1000 else 32 if words < 50_000 else 64 if words < 1_000_000 else 100


def automatic_threads(words: int) -> int:
    """One thread where training is short anyway, so that a demonstration repeats its rehearsal."""
    return 1 if words <= _REPEATABLE_WORDS else core_count()


def speed_up(threads: int) -> float:
    """Threads that write to the same rows slow each other down."""
    return min(threads, core_count()) ** 0.7


def fill_automatic(settings: S, **values: Any) -> S:
    """Use these values for the settings that were left automatic."""
    return replace(settings, **{name: value for name, value in values.items() if getattr(settings, name) is None})
