"""A setting is declared once; its form field, flag, validation and saved value all follow from that."""

import dataclasses
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from explorer.core.messages import Message, UserError


@dataclass(frozen=True)
class Declaration:
    name: str
    kind: type
    default: Any
    label: str
    help: str
    low: float | None
    high: float | None
    choices: Mapping[str, str] | None
    main: bool
    only_if: tuple[str, Any] | None  # another setting, and the value without which this one has no effect

    def applies(self, settings: "Settings") -> bool:
        return self.only_if is None or getattr(settings, *self.only_if) == self.only_if[1]

    @property
    def automatic(self) -> bool:
        """Whether None is allowed, and means that the value follows the corpus."""
        return self.default is None

    def check(self, value: Any) -> None:
        if value is None and self.automatic:
            return
        name = Message(self.label)
        if type(value) is not self.kind and (self.kind, type(value)) != (float, int):
            raise UserError("{name} cannot be {value}.", name=name, value=repr(value))
        if self.choices is not None and value not in self.choices:
            choices = ", ".join(self.choices)
            raise UserError("{name} must be one of {choices}, not {value}.", name=name, choices=choices, value=value)
        if self.low is not None and not self.low <= value <= self.high:
            raise UserError(
                "{name} must be between {low:,} and {high:,}, not {value}.",
                name=name,
                low=self.low,
                high=self.high,
                value=value,
            )


def setting(
    default: Any,
    *,
    label: str,
    help: str,
    low: float | None = None,
    high: float | None = None,
    choices: Mapping[str, str] | None = None,
    main: bool = False,
    only_if: tuple[str, Any] | None = None,
) -> Any:
    """Declare a field. A number needs both bounds; `choices` maps values to labels; `main` ones are always in view."""
    facts = {"label": label, "help": help, "low": low, "high": high, "choices": choices, "main": main}
    return dataclasses.field(default=default, metadata=facts | {"only_if": only_if})


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for declaration in declarations(type(self)):
            declaration.check(getattr(self, declaration.name))


def declarations(settings_type: type[Settings]) -> tuple[Declaration, ...]:
    hints = typing.get_type_hints(settings_type)
    found = []
    for field in dataclasses.fields(settings_type):
        if field.metadata:
            kind = next(iter(typing.get_args(hints[field.name])), hints[field.name])
            found.append(Declaration(field.name, kind, field.default, **field.metadata))
    return tuple(found)
