from dataclasses import replace

import pytest

from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view
from explorer.corpus.word_classes import EVERY_MORPHEME
from explorer.space.neighbours import answer
from explorer.space.query import UnknownWord, look_up
from explorer.space.reasons import strongest_contexts, subword_shares


@pytest.fixture(scope="module")
def korean(view_of, random_model):
    view = view_of(
        ["서울에서 밥을 먹었다.", "대한민국의 수도는 서울이다."] * 2 + ["부산에서 바다를 보았다."], min_count=2
    )
    return random_model(view.vocabulary, view)


@pytest.fixture(scope="module")
def english(view_of, random_model):
    view = view_of(["The king met the queen.", "A queen is no king.", "One jester"], min_count=2)
    return random_model(view.vocabulary, view)


def search(text, model):
    return finish(look_up(text, model))


def unknown(text, model):
    with pytest.raises(UnknownWord) as caught:
        search(text, model)
    return caught.value


@pytest.mark.parametrize(
    ("typed", "searched"),
    [
        ("서울", "서울"),
        ("서울에서", "서울"),
        ("먹었다", "먹다"),
        ("밥을 먹었다", "밥 먹다"),
        ("수도는-서울", "수도 − 서울"),
    ],
)
def test_a_query_goes_through_the_corpus_analysis(korean, typed, searched):
    query = search(typed, korean)
    assert str(query) == searched
    assert query.is_as_typed == (typed == searched)


def test_one_word_sheds_its_particle_also_where_the_model_keeps_particles(korean, random_model):
    view = finish(make_view(korean.corpus, Cleaning(min_count=1, word_classes=EVERY_MORPHEME)))
    model = random_model(view.vocabulary, view)
    assert [str(search(text, model)) for text in ("서울에서", "에서", "서울에서 밥")] == [
        "서울",
        "에서",
        "서울 에서 밥",
    ]


def test_letter_case_is_forgiven_with_or_without_the_text(english):
    for model in (english, replace(english, view=None)):
        assert search("King", model).rows == [english.vocabulary.index["king"]]


def test_a_sentence_can_spare_an_unknown_word(english):
    assert str(search("the zebra king", english)) == "the king"


def test_a_proportion_is_recognised_in_any_order(english):
    for text in ("king - the + queen", "-the + king + queen", "the : king = queen : ?"):
        assert [term.label for term in search(text, english).proportion] == ["the", "king", "queen"]
    assert search("king + queen", english).proportion is None


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("부산", "too rare: it occurs 1 time, and the minimum count is 2"),
        ("부산에서", "“부산” is too rare"),
        ("에서", "dropped before training"),
        ("도쿄", "never occurs"),
        ("서울 - 도쿄 + 밥", "“도쿄” never occurs"),
    ],
)
def test_an_unknown_word_gets_its_reason(korean, typed, reason):
    assert reason in str(unknown(typed, korean))


def test_a_slip_gets_suggestions(korean, english):
    assert unknown("대한밍국", korean).suggestions[0] == "대한민국"
    error = unknown("king - qeen", replace(english, view=None))
    assert (error.word, error.suggestions[0]) == ("qeen", "queen")
    assert "not among these vectors" in str(error)


def test_a_word_below_the_top_words_is_told_its_rank(trained):
    model = trained("swivel", top_words=6)
    assert "number 8 by frequency" in str(unknown(model.view.vocabulary.words[7], model))


def test_fasttext_builds_a_typo_from_its_ngrams(trained):
    model = trained("fasttext")
    query = search("Donkee", model)
    assert query.terms[0].from_subwords and not search("donkey", model).terms[0].from_subwords
    assert answer(query, model, 1).neighbours[0].word in ("donkey", "rabbit", "horse", "sheep")
    shares = subword_shares(query.terms[0], model)
    assert {"<do", "donke"} <= {share.ngram for share in shares} and all(s.ngram in "<donkey>" for s in shares)
    assert sum(share.share for share in shares) == pytest.approx(1)
    assert "never occurs" in str(unknown("xyzzy", model))


def test_ppmi_names_the_contexts_of_a_word(trained):
    model = trained("ppmi")
    contexts = strongest_contexts(model.vocabulary.index["plum"], model, 10)
    assert {context.word for context in contexts} == {"apple", "cherry", "plum", "grape"}
    assert [context.weight for context in contexts] == sorted((context.weight for context in contexts), reverse=True)
    assert strongest_contexts(0, trained("lsa"), 10) == []
