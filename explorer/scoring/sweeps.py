"""One setting at several values, perhaps with several seeds each."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from explorer.core.messages import Message, UserError
from explorer.core.settings import Declaration, Settings, declarations
from explorer.corpus.cleaning import Cleaning
from explorer.models.encoder import encoder_name
from explorer.models.kind import ModelKind
from explorer.scoring.queueing import Order

MOST_RUNS = 200
MIN_COUNT = next(each for each in declarations(Cleaning) if each.name == "min_count")
_USUAL_VALUES = {
    "window": "1-8",
    "dim": "10, 25, 50, 100, 200",
    "epochs": "1, 2, 5, 10, 20",
    "negative": "1, 2, 5, 10, 20",
    "subsample": "0, 0.00001, 0.0001, 0.001",
    "min_count": "1, 2, 5, 10, 20",
    "seed": "1-5",
}
_RANGE_SIGN = re.compile(r"(?<=\d)\s*(?:\.\.+|[-–—−~〜]|to)\s*(?=\d)")


@dataclass(frozen=True)
class Sweep:
    kind: str
    settings: Settings  # for all that does not vary
    varied: Declaration
    values: tuple[Any, ...]
    seeds: int = 1

    def __post_init__(self) -> None:
        if len(self.values) * self.seeds > MOST_RUNS:
            raise _too_many()

    @property
    def runs(self) -> list[tuple[Any, int | None]]:
        """Values with seeds. Each value has its first seed before any has a second, so the curve shows early."""
        if not takes_seeds(self.settings, self.varied):
            return [(value, None) for value in self.values]
        first = vars(self.settings)["seed"]
        return [(value, first + number) for number in range(self.seeds) for value in self.values]

    @property
    def orders(self) -> list[Order]:
        orders = []
        for value, seed in self.runs:
            changes: dict[str, Any] = {self.varied.name: value} | ({} if seed is None else {"seed": seed})
            min_count = changes.pop(MIN_COUNT.name, None)
            orders.append(Order(self.kind, replace(self.settings, **changes), min_count))
        return orders


def can_sweep(kind: ModelKind) -> bool:
    """A pretrained encoder learns nothing here, and a language model that only counts has no vectors to score."""
    return encoder_name(kind.settings_type()) is None and (kind.has_epochs or kind.language_model is None)


def variable_settings(settings: Settings) -> list[Declaration]:
    """Those that have an effect, the window first."""
    own = [
        each
        for each in declarations(type(settings))
        if each.applies(settings) and (each.kind is not str or each.choices)
    ]
    return sorted([*own, MIN_COUNT], key=lambda each: each.name != "window")


def takes_seeds(settings: Settings, varied: Declaration) -> bool:
    return hasattr(settings, "seed") and varied.name != "seed"


def listed_values(declaration: Declaration) -> tuple[Any, ...]:
    """All the values of a setting that is not a number."""
    return (False, True) if declaration.kind is bool else tuple(declaration.choices or ())


def usual_values(declaration: Declaration, present: float | None) -> str:
    """For a number, as `parse_values` reads them."""
    low, high = declaration.low, declaration.high
    assert low is not None and high is not None
    if declaration.name in _USUAL_VALUES:
        return _USUAL_VALUES[declaration.name]
    around = (min(max((present or 1) * factor, low), high) for factor in (0.25, 0.5, 1, 2, 4))
    return ", ".join(dict.fromkeys(f"{value:.0f}" if declaration.kind is int else f"{value:.3g}" for value in around))


def parse_values(text: str, declaration: Declaration) -> tuple[Any, ...]:
    """Numbers parted by commas or spaces, and ranges of whole numbers such as 1-8. They come back in rising order."""
    name, text = Message(declaration.label), unicodedata.normalize("NFKC", text)
    if ambiguous := re.search(r"(?<![\d.])\d+,0\d*(?![\d.])", text):
        raise UserError(
            "“{text}” could be one number or two. Write 0.05 or 1000 without a comma, and part values by commas.",
            text=ambiguous[0],
        )
    values: list[Any] = []
    for part in re.findall(r"[^\s,;、]+", _RANGE_SIGN.sub("~", text)):
        values += _values_in(part.replace("−", "-"), declaration)
    if not values:
        raise UserError("List the values of {name} to try, such as 1-8 or 50, 100, 200.", name=name)
    for value in values:
        declaration.check(value)
    return tuple(sorted(set(values)))


def _values_in(part: str, declaration: Declaration) -> Sequence[Any]:
    name = Message(declaration.label)
    try:
        if "~" not in part or declaration.kind is not int:
            return [declaration.kind(part)]
        first, last = sorted(map(int, part.split("~")))
    except ValueError:
        if declaration.kind is int:
            raise UserError("{name} must be a whole number, not {text}.", name=name, text=part[:30]) from None
        raise UserError("{name} must be a number, not {text}.", name=name, text=part[:30]) from None
    if last - first >= MOST_RUNS:
        raise _too_many()
    return range(first, last + 1)


def _too_many() -> UserError:
    return UserError("A sweep takes up to {limit} runs. Try fewer values or seeds.", limit=MOST_RUNS)
