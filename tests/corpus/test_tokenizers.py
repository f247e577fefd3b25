from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus import analysing
from explorer.corpus.blocks import blocks
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view

TEXTS = st.lists(st.text("ab가😀 .\n\u3000", min_size=1, max_size=30), min_size=1, max_size=8)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The King's men don’t", ["the", "king", "men", "don't"]),
        ("K-pop, C++ and R&D in the U.S.", ["k-pop", "c++", "and", "r&d", "in", "the", "u.s."]),
        ("3.14 or 1,000", ["3.14", "or", "1,000"]),
        ("a I (x)", ["a", "i", "x"]),
        ("Café naïve Москва हिन्दी", ["café", "naïve", "москва", "हिन्दी"]),
    ],
)
def test_words(corpus_from, words_by_document, text, expected):
    assert words_by_document(corpus_from([text], "words")) == [expected]


@given(TEXTS, st.integers(2, 40))
def test_blocks_hold_the_whole_text_in_order(texts, size):
    starts = []
    found = list(blocks(texts, size, starts))
    whole = "".join(text + "\n" for text in texts)
    assert "".join(block.text for block in found) == whole
    assert all(len(text) <= size and whole.startswith(text, start) for text, start in found)
    assert [whole[start : end - 1] for start, end in pairwise([*starts, len(whole)])] == texts


@given(TEXTS)
def test_spaces_is_split_with_places_and_lines(corpus_from, texts):
    analysis = corpus_from(texts, "spaces").analysis
    whole, forms = "\n".join(texts), [analysis.forms[entry] for entry in analysis.tokens]
    assert [forms[start:end] for start, end in pairwise(analysis.document_bounds)] == [text.split() for text in texts]
    assert [forms[a:b] for a, b in pairwise(analysis.line_bounds)] == [line.split() for line in whole.split("\n")]
    assert [whole[at : at + size] for at, size in zip(analysis.starts, analysis.lengths, strict=True)] == forms


def test_a_line_longer_than_a_block_is_not_cut_short(corpus_from):
    analysis = corpus_from(["one two three " * 40_000]).analysis
    assert analysis.line_bounds.tolist() == [0, 120_000]
    assert list(analysis.forms) == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("text", "tokenizer"), [("plain English", "words"), ("한국어 글", "kiwi"), ("iPhone 15 Pro Max 후기", "kiwi")]
)
def test_the_tokenizer_follows_the_script(text, tokenizer):
    assert analysing.choose_tokenizer(Texts.of([text])) == tokenizer


def test_the_vocabulary_is_by_frequency_down_to_the_minimum_count(corpus_from):
    view = finish(make_view(corpus_from(["b a a c", "a b d"]), Cleaning(min_count=2)))
    assert (view.vocabulary.words, view.vocabulary.counts.tolist()) == (["a", "b"], [3, 2])
    assert (view.ids.tolist(), view.document_bounds.tolist()) == ([1, 0, 0, 0, 1], [0, 3, 5])
    assert (view.rare.words, view.word_count) == (["c", "d"], 7)


@pytest.mark.parametrize(("text", "cause"), [("a a b", "“a”, occurs 2 times"), ("?! ...", "only signs")])
def test_a_view_without_words_says_why(corpus_from, text, cause):
    with pytest.raises(UserError, match=cause):
        finish(make_view(corpus_from([text]), Cleaning(min_count=3))).require_words()


def test_finding_words_from_what_is_typed(corpus_from):
    vocabulary = finish(make_view(corpus_from(["한국 한국 한글 대한민국 King"], "spaces"), Cleaning())).vocabulary
    assert vocabulary.words[vocabulary.find("king")] == "King"
    assert vocabulary.find("kin") is None
    assert vocabulary.completions("한ᄀ", 5) == ["한국", "한글"]
    assert vocabulary.completions("한구", 5) == ["한국"]
    assert vocabulary.lookalikes("대한밍국", 1) == ["대한민국"]
