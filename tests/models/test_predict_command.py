"""`predict`, with each kind of model."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cli import main
from explorer.core.messages import UserError
from explorer.encoders.catalogue import BERT, GPT
from explorer.space.predictions import around_blank, perplexity_text, probability_text
from tests.contextual import needs_extra, real

PROVERBS = ["소 잃고 외양간 고친다", "가는 말이 고와야 오는 말이 곱다", "낮말은 새가 듣고 밤말은 쥐가 듣는다"]
KOREAN = ["나는 어제 밥을 먹었다.", "이 영화가 정말 지루하다.", "날씨가 더워서 창문을 연다.", "친구와 함께 공부합니다."]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status, (out, err) = main([*arguments, "--json"]), capsys.readouterr()
        return err if status == 2 else json.loads(out, parse_constant=pytest.fail)

    return command


@pytest.fixture
def train(run, tmp_path):
    def and_ask(lines, flags):
        (tmp_path / "text.txt").write_text("\n".join(lines), "utf-8")
        assert "settings" in run("train", "text.txt", "--out", "p.embx", *flags.split())
        return lambda *arguments: run("predict", "p.embx", *arguments)

    return and_ask


def words(found):
    return [each["word"] for each in found["candidates"]]


def test_the_next_word_and_the_probability_of_a_text(train):
    ask = train(["the cat sat", "the cat ran", "the dog sat", "a cat"], "--model ngram --estimator maximum-likelihood")
    found = ask("The cat")
    assert found["candidates"] == [{"word": "sat", "probability": 0.5}, {"word": "ran", "probability": 0.5}]
    assert (10 ** found["log10_probability"], found["perplexity"]) == pytest.approx((0.5, 2**0.5))
    assert [each["word"] for each in ask("the cat sat.")["sentence"]] == ["the", "cat", "sat", "〈end〉"]
    assert words(ask()) == ["the", "a"]
    assert ask("cat the zebra")["perplexity"] is None
    assert ask("the _ sat")["candidates"] == [{"word": word, "probability": 0.5} for word in ("cat", "dog")]
    assert "no chance" in ask("a _ sat")
    assert "2 blanks" in ask("_ cat _") and "up to 2,000 characters" in ask("cat " * 600)


@pytest.mark.parametrize("model", ["ngram", "nplm"])
def test_a_blank_is_filled_in_proportion_to_the_whole_texts_probability(train, model):
    ask = train(["a b c d e", "a c b d", "b b a e c"], f"--model {model}")
    found = {each["word"]: each["probability"] for each in ask("a _ c d e b")["candidates"]}
    ratio = 10 ** (ask("a b c d e b")["log10_probability"] - ask("a e c d e b")["log10_probability"])
    assert found["b"] / found["e"] == pytest.approx(ratio, rel=1e-3) and sum(found.values()) == pytest.approx(1)


def test_samples_follow_the_chances_the_seed_and_the_temperature(train):
    ask = train(["go left"] * 3 + ["go right"], "--model ngram --estimator maximum-likelihood")

    def samples(*flags):
        return ask("Go", "--samples", "100", *flags)["samples"]

    assert 65 <= samples("--temperature", "1").count("Go left") <= 85
    assert set(samples("--temperature", "0")) == {"Go left"}
    assert samples() == samples() != samples("--seed", "2")


def test_korean_morphemes_are_joined_into_text(train):
    ask = train(KOREAN, "--model ngram --order 4 --estimator maximum-likelihood")
    assert set(ask("--samples", "40")["samples"]) == set(KOREAN)
    assert ask("날씨가", "--samples", "1")["samples"] == [KOREAN[2]]
    assert words(ask("나는 어제 밥")) == ["을"]
    assert words(ask("나는 어제 _을 먹었다")) == ["밥"]


@pytest.mark.parametrize("output", ["negative", "softmax"])
def test_cbow_fills_the_proverbs_blank_and_skipgram_names_a_words_company(train, output):
    ask = train(PROVERBS, f"--model cbow --tokenizer spaces --output {output}")
    assert words(ask("○ 잃고 외양간 고친다"))[0] == "소"
    assert "knows none of these words" in ask("_ 바나나") and "can write text" in ask("소", "--samples", "1")
    ask = train(PROVERBS, f"--model skipgram --tokenizer spaces --output {output}")
    assert set(words(ask("소", "--top", "3"))) == {"잃고", "외양간", "고친다"}
    assert sum(each["probability"] for each in ask("소", "--top", "50")["candidates"]) == pytest.approx(1)


@pytest.mark.parametrize(("value", "text"), [(1022.74, "1,022.7"), (7.17e17, "7.2 × 10¹⁷"), (math.inf, "∞")])
def test_a_perplexity_stays_short(value, text):
    assert perplexity_text(value) == text


@needs_extra
def test_no_candidate_is_a_broken_letter_or_a_tokenizers_mark(run):
    real(GPT), real(BERT)
    found = words(run("predict", "gpt", "프로농구")) + words(run("predict", "bert", "일본의 수도는", "--top", "20"))
    assert len(found) == 30 and not any("�" in word or word == "[UNK]" for word in found)


def test_a_model_that_predicts_nothing_says_which_do(train):
    assert "Train an n-gram model" in train(PROVERBS, "--model lsa --tokenizer spaces")("소")


@pytest.mark.parametrize("blank", ["_", "____", "○", "○○", "□", "[MASK]", "<mask>", "(  )", "＿"])
def test_a_blank_as_people_write_it(blank):
    assert around_blank(f"나는 {blank}을 snake_case로") == ["나는 ", "을 snake_case로"]


@given(st.text(max_size=30))
def test_any_text_has_one_blank_at_most_or_is_refused(text):
    try:
        assert len(around_blank(text)) in (1, 2)
    except UserError as error:
        assert "blanks" in str(error)


def test_probabilities_are_written_however_small():
    written = [probability_text(-math.log2(each)) for each in (1, 0.25, 0.00031, 1.26e-7, 9.99e-9)]
    assert written == ["1", "0.25", "0.00031", "1.3 × 10⁻⁷", "1.0 × 10⁻⁸"]
    assert (probability_text(10_000), probability_text(math.inf)) == ("5.0 × 10⁻³⁰¹¹", "0")


@needs_extra
def test_bert_fills_a_blank_even_in_a_text_beyond_its_limit(run):
    real(BERT)
    assert "Paris" in words(run("predict", "bert", "The capital of France is ___.", "--top", "3"))
    assert "서울" in words(run("predict", "bert", "한국의 수도는 ○○이다.", "--top", "3"))
    assert "Paris" in words(run("predict", "bert", "1, " * 600 + "The capital of France is _.", "--top", "30"))
    assert "not trained to continue" in run("predict", "bert", "Once", "--samples", "1")


@needs_extra
def test_gpt_continues_a_text_and_its_words_chances_multiply(run):
    real(GPT)
    found = run(
        "predict", "gpt", "The President of the United ", "--samples", "2", "--length", "5", "--temperature", "0"
    )
    assert words(found)[0] == "States"
    assert found["samples"][0] == found["samples"][1] and found["samples"][0].startswith(
        "The President of the United States"
    )
    longer = run("predict", "gpt", "The President of the United States doesn't 김치.")["sentence"]
    assert [each["word"] for each in longer[5:]] == ["States", "doesn't", "김치", "."]
    assert longer[5]["probability"] == pytest.approx(found["candidates"][0]["probability"], rel=1e-3)
    assert words(run("predict", "gpt", "1, " * 400 + "The United", "--top", "1")) == ["States"]
