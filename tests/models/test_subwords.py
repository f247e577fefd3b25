import unicodedata

import numpy as np
import pytest
from gensim.models.fasttext import ft_ngram_hashes
from hypothesis import given
from hypothesis import strategies as st

from explorer.models.subwords import Cutter, Subwords

words = st.lists(st.text("abé한글ㅋ😀<", min_size=1, max_size=9), max_size=5)


def texts(cutter, word):
    ngrams = cutter.cut([word])
    return [cutter.spell(word)[start : start + size] for start, size in zip(ngrams.starts, ngrams.lengths, strict=True)]


def buckets(count, shortest=3, longest=6, jamo=False):
    vectors = np.random.default_rng(0).normal(size=(count, 4)).astype(np.float32)
    return Subwords(Cutter(shortest, longest, jamo), vectors)


def test_the_worked_example():
    assert texts(Cutter(3, 3), "where") == ["<wh", "whe", "her", "ere", "re>"]


@pytest.mark.parametrize(("word", "bucket"), [("배", 1613290), ("사과", 938638)])
def test_the_buckets_of_fasttext_files(word, bucket):
    assert Cutter(3, 6).cut([word], np.uint32).keys[-1] % 2_000_000 == bucket


@given(words, st.integers(1, 4), st.integers(0, 7))
def test_buckets_are_gensims(words, shortest, longest):
    subwords = buckets(1009, shortest, longest)
    sums, counts = subwords.sums(words)
    for number, word in enumerate(words):
        expected = ft_ngram_hashes(word, shortest, longest, 1009)
        assert sorted(subwords.locate([word])[1]) == sorted(expected)
        assert counts[number] == len(expected)
        assert sums[number] == pytest.approx(subwords.vectors[expected].sum(0), abs=1e-4)


@given(words, st.booleans())
def test_keys_are_equal_just_when_ngrams_are(words, jamo):
    cutter = Cutter(1, 5, jamo)
    pairs = {pair for word in words for pair in zip(texts(cutter, word), cutter.cut([word]).keys, strict=True)}
    assert len(pairs) == len(dict(pairs)) == len(set(cutter.cut(words).keys))


def test_only_ngrams_that_occurred_count():
    cutter = Cutter(3, 3)
    keys = cutter.cut(["where"]).keys
    subwords = Subwords(cutter, np.eye(5, dtype=np.float32), np.sort(keys), np.argsort(keys))
    assert subwords.vector("here") == pytest.approx([0, 0, 1 / 3, 1 / 3, 1 / 3])
    assert dict(subwords.shares("whale ere")) == pytest.approx({"<wh": 1 / 3, "ere": 1 / 3, "re>": 1 / 3})
    assert subwords.vector("xyz") is None
    assert subwords.shares("xyz") == []


def test_shares_are_projections_on_the_whole():
    subwords = buckets(1009, 2, 2)
    parts, shares = subwords.vectors[ft_ngram_hashes("aaab", 2, 2, 1009)], subwords.shares("aaab")
    whole = parts.sum(0)
    assert dict(shares)["aa"] == pytest.approx(2 * parts[1] @ whole / (whole @ whole), rel=1e-4)
    assert sum(share for _, share in shares) == pytest.approx(1)
    assert [share for _, share in shares] == sorted((share for _, share in shares), reverse=True)


def test_jamo_are_shown_as_letters_that_fonts_have():
    assert {ngram for ngram, _ in buckets(99, 3, 3, True).shares("한국")} == {
        "<하",
        "한",
        "ㅏㄴㄱ",
        "ㄴ구",
        "국",
        "ㅜㄱ>",
    }
    every_letter = "".join(chr(0xAC00 + 588 * (n % 19) + 28 * (n % 21) + n) for n in range(28))
    shown = "".join(ngram for ngram, _ in buckets(99, 1, 1, True).shares(every_letter))
    assert all(unicodedata.name(letter).startswith("HANGUL LETTER") for letter in shown)
