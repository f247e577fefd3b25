import numpy as np
import pytest
from gensim.models.phrases import Phrases
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus import kiwi_tokenizer, stretches
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.concordance import Occurrences
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.filters import RowFilter
from explorer.corpus.phrases import LEAST_NPMI
from explorer.corpus.view import make_view, tokens_of, words_of
from explorer.corpus.word_classes import EVERY_MORPHEME


def view_of(corpus, **cleaning):
    return finish(make_view(corpus, Cleaning(**cleaning)))


def filler(count):
    return [f"w{number} x{number}, y{number}" for number in range(count)]


def test_parts_of_speech(corpus_from, words_by_document):
    corpus = corpus_from(["철수가 맛있는 밥을 빨리 먹었다."])
    assert words_by_document(corpus, word_classes=("noun", "verb")) == [["밥", "먹다"]]
    every = ["철수", "가", "맛있다", "는", "밥", "을", "빨리", "먹다", "었", "다", "."]
    assert words_by_document(corpus, word_classes=EVERY_MORPHEME) == [every]
    view = view_of(corpus)
    classes = {word: view.part_of_speech(row) for row, word in enumerate(view.vocabulary.words)}
    assert classes == {"철수": "name", "맛있다": "adjective", "밥": "noun", "빨리": "adverb", "먹다": "verb"}
    with pytest.raises(UserError, match="no part of speech called nouns"):
        Cleaning(word_classes=("nouns",))


def test_cleaning_never_runs_kiwi(corpus_from, words_by_document, monkeypatch):
    corpus = corpus_from(["영화가 정말 지루했다"])
    monkeypatch.delattr(kiwi_tokenizer, "request")
    assert words_by_document(corpus, stop_words=("정말",), synonyms=(("작품", "영화"),), phrases=True) == [
        ["작품", "지루하다"]
    ]


def test_stop_words_ignore_case_and_match_whole_words(corpus_from, words_by_document):
    corpus = corpus_from(["The theme of New York, in to new ideas into York"])
    found = words_by_document(corpus, stop_words=("THE", "new york", "into"))
    assert found == [["theme", "of", "in", "to", "new", "ideas", "york"]]


def test_synonyms_merge_however_korean_is_spaced(corpus_from):
    corpus = corpus_from(["인공 지능이 온다", "인공지능과 ai", "AI 시대"])
    view = view_of(corpus, synonyms=(("인공지능", "AI"),))
    assert (view.vocabulary.words[0], view.vocabulary.counts[0]) == ("인공지능", 4)
    assert {sentence.word for sentence in Occurrences(view, 0)} == {"인공 지능", "인공지능", "ai", "AI"}
    assert finish(words_of("AI는", view)) == ["인공지능"]


def test_a_stop_word_takes_its_synonyms_with_it_but_not_the_reverse(corpus_from, words_by_document):
    corpus, synonyms = corpus_from(["film movie picture end"]), (("film", "movie", "picture"),)
    assert words_by_document(corpus, synonyms=synonyms, stop_words=("film",)) == [["end"]]
    assert words_by_document(corpus, synonyms=synonyms, stop_words=("movie",)) == [["film", "film", "end"]]


def test_the_view_explains_what_it_dropped_and_what_matched_nothing(corpus_from):
    view = view_of(corpus_from(["나는 영화를 봤다"]), stop_words=("영화", "연극"), synonyms=(("책", "도서"),))
    assert "stop word" in str(view.why_dropped("영화"))
    assert "part of speech" in str(view.why_dropped("나"))
    assert view.why_dropped("바다") is None
    assert view.unused_entries() == ["연극", "책"]


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=9), min_size=1, max_size=4),
    st.sets(st.lists(st.sampled_from("abc"), min_size=2, max_size=4).map(" ".join), max_size=4),
)
def test_listed_terms_join_leftmost_and_longest_within_a_line(corpus_from, words_by_document, lines, terms):
    expected = []
    for line in lines:
        while line:
            size = max(size for size in range(1, len(line) + 1) if size == 1 or " ".join(line[:size]) in terms)
            expected.append("_".join(line[:size]))
            line = line[size:]
    corpus = corpus_from(["\n".join(map(" ".join, lines))])
    synonyms = tuple((term.replace(" ", "_"), term) for term in terms)
    assert words_by_document(corpus, synonyms=synonyms) == [expected]


def test_phrases_join_in_the_corpus_and_in_queries(corpus_from):
    texts = [f"p{n} New York City q{n} such as r{n} salt, pepper s{n}" for n in range(5)] + filler(50)
    view = view_of(corpus_from(texts), phrases=True)
    assert view.vocabulary.words[:5] == ["such", "as", "salt", "pepper", "new york city"]
    assert (view.part_of_speech(4), Occurrences(view, 4)[0].word) == ("phrase", "New York City")
    assert finish(words_of("in NEW YORK CITY", view)) == ["in", "new york city"]


def test_a_phrase_can_be_a_stop_word(corpus_from):
    texts = [f"p{n} New York q{n}" for n in range(5)] + filler(50)
    view = view_of(corpus_from(texts), phrases=True, stop_words=("new york",))
    assert (view.dropped.words, view.vocabulary.find("york")) == (["new york"], None)


def test_korean_phrases_are_nouns_with_nothing_between(corpus_from):
    texts = [
        "기후 변화가 심하다",
        "기후 변화를 막자",
        "기후변화는 빠르다",
        "기후의 변화",
        *["밥을 먹는다"] * 3,
        *filler(20),
    ]
    view = view_of(corpus_from(texts, "kiwi"), phrases=True)
    assert view.phrases == ("기후 변화",)
    assert view.vocabulary.counts[view.vocabulary.find("기후 변화")] == 3


def test_the_pairs_found_are_gensims(corpus_from, monkeypatch):
    monkeypatch.setattr(stretches, "_TOKENS_AT_ONCE", 500)
    rng = np.random.default_rng(0)
    lines = [[f"l{n}", f"r{n if rng.random() < n / 40 else rng.integers(40)}"] for n in rng.integers(40, size=1000)]
    peer = Phrases(lines, min_count=3, threshold=LEAST_NPMI, scoring="npmi", delimiter=" ").export_phrases()
    assert 15 < len(peer) < 50
    assert set(view_of(corpus_from(list(map(" ".join, lines))), phrases=True).phrases) == set(peer)


def test_the_size_of_a_stretch_changes_nothing(corpus_from, words_by_document, monkeypatch):
    corpus = corpus_from(["불친절한 대표팀\n\n기후 변화", "...", "기후 변화는 지루하다"] * 4, kind=list("abc") * 4)
    cleaning = {"phrases": True, "filters": (RowFilter("kind", ("a", "b")),)}
    whole = words_by_document(corpus, **cleaning)
    monkeypatch.setattr(stretches, "_TOKENS_AT_ONCE", 2)
    assert words_by_document(corpus, **cleaning) == whole
    assert whole[:3] == [["불친절", "대표팀", "기후 변화"], [], []]


def test_a_preview_has_a_list_for_every_text():
    assert finish(tokens_of(["밥을 먹었다", "", "…", "둘째 줄\n바다"], AnalysisSettings("spaces"))) == [
        ["밥을", "먹었다"],
        [],
        ["…"],
        ["둘째", "줄", "바다"],
    ]
    assert finish(tokens_of(["밥을 먹었다", ""], AnalysisSettings())) == [["밥", "먹다"], []]
    assert finish(tokens_of([], AnalysisSettings())) == []
