"""What Hangul that is still being typed may become, as patterns over its jamo (NFD)."""

import re

_REST_OF_SYLLABLE = "[\u1161-\u1175][\u11a8-\u11c2]?"
_CONSONANTS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_INITIALS = {consonant: chr(0x1100 + number) for number, consonant in enumerate(_CONSONANTS)}
_VOWELS = {vowel: chr(0x1161 + number) for number, vowel in enumerate("ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ")}
_FINALS = {
    final: chr(0x11A8 + number) for number, final in enumerate("ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
}
_LETTERS = {jamo: letter for table in (_VOWELS, _FINALS) for letter, jamo in table.items()}
# The letters that an input method makes of two keys.
_PAIRS = {
    pair[0]: pair[1:]
    for pair in re.findall(
        r"\S+",
        "ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ "
        "ㅘㅗㅏ ㅙㅗㅐ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅔ ㅟㅜㅣ ㅢㅡㅣ",
    )
}


def has_lone_consonant(text: str) -> bool:
    return any(map(_is_consonant, text))


def beginnings(key: str) -> list[str]:
    """Patterns for the start of a word: first as written, then with the last letter changed by the next key.

    A lone consonant stands for any syllable that it begins: ㅎㄱ and 한ㄱ both find 한국.
    """
    head, last = "".join(map(_pattern, key[:-1])), key[-1:]
    changes = _changes(_LETTERS[last], is_final=last in _FINALS.values()) if last in _LETTERS else []
    return [head + _pattern(last), *([f"{head}(?:{'|'.join(changes)})"] if changes else [])]


def _is_consonant(letter: str) -> bool:
    return letter in _INITIALS or letter in _FINALS


def _pattern(letter: str) -> str:
    if not _is_consonant(letter):
        return re.escape(letter)
    syllables = "".join(_INITIALS[consonant] + _REST_OF_SYLLABLE for consonant in _PAIRS.get(letter, letter))
    return f"(?:{syllables}|{letter})"


def _changes(letter: str, is_final: bool) -> list[str]:
    """A second key can join it (고 to 과, 달 to 닭), and a vowel takes a final away (한 to 하나, 닭 to 달걀)."""
    table = _FINALS if is_final else _VOWELS
    changes = [table[joined] for joined, keys in _PAIRS.items() if keys[0] == letter]
    if is_final:
        *stays, moves = _PAIRS.get(letter, letter)
        changes.append("".join(_FINALS[each] for each in stays) + _INITIALS[moves])
    return changes
