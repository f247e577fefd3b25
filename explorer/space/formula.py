"""Reads what is typed into the search box as signed terms."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from explorer.core.messages import UserError

MOST_TERMS = 50
LONGEST_QUERY = 5_000

_PLAIN_SIGNS = str.maketrans("−–—－＋：＝？", "----+:=?")
_ASKS_FOR_ANSWER = re.compile(r"\s*=\s*\??$")
_QUOTED = r'["“][^"“”]+["”]'
_SIDE = rf"((?:{_QUOTED}|[^:=])++)"
_PROPORTION = re.compile(rf"{_SIDE}:{_SIDE}(?:=|::){_SIDE}:\s*\??")
_PIECE = re.compile(rf"({_QUOTED}|\s+|[+-])")
# Words even when the corpus lacks them: C++, K-pop, 코로나-19.
_LOOKS_LIKE_ONE_WORD = re.compile(r"[A-Za-z]+\+\+|[A-Za-z]-[^-+\s]{2,}|[^-+\s]+(-\d+)+")
_MOST_PIECES_IN_A_WORD = 9


class Term(NamedTuple):
    text: str
    sign: int


def parse(text: str, is_word: Callable[[str], bool]) -> list[Term]:
    """A word or a sentence is one term. `a : b = c : ?` is b - a + c."""
    if len(text) > LONGEST_QUERY:
        raise UserError(
            "A search takes up to {limit:,} characters. Use the Documents tab for more.", limit=LONGEST_QUERY
        )
    text = unicodedata.normalize("NFC", text).strip()
    if not text:
        raise UserError("Type a word or a formula.")
    if is_word(text):
        return [Term(text, 1)]
    text = re.sub(f"({_QUOTED})|.", lambda found: found[1] or found[0].translate(_PLAIN_SIGNS), text)
    if proportion := _PROPORTION.fullmatch(text):
        a, b, c = (_unquoted(part.strip()) for part in proportion.groups())
        terms = [Term(b, 1), Term(a, -1), Term(c, 1)]
    else:
        terms = _signed_terms(_ASKS_FOR_ANSWER.sub("", text), is_word)
    if not all(term.text for term in terms):
        raise UserError("The formula lacks a word. Put one on each side of every + and -.")
    if len(terms) > MOST_TERMS:
        raise UserError("A formula takes up to {limit} words.", limit=MOST_TERMS)
    return terms


def as_term(word: str) -> str:
    """The word as it must be written to stay one term of a formula."""
    return f'"{word}"' if re.search("[-+:=]", word.translate(_PLAIN_SIGNS)) and '"' not in word else word


def _signed_terms(text: str, is_word: Callable[[str], bool]) -> list[Term]:
    pieces = [piece for piece in _PIECE.split(text) if piece]
    terms: list[Term] = []
    held, sign, at = "", 1, 0
    while at < len(pieces):
        if pieces[at] in ("+", "-"):
            if at > 0:
                terms.append(Term(_unquoted(held.strip()), sign))
            held, sign, at = "", -1 if pieces[at] == "-" else 1, at + 1
        else:
            size = _pieces_in_word(pieces[at : at + _MOST_PIECES_IN_A_WORD], is_word)
            held, at = held + "".join(pieces[at : at + size]), at + size
    return [*terms, Term(_unquoted(held.strip()), sign)]


def _pieces_in_word(pieces: list[str], is_word: Callable[[str], bool]) -> int:
    """The longest start of these pieces that is one word, signs and all."""
    unbroken = next((at for at, piece in enumerate(pieces) if piece.isspace()), len(pieces))
    for size in range(unbroken, 1, -1):
        word = "".join(pieces[:size])
        ends_cleanly = size == unbroken or pieces[size] in ("+", "-")
        if ends_cleanly and (_LOOKS_LIKE_ONE_WORD.fullmatch(word) or is_word(word)):
            return size
    return 1


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text
