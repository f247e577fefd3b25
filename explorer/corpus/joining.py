"""Joins the morphemes that a reader takes as one word: 지루+하 → 지루하, 불+친절, 게르만+족, K+-+pop."""

from enum import IntEnum, auto
from itertools import repeat

import numpy as np

from explorer.corpus.stretches import Stretch

_LONGEST_CHAIN = 12
# These suffixes add grammar, not meaning: 학생들 is 학생.
_LIGHT_SUFFIXES = set("들 적 님 째 상 경 여 당 간 씩 쯤 끼리 네 가량 별 용 하 시 분 이 짜리 껏 순".split())  # noqa: SIM905
# A noun of one syllable ends the noun that it touches (영국군, 대표팀), but these only lack their space (영화속).
_LOOSE_NOUNS = set("때속후중앞뒤밑옆밖끝곳하간내외등짱굿")
# Kiwi takes these particles for nouns after a bracket or a foreign word, and the headlines' 서 (서울서) after a noun.
_STRAY_PARTICLES = set("은는이가을를의에와과도로만인서")


class _Role(IntEnum):
    OTHER = 0
    PREFIX = auto()
    NOUN = auto()
    SHORT_NOUN = auto()
    NAME = auto()
    SHORT_NAME = auto()
    ROOT = auto()
    NOUN_SUFFIX = auto()
    LIGHT_VERB = auto()  # 하 and 되 join a root (지루하다) but leave a noun as it is (공부)
    ADJECTIVE_SUFFIX = auto()
    CANNOT = auto()
    DO = auto()
    LATIN = auto()
    DIGITS = auto()
    COUNTER = auto()
    HYPHEN = auto()
    LINK = auto()
    TAIL = auto()
    CLOSING = auto()


_ROLE_OF_TAG = {
    "XPN": _Role.PREFIX,
    "NNG": _Role.NOUN,
    "NNP": _Role.NAME,
    "XR": _Role.ROOT,
    "XSN": _Role.NOUN_SUFFIX,
    "XSA": _Role.LIGHT_VERB,
    "XSV": _Role.LIGHT_VERB,
    "XSM": _Role.LIGHT_VERB,
    "SL": _Role.LATIN,
    "SN": _Role.DIGITS,
    "NNB": _Role.COUNTER,
    "NR": _Role.COUNTER,
    "SSC": _Role.CLOSING,
    "SH": _Role.CLOSING,
}
_ROLE_OF_MORPHEME = {
    **{(form, "XSN"): _Role.OTHER for form in _LIGHT_SUFFIXES},
    **{(form, "XSA"): _Role.ADJECTIVE_SUFFIX for form in ("스럽", "롭", "답")},
    **{(form, "NNG"): _Role.NOUN for form in _LOOSE_NOUNS},
    **{("하", tag): _Role.DO for tag in ("VV", "VX")},
    ("못", "MAG"): _Role.CANNOT,
}
_ROLE_OF_SIGN = {"-": _Role.HYPHEN, "&": _Role.LINK, "++": _Role.TAIL, "#": _Role.TAIL}
_SPECIAL_FORMS = {*_ROLE_OF_SIGN, *(form for form, _ in _ROLE_OF_MORPHEME)}
_ROLE_OF_SYLLABLE = {"NNG": _Role.SHORT_NOUN, "NNP": _Role.SHORT_NAME}
_TAG_AFTER_JOINING = {"XSA": "VA", "XSV": "VV", "XSM": "MAG", "XSN": "NNG", "VV": "VV", "VX": "VV"}


def _role(form: str, tag: str) -> _Role:
    if (form, tag) in _ROLE_OF_MORPHEME:
        return _ROLE_OF_MORPHEME[form, tag]
    if len(form) == 1 and "가" <= form <= "힣" and tag in _ROLE_OF_SYLLABLE:
        return _ROLE_OF_SYLLABLE[tag]
    return _ROLE_OF_SIGN.get(form) or _ROLE_OF_TAG.get(tag, _Role.OTHER)


def _table(*rules: tuple[list[_Role], list[_Role]]) -> np.ndarray:
    table = np.zeros((len(_Role), len(_Role)), bool)
    for lefts, rights in rules:
        table[np.ix_(lefts, rights)] = True
    return table


_NOUNS, _NAMES = [_Role.NOUN, _Role.SHORT_NOUN], [_Role.NAME, _Role.SHORT_NAME]
_JOINS = _table(
    ([_Role.PREFIX], [*_NOUNS, *_NAMES, _Role.ROOT]),
    ([_Role.ROOT], [_Role.LIGHT_VERB, _Role.ADJECTIVE_SUFFIX, _Role.NOUN_SUFFIX]),
    (_NOUNS, [_Role.NOUN_SUFFIX, _Role.ADJECTIVE_SUFFIX]),
    (_NAMES, [_Role.NOUN_SUFFIX, _Role.DIGITS, _Role.SHORT_NAME]),
    ([*_NOUNS, *_NAMES, _Role.ROOT, _Role.NOUN_SUFFIX, _Role.DIGITS], [_Role.SHORT_NOUN]),
    ([_Role.SHORT_NAME], [_Role.NAME]),
    ([_Role.CANNOT], [_Role.DO, _Role.LIGHT_VERB]),
    ([_Role.LATIN], [_Role.DIGITS, _Role.TAIL]),
    ([_Role.DIGITS], [_Role.LATIN]),
)
_JOINS_ACROSS_HYPHEN = _table(
    ([_Role.LATIN], [_Role.LATIN, *_NOUNS]), ([_Role.LATIN, *_NAMES, *_NOUNS], [_Role.DIGITS])
)


class Joiner:
    """Adds the words that it makes to the lists of forms and tags."""

    def __init__(self, forms: list[str], tags: list[str]) -> None:
        self._forms, self._tags = forms, tags
        self._merged: dict[int, int] = {}  # by the two entries in one number
        self._roles = np.fromiter(map(_ROLE_OF_TAG.get, tags, repeat(0)), np.uint8, len(tags))
        special = [entry for entry, form in enumerate(forms) if len(form) == 1 or form in _SPECIAL_FORMS]
        self._roles[special] = [_role(forms[entry], tags[entry]) for entry in special]
        strays = [entry for entry in special if forms[entry] in _STRAY_PARTICLES and tags[entry] == "NNG"]
        self._particles = {entry: self._add(forms[entry], "JX") for entry in strays}

    def join(self, stretch: Stretch) -> Stretch:
        if len(stretch.entries) < 2:
            return stretch
        roles, touching = self._roles.take(stretch.entries), stretch.touching()
        stretch = self._with_particles_put_right(stretch, roles, touching)
        edges = np.flatnonzero(np.diff(_glue(roles, touching), prepend=False, append=False))
        heads, tails = edges[::2], edges[1::2]
        short = tails - heads < _LONGEST_CHAIN
        heads, tails = heads[short], tails[short]

        entries = stretch.entries[heads].astype(np.int64)
        for step in range(1, (tails - heads).max(initial=0) + 1):
            growing = np.flatnonzero(tails - heads >= step)
            pairs, which = np.unique(
                entries[growing] << 32 | stretch.entries[heads[growing] + step], return_inverse=True
            )
            entries[growing] = np.array([self._merge(pair) for pair in pairs.tolist()])[which]
        return stretch.merged(heads, tails, entries)

    def _with_particles_put_right(self, stretch: Stretch, roles: np.ndarray, touching: np.ndarray) -> Stretch:
        """Changes their roles too."""
        entries = stretch.entries.copy()
        after_a_word = 1 + np.flatnonzero(touching & (roles[1:] == _Role.SHORT_NOUN))
        found = entries[after_a_word]
        for entry, particle in self._particles.items():
            hosts = [_Role.CLOSING, _Role.LATIN, *(_NOUNS + _NAMES if self._forms[entry] == "서" else [])]
            places = after_a_word[found == entry]
            places = places[np.isin(roles[places - 1], hosts)]
            entries[places], roles[places] = particle, _Role.OTHER
        return stretch._replace(entries=entries)

    def _merge(self, pair: int) -> int:
        if pair not in self._merged:
            left, right = divmod(pair, 1 << 32)
            left_tag, right_tag = self._tags[left], self._tags[right]
            tag = right_tag if left_tag in ("XPN", "SN") else _TAG_AFTER_JOINING.get(right_tag, left_tag)
            self._merged[pair] = self._add(self._forms[left] + self._forms[right], tag)
        return self._merged[pair]

    def _add(self, form: str, tag: str) -> int:
        self._forms.append(form)
        self._tags.append(tag)
        return len(self._forms) - 1


def _glue(roles: np.ndarray, touching: np.ndarray) -> np.ndarray:
    """Whether each morpheme joins the next."""
    # In 서울2020년 the digits count something; in 코로나19 they are part of the name.
    roles[:-1][(roles[:-1] == _Role.DIGITS) & (roles[1:] == _Role.COUNTER) & touching] = _Role.OTHER
    glue = touching & _JOINS.take(roles[:-1].astype(np.int16) * len(_Role) + roles[1:])

    is_sign = (roles[1:-1] == _Role.HYPHEN) | (roles[1:-1] == _Role.LINK)
    signs = 1 + np.flatnonzero(is_sign & touching[:-1] & touching[1:])
    left, right = roles[signs - 1], roles[signs + 1]
    both_latin = (left == _Role.LATIN) & (right == _Role.LATIN)
    signs = signs[np.where(roles[signs] == _Role.HYPHEN, _JOINS_ACROSS_HYPHEN[left, right], both_latin)]
    glue[signs - 1] = glue[signs] = True
    return glue
