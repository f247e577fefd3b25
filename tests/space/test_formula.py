import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.space.formula import as_term, parse

KNOWN = {"e-mail", "A+", "10:30", "-", "jean-paul", "jean", "paul"}


def read(text):
    return [f"{'+' if term.sign > 0 else '-'}{term.text}" for term in parse(text, KNOWN.__contains__)]


@pytest.mark.parametrize(
    "text",
    [
        "한국 - 서울 + 도쿄",
        "한국-서울+도쿄",
        " 한국 −서울＋ 도쿄 ",
        "한국 – 서울 + 도쿄 = ?",
        "한국 - 서울 + 도쿄 =",
        "+한국\t-\u3000서울 + 도쿄",
        "서울 : 한국 = 도쿄 : ?",
        "서울:한국::도쿄:",
        "서울：한국＝도쿄：？",
        unicodedata.normalize("NFD", "한국 - 서울 + 도쿄"),
    ],
)
def test_every_way_to_type_the_analogy(text):
    assert read(text) == ["+한국", "-서울", "+도쿄"]


@pytest.mark.parametrize("word", ["K-pop", "코로나-19", "C++", "new york", "__import__('os')", *sorted(KNOWN)])
def test_words_with_signs_stay_whole(word):
    assert read(word) == [f"+{word}"]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("C++ - java + K-pop", ["+C++", "-java", "+K-pop"]),
        ("코로나-19-백신", ["+코로나-19", "-백신"]),
        ("e-mail+A+ - jean-paul", ["+e-mail", "+A+", "-jean-paul"]),
        ("jean - paul", ["+jean", "-paul"]),
        ("-왕 + 여왕", ["-왕", "+여왕"]),
        ('"a - b" + “c+d”', ["+a - b", "+c+d"]),
        ('"10:30" : 오전 = "1990–91" : ?', ["+오전", "-10:30", "+1990–91"]),
        ("new york - usa", ["+new york", "-usa"]),
    ],
)
def test_signs_inside_a_formula(text, terms):
    assert read(text) == terms


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("  ", "Type a word"),
        ("왕 +", "lacks a word"),
        ("왕 - + 여왕", "lacks a word"),
        ("왕 : = 남자 : ?", "lacks a word"),
        (" + ".join(["왕"] * 51), "up to 50 words"),
        ("왕" * 5001, "5,000 characters"),
    ],
)
def test_a_broken_formula_is_explained(text, reason):
    with pytest.raises(UserError, match=reason):
        read(text)


words = st.text("ab가힣1-+:=−?", min_size=1, max_size=6)


@given(
    terms=st.lists(st.tuples(st.sampled_from("+-"), words), min_size=1, max_size=6), gap=st.sampled_from([" ", "  "])
)
def test_any_words_survive_being_written_as_a_formula(terms, gap):
    text = gap.join(f"{sign}{gap}{as_term(word)}" for sign, word in terms)
    assert read(text) == [sign + word for sign, word in terms]


@given(st.text('ab가 +-−:=?"“”\n', max_size=20))
def test_any_text_gives_terms_or_a_message(text):
    with suppress(UserError):
        terms = parse(text, KNOWN.__contains__)
        assert terms and all(term.text and term.sign in (1, -1) for term in terms)
