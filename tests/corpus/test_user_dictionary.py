import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.work import finish
from explorer.corpus import kiwi_tokenizer
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.user_dictionary import with_user_words
from explorer.corpus.view import make_view, words_of

REVIEWS = ["배송이 빠르다\n😀 구름베개를 샀다\n화면이 크다", "그냥 그렇다", "삼성구름베개는 무겁다"]


def spelled_out(analysis):
    arrays = analysis.starts, analysis.lengths, analysis.line_bounds, analysis.document_bounds
    return [(analysis.forms[entry], analysis.tags[entry]) for entry in analysis.tokens], *map(np.ndarray.tolist, arrays)


def test_a_user_word_stays_whole_in_the_text_and_in_queries(corpus_from, words_by_document):
    plain = corpus_from(REVIEWS)
    assert "구름베개" not in words_by_document(plain)[0]
    corpus = finish(with_user_words(plain, ["구름베개"]))
    assert words_by_document(corpus, word_classes=("noun",)) == [["배송", "구름베개", "화면"], [], ["구름베개"]]
    assert finish(words_of("구름베개가", finish(make_view(corpus, Cleaning())))) == ["구름베개"]
    assert spelled_out(corpus.analysis) == spelled_out(corpus_from(REVIEWS, user_words=("구름베개",)).analysis)


def test_only_the_lines_that_mention_a_changed_word_are_analysed(corpus_from, monkeypatch):
    corpus, asked, request = corpus_from(REVIEWS, user_words=("구름베개",)), [], kiwi_tokenizer.request
    monkeypatch.setattr(kiwi_tokenizer, "request", lambda text, words: asked.append(text) or request(text, words))
    finish(with_user_words(corpus, ["구름베개", "화면", "없는말"]))
    assert asked == ["화면이 크다\n"]


def test_removing_a_word_restores_the_analysis_exactly(corpus_from):
    plain = corpus_from(REVIEWS)
    restored = finish(with_user_words(finish(with_user_words(plain, ["구름베개"])), [])).analysis
    assert (restored.settings, restored.tokens.tolist()) == (plain.analysis.settings, plain.analysis.tokens.tolist())
    assert spelled_out(restored) == spelled_out(plain.analysis)


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("배", "배우가 배를 탔다", ["배우", "배", "타다"]),
        ("이란", "행복이란 무엇인가 묻는 이란 영화", ["행복", "묻다", "이란", "영화"]),
        ("AI", "MAIL과 ai", ["MAIL", "AI"]),
        ("구름 베개", "구름베개와 구름 베개", ["구름 베개", "구름 베개"]),
        ("나 혼자 산다", "나 혼자 산다를 봤다", ["나 혼자 산다", "보다"]),
    ],
)
def test_where_a_korean_user_word_applies(corpus_from, words_by_document, word, text, expected):
    assert words_by_document(corpus_from([text], "kiwi", (word,))) == [expected]


def test_user_words_in_other_languages(corpus_from, words_by_document):
    corpus = finish(
        with_user_words(corpus_from(["NEW YORK's new yorker uses .net, İ 北京"]), ["New York", ".NET", "北京"])
    )
    assert words_by_document(corpus) == [["New York", "new", "yorker", "uses", ".NET", "i̇", "北京"]]


DICTIONARIES = st.sets(st.sampled_from(["a b", "b a", "A b b", "ab", "b", "."])).map(sorted).map(tuple)


@given(st.lists(st.text("ab .\n", min_size=1, max_size=14), min_size=1, max_size=4), DICTIONARIES, DICTIONARIES)
def test_a_changed_dictionary_equals_a_fresh_analysis(corpus_from, texts, before, after):
    changed = finish(with_user_words(corpus_from(texts, "words", before), after))
    assert spelled_out(changed.analysis) == spelled_out(corpus_from(texts, "words", after).analysis)
