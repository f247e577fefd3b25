import unicodedata

import pytest

from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.concordance import Occurrences
from explorer.corpus.reading import pasted_documents
from explorer.corpus.view import make_view, words_of


@pytest.fixture
def words(corpus_from, words_by_document):
    return lambda text, **cleaning: words_by_document(corpus_from([text], "kiwi"), **cleaning)[0]


@pytest.mark.parametrize(
    ("plain", "negated", "negation"),
    [
        ("영화가 재미있다", "영화가 재미있지 않다", "않다"),
        ("밥을 먹었다", "밥을 안 먹었다", "안"),
        ("학교에 갔다", "학교에 못 갔다", "못"),
        ("학교에 갔다", "학교에 가지 못했다", "못하다"),
        ("그는 학생이다", "그는 학생이 아니다", "아니다"),
        ("이 영화 보세요", "이 영화 보지 마세요", "말다"),
    ],
)
def test_a_sentence_and_its_negation_differ(words, plain, negated, negation):
    assert sorted(words(negated)) == sorted([*words(plain), negation])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("서울에서 밥을 먹었다", ["서울", "밥", "먹다"]),
        ("영화가 지루했다", ["영화", "지루하다"]),
        ("직원이 불친절했다", ["직원", "불친절"]),
        ("성공할 가능성이 높다", ["성공", "가능성", "높다"]),
        ("학생들이 왔다", ["학생", "오다"]),
        ("게르만족과 스키타이인은 영국군과 싸웠다", ["게르만족", "스키타이인", "영국군", "싸우다"]),
        ("대표팀, 서울서 16강 진출", ["대표팀", "서울", "16강", "진출"]),
        ("영화속 장면이 꿀잼", ["영화", "속", "장면", "꿀잼"]),
        ("정치ㆍ경제 × 문화", ["정치", "경제", "문화"]),
        ("높이 100m, 넓이 3km2, 기온 20°C", ["높이", "넓이", "기온"]),
        ("날씨가 추워서 걸었다", ["날씨", "춥다", "걷다"]),
        ("밤에 눈이 와서 배가 멈췄다", ["밤", "눈", "오다", "배", "멈추다"]),
        ("北 미사일에 美 우려", ["北", "미사일", "美", "우려"]),
        ("웃기다 ㅋㅋㅋㅋㅋ 슬프다 ㅠㅠ", ["웃기다", "ㅋㅋ", "슬프다", "ㅠㅠ"]),
        ("K-pop 가수가 코로나-19 때문에 C++ 공부를 한다", ["K-pop", "가수", "코로나-19", "C++", "공부", "하다"]),
    ],
)
def test_content_words_in_dictionary_form(words, text, expected):
    assert words(text) == expected


def test_text_from_macos_gives_the_same_words(words):
    text = "한국어 문장을 읽는다 ㅋㅋ"
    assert words(pasted_documents(unicodedata.normalize("NFD", text), "").texts[0]) == words(text)


def test_a_long_repeated_run_loses_none_of_its_neighbours(words):
    found = words("감동 " + "ㅋ" * 5_000 + " 최고")
    assert (found[0], set(found[1:-1]), found[-1]) == ("감동", {"ㅋㅋ"}, "최고")


def test_latin_words_merge_under_their_commonest_case(words):
    assert words("AI 기술과 AI 산업과 ai 연구") == ["AI", "기술", "AI", "산업", "AI", "연구"]


def test_a_query_goes_through_the_corpus_analysis(corpus_from):
    view = finish(make_view(corpus_from(["서울에 가서 밥을 먹는다"]), Cleaning()))
    assert finish(words_of("먹었다", view)) == ["먹다"]
    assert finish(words_of("서울에서", view)) == ["서울"]


def test_the_concordance_marks_the_word_as_written(corpus_from):
    view = finish(
        make_view(corpus_from(["😀 첫 문장이다. 영화가 지루했다. 끝이다.", "둘째 줄\n너무 지루한 영화"]), Cleaning())
    )
    assert list(Occurrences(view, view.vocabulary.find("지루하다"))) == [
        (0, "영화가 ", "지루했", "다."),
        (1, "너무 ", "지루한", " 영화"),
    ]
