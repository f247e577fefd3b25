import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.corpus import vocabulary
from explorer.corpus.vocabulary import Vocabulary

WORDS = [
    "하나",
    "한국",
    "학교",
    "ㅎㅎ",
    "한글",
    "하얀",
    "항구",
    "과일",
    "고기",
    "달걀",
    "닭",
    "달",
    "감사",
    "C++",
    "K팝",
]


def of(words):
    return Vocabulary(words, np.ones(len(words), np.int64))


@pytest.mark.parametrize("at_once", [2, 1000])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("한ㄱ", ["한국", "한글"]),
        ("ㅎㄱ", ["한국", "학교", "한글", "항구"]),
        ("ㅎ국", ["한국"]),
        ("ㅎㅎ", ["ㅎㅎ"]),
        ("ㄳ", ["감사"]),
        ("하", ["하나", "한국", "학교", "한글", "하얀", "항구"]),
        ("한", ["한국", "한글", "하나"]),
        ("항", ["항구", "하얀"]),
        ("고", ["고기", "과일"]),
        ("달", ["달걀", "달", "닭"]),
        ("닭", ["닭", "달걀"]),
        ("c+", ["C++"]),
        ("kㅍ", ["K팝"]),
        ("ㅎㄱㅇ", []),
        (".", []),
        ("", WORDS),
    ],
)
def test_half_typed_words_complete(typed, expected, at_once, monkeypatch):
    monkeypatch.setattr(vocabulary, "_KEYS_AT_ONCE", at_once)
    assert of(WORDS).completions(typed, 20) == expected
    assert of(WORDS).find("c++") == 13


def test_initials_that_are_entered_suggest_their_words_first():
    assert of(["ㅎ", *WORDS]).lookalikes("ㅎㄱ", 2) == ["한국", "학교"]


@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=1, max_size=4))
def test_a_word_is_found_by_its_initials_and_with_a_consonant_carried_back(word):
    consonants, finals = (
        "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ",
        " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ",
    )
    initials = "".join(consonants[(ord(syllable) - 0xAC00) // 588] for syllable in word)
    typed = [initials, *(word[:at] + initials[at] for at in range(len(word)))]
    for at in range(1, len(word)):
        if (ord(word[at - 1]) - 0xAC00) % 28 == 0 and initials[at] in finals:
            typed.append(word[: at - 1] + chr(ord(word[at - 1]) + finals.index(initials[at])))
    assert all(of([word]).completions(text, 5) == [word] for text in typed)
