from dataclasses import dataclass

import pytest

from explorer.core.messages import UserError
from explorer.core.settings import Settings, setting


@dataclass(frozen=True)
class Example(Settings):
    rate: float = setting(0.5, label="Rate", help="", low=0, high=1)
    size: int | None = setting(None, label="Size", help="", low=1, high=1000)
    way: str = setting("a", label="Way", help="", choices={"a": "A", "b": "B"})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"size": 0}, "Size must be between 1 and 1,000, not 0."),
        ({"size": 2.5}, "Size cannot be 2.5."),
        ({"size": True}, "Size cannot be True."),
        ({"rate": float("nan")}, "Rate must be between 0 and 1, not nan."),
        ({"rate": None}, "Rate cannot be None."),
        ({"way": "c"}, "Way must be one of a, b, not c."),
    ],
)
def test_an_error_names_the_setting_its_range_and_the_value(given, message):
    with pytest.raises(UserError) as refusal:
        Example(**{"rate": 1, "size": 1000} | given)
    assert str(refusal.value) == message
