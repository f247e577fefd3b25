"""Text for people: English templates, translated when they are shown.

A template is the first argument of `tr`, `mark`, `Message` or `UserError`, written as a literal so that the test
of the catalogues finds it. Besides `str.format`'s fields it may choose between two forms: `{n:word/words}` by
number, and `{word:을/를}` by whether the Korean word ends in a consonant.
"""

import json
import logging
import string
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "ko": "한국어"}
_language = "en"


def set_language(code: str) -> None:
    global _language
    _language = code if code in LANGUAGES else "en"


def language() -> str:
    return _language


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    parts = (files("explorer.assets") / "locale" / code).iterdir()
    return {key: text for part in parts for key, text in json.loads(part.read_text("utf-8")).items()}


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" not in format_spec:
            return format(value, format_spec)
        first, second = format_spec.split("/")
        if isinstance(value, int):
            return first if value == 1 else second
        last = str(value)[-1:]
        if "가" <= last <= "힣":
            return first if (ord(last) - ord("가")) % 28 else second
        if last.isascii() and last.isalnum() and not last.islower():  # Digits and capitals are read by their names.
            return first if last in "013678LMNR" else second
        return f"{first}({second})"


def tr(template: str, /, **arguments: object) -> str:
    """Translate now."""
    return _Formatter().format(catalogue(_language).get(template, template), **arguments)


def mark(template: str) -> str:
    """Mark a template that `tr` will translate later."""
    return template


class Message:
    """A template with its arguments, translated by `str`."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def __str__(self) -> str:
        return tr(self.template, **self.arguments)

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)


class UserError(Message, Exception):
    """Something that the user can put right. The text names the cause and the remedy."""


def as_user_error(error: BaseException) -> UserError:
    """Any error in words for people. An unexpected one is logged."""
    if isinstance(error, UserError):
        return error
    if isinstance(error, MemoryError):
        return UserError("The memory ran out. Close other programs, or use fewer words or documents.")
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return UserError("Something went wrong ({error}). Your work can still be saved.", error=repr(error))
