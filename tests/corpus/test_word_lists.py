import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.corpus.word_lists import format_synonyms, format_words, parse_synonyms, parse_words, tidy

WORDS = st.text("aN가1 ,;:=\"'“->→/", min_size=1, max_size=6).map(tidy).filter(bool)


@pytest.mark.parametrize(
    "text",
    [
        "영화\n정말\nNew York",
        "\ufeff영화\r\n\r\n 정말 \r\nNew\u00a0 York\r\n영화",
        "영화,정말, New York,",
        "영화; 정말\tNew York",
        "영화，정말、New York",
        "'영화', “정말”, \"New York\"",
        "['영화', '정말', 'New York']",
        "영화\tNNG\n정말 NNP\nNew York\tNNP\t3.5",
        unicodedata.normalize("NFD", "영화, 정말, New York"),
    ],
)
def test_lists_as_people_type_them(text):
    assert parse_words(text) == ("영화", "정말", "New York")


def test_signs_inside_words_stay():
    assert parse_words("영화/NNG") == ("영화/NNG",)
    assert parse_words("don't, C++, K-pop, 1,000, 'tis, 3:1") == ("don't", "C++", "K-pop", "1,000", "'tis", "3:1")


@pytest.mark.parametrize(
    "text",
    [
        "미국, 美, USA",
        "미국 = 美, USA",
        "미국: 美, USA",
        "미국\t美\tUSA\n\n",
        "美, USA -> 미국",
        "美 → 미국\nUSA=>미국",
        "미국, 美\n미국, USA",
    ],
)
def test_synonyms_as_people_type_them(text):
    assert parse_synonyms(text) == (("미국", "美", "USA"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a, b\nc d", "Line 2 has only “c d”"), ("a, b\nc, B", "both “a” and “c”"), ("a" * 300 + ", b", "too long")],
)
def test_refusals(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_synonyms(text)


@given(st.lists(WORDS, unique_by=str.lower, min_size=2, max_size=5).map(tuple))
def test_what_is_formatted_reads_back(words):
    assert parse_words(format_words(words)) == words
    assert parse_synonyms(format_synonyms((words,))) == (words,)
