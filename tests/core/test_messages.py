import pickle

import pytest

from explorer.core.messages import Message, UserError, set_language, tr


@pytest.mark.parametrize(("value", "expected"), [(1, "word"), (0, "words"), (2, "words")])
def test_a_form_follows_the_number(value, expected):
    assert tr("{n:word/words}", n=value) == expected


@pytest.mark.parametrize(
    ("word", "particle"), [("서울", "을"), ("도쿄", "를"), ("AI", "를"), ("XML", "을"), ("king", "을(를)")]
)
def test_a_particle_follows_the_last_letter(word, particle):
    assert tr("{word:을/를}", word=word) == particle


def test_a_message_is_translated_when_it_is_shown():
    message = Message("Reading the column {column}", column="{a}")
    assert str(message) == "Reading the column {a}"
    set_language("ko")
    assert str(message) == "{a} 열을 읽는 중"


def test_an_error_crosses_to_another_process_whole():
    assert str(pickle.loads(pickle.dumps(UserError("{n} is odd", n=3)))) == "3 is odd"
