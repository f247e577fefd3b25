"""Joins the morphemes that a reader takes as one word: 지루+하 → 지루하, 불+친절, 가능+성, K+-+pop."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.corpus.corpus import LONGEST_MARK, Analysis
from explorer.corpus.lexicon import Lexicon

_BLOCK = 1_000_000
_LONGEST_CHAIN = 12
# These suffixes add grammar, not meaning: 학생들 is 학생.
_LIGHT_SUFFIXES = set("들 적 님 째 상 경 여 당 간 씩 쯤 끼리 네 가량 별 용 하 시 분 이 짜리 껏 순".split())  # noqa: SIM905


class _Role(IntEnum):
    OTHER = 0
    PREFIX = auto()
    NOUN = auto()
    NAME = auto()
    ROOT = auto()
    NOUN_SUFFIX = auto()
    LIGHT_VERB = auto()  # 하 and 되 join a root (지루하다) but leave a noun as it is (공부)
    ADJECTIVE_SUFFIX = auto()
    LATIN = auto()
    DIGITS = auto()
    COUNTER = auto()
    HYPHEN = auto()
    LINK = auto()
    TAIL = auto()


_ROLE_OF_TAG = {
    "XPN": _Role.PREFIX,
    "NNG": _Role.NOUN,
    "NNP": _Role.NAME,
    "XR": _Role.ROOT,
    "XSV": _Role.LIGHT_VERB,
    "XSM": _Role.LIGHT_VERB,
    "SL": _Role.LATIN,
    "SN": _Role.DIGITS,
    "NNB": _Role.COUNTER,
    "NR": _Role.COUNTER,
}
_ROLE_OF_SIGN = {"-": _Role.HYPHEN, "&": _Role.LINK, "++": _Role.TAIL, "#": _Role.TAIL}
_TAG_AFTER_JOINING = {"XSA": "VA", "XSV": "VV", "XSM": "MAG", "XSN": "NNG"}


def _role(form: str, tag: str) -> _Role:
    if tag == "XSN":
        return _Role.OTHER if form in _LIGHT_SUFFIXES else _Role.NOUN_SUFFIX
    if tag == "XSA":
        return _Role.ADJECTIVE_SUFFIX if form in ("스럽", "롭", "답") else _Role.LIGHT_VERB
    return _ROLE_OF_SIGN.get(form) or _ROLE_OF_TAG.get(tag, _Role.OTHER)


def _table(rules: dict[_Role, list[_Role]]) -> np.ndarray:
    table = np.zeros((len(_Role), len(_Role)), bool)
    for left, rights in rules.items():
        table[left, rights] = True
    return table


_JOINS = _table(
    {
        _Role.PREFIX: [_Role.NOUN, _Role.NAME, _Role.ROOT],
        _Role.ROOT: [_Role.LIGHT_VERB, _Role.ADJECTIVE_SUFFIX, _Role.NOUN_SUFFIX],
        _Role.NOUN: [_Role.NOUN_SUFFIX, _Role.ADJECTIVE_SUFFIX],
        _Role.NAME: [_Role.NOUN_SUFFIX, _Role.DIGITS],
        _Role.LATIN: [_Role.DIGITS, _Role.TAIL],
        _Role.DIGITS: [_Role.LATIN],
    }
)
_JOINS_ACROSS_HYPHEN = _table(
    {
        _Role.LATIN: [_Role.LATIN, _Role.DIGITS, _Role.NOUN],
        _Role.NAME: [_Role.DIGITS],
        _Role.NOUN: [_Role.DIGITS],
    }
)


class Words(NamedTuple):
    """A stretch of the text."""

    entries: np.ndarray  # in the lexicon
    starts: np.ndarray
    lengths: np.ndarray


def joined_words(analysis: Analysis, lexicon: Lexicon, join: bool) -> Iterator[Words]:
    """The whole text in stretches. `lexicon` starts as the analysis's own, and gains the joined words."""
    join = join and analysis.is_korean
    roles = np.array([_role(*entry) for entry in lexicon] if join else [], np.uint8)
    lines = analysis.line_bounds
    cuts = np.unique(lines[lines.searchsorted(np.arange(_BLOCK, lines[-1], _BLOCK))])
    for start, end in pairwise([0, *cuts, lines[-1]]):
        words = Words(analysis.tokens[start:end], analysis.starts[start:end], analysis.lengths[start:end])
        yield _join(words, _glue(words, roles[words.entries]), lexicon) if join and end > start else words


def _glue(words: Words, roles: np.ndarray) -> np.ndarray:
    """Whether each morpheme joins the next."""
    touching = words.starts[1:] <= words.starts[:-1] + words.lengths[:-1]
    # In 서울2020년 the digits count something; in 코로나19 they are part of the name.
    roles[:-1][(roles[:-1] == _Role.DIGITS) & (roles[1:] == _Role.COUNTER) & touching] = _Role.OTHER
    glue = touching & _JOINS[roles[:-1], roles[1:]]

    signs = 1 + np.flatnonzero(np.isin(roles[1:-1], (_Role.HYPHEN, _Role.LINK)) & touching[:-1] & touching[1:])
    left, right = roles[signs - 1], roles[signs + 1]
    both_latin = (left == _Role.LATIN) & (right == _Role.LATIN)
    signs = signs[np.where(roles[signs] == _Role.HYPHEN, _JOINS_ACROSS_HYPHEN[left, right], both_latin)]
    glue[signs - 1] = glue[signs] = True
    return glue


def _join(words: Words, glue: np.ndarray, lexicon: Lexicon) -> Words:
    edges = np.flatnonzero(np.diff(glue, prepend=False, append=False))
    heads, tails = edges[::2], edges[1::2]
    short = tails - heads < _LONGEST_CHAIN
    heads, tails = heads[short], tails[short]

    entries, lengths = words.entries.copy(), words.lengths.copy()
    ends = words.starts[tails] + words.lengths[tails]
    lengths[heads] = np.minimum(ends - words.starts[heads], LONGEST_MARK)
    kept = np.ones(len(entries), bool)
    for step in range(1, (tails - heads).max(initial=0) + 1):
        growing = heads[tails - heads >= step]
        known = list(lexicon)
        keys = entries[growing].astype(np.int64) * len(known) + entries[growing + step]
        pairs, pair_of_head = np.unique(keys, return_inverse=True)
        merged = [lexicon[_merge(known[pair // len(known)], known[pair % len(known)])] for pair in pairs.tolist()]
        entries[growing] = np.array(merged)[pair_of_head]
        kept[growing + step] = False
    return Words(entries[kept], words.starts[kept], lengths[kept])


def _merge(left: tuple[str, str], right: tuple[str, str]) -> tuple[str, str]:
    (left_form, left_tag), (right_form, right_tag) = left, right
    tag = right_tag if left_tag in ("XPN", "SN") else _TAG_AFTER_JOINING.get(right_tag, left_tag)
    return left_form + right_form, tag
