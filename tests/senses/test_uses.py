import unicodedata

import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.analysing import analyse
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings, Corpus
from explorer.corpus.reading import pasted_documents
from explorer.corpus.view import make_view
from explorer.senses import demo
from explorer.senses.uses import find_uses

KOREAN = """배가 아프다. 배를 타고 바다로 갔다.
그 배우는 배멀미를 하며 한국어를 배운다.
값이 3배 올랐고 대통령배 대회가 열렸다.
밥을 먹었다. 영화가 지루했다."""


def view_of(text, **cleaning):
    documents = pasted_documents(text, "test")
    corpus = Corpus(documents, finish(analyse(documents.texts, AnalysisSettings())))
    return finish(make_view(corpus, Cleaning(**cleaning)))


def marked(word, view, most=100):
    places = finish(find_uses(word, view, most)).places
    return [f"{text[:start]}[{text[start:end]}]{text[end:]}" for text, start, end in places]


@pytest.mark.parametrize("cleaning", [{}, {"min_count": 50}, {"stop_words": ("배",)}, {"word_classes": ("verb",)}])
@pytest.mark.parametrize("typed", ["배", " 배 ", unicodedata.normalize("NFD", "배")])
def test_a_morpheme_is_found_whatever_the_cleaning(cleaning, typed):
    assert marked(typed, view_of(KOREAN, **cleaning)) == [
        "[배]가 아프다.",
        "[배]를 타고 바다로 갔다.",
        "값이 3[배] 올랐고 대통령배 대회가 열렸다.",
    ]


@pytest.mark.parametrize("min_count", [1, 50])
def test_inflected_and_joined_words(min_count):
    view = view_of(KOREAN, min_count=min_count)
    assert marked("먹다", view) == marked("먹었다", view) == ["밥을 [먹]었다."]
    assert marked("지루하다", view) == ["영화가 [지루했]다."]


def test_english_in_any_case_with_its_company():
    view = view_of("Cats sleep. The Bank lends money. Dogs bark.\nNo banker here.\n🌊 a river bank")
    assert marked("BANK", view) == ["The [Bank] lends money.", "🌊 a river [bank]"]
    company = finish(find_uses("bank", view, 9)).company[0]
    assert [view.vocabulary.words[row] for row in company] == ["the", "lends", "money"]


def test_a_sample_spans_the_corpus():
    view = view_of("\n".join(f"bank {number}" for number in range(101)))
    assert marked("bank", view, most=3) == ["[bank] 0", "[bank] 50", "[bank] 100"]
    assert finish(find_uses("bank", view, 3)).total == 101


@pytest.mark.parametrize(("word", "problem"), [(" ", "Type a word"), ("zebra", "never occurs"), ("?!", "never")])
def test_a_word_that_is_not_there(word, problem):
    with pytest.raises(UserError, match=problem):
        marked(word, view_of("a river bank"))


def test_the_demo_finds_each_word_in_its_own_sentences_alone():
    view = finish(demo.demo_view())
    documents = view.corpus.documents
    assert set(documents.columns["sense"]) == set(demo.SENSES)
    for word in demo.WORDS:
        found = [documents.columns["word"][each.document] for each in finish(find_uses(word, view, 200)).sentences]
        assert set(found) == {word}
        assert len(found) >= 0.95 * list(documents.columns["word"]).count(word)


def test_a_full_stop_is_no_part_of_a_latin_word_in_korean_text():
    view = view_of(f"{KOREAN}\nThey dragged the canoe up the bank.")
    assert marked("bank", view) == ["They dragged the canoe up the [bank]."]
