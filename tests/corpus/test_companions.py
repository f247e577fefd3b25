import re
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from explorer.core.work import finish
from explorer.corpus import companions
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.companions import REACH, appears_with, shared_sentences
from explorer.corpus.view import make_view


def test_a_companion_outranks_a_word_that_is_everywhere(corpus_from):
    texts = ["The coffee is hot. The tea is cold.", "Hot hot coffee\nthe milk", "the end"]
    view = finish(make_view(corpus_from(texts), Cleaning()))
    coffee = view.vocabulary.find("coffee")
    found = appears_with(view, coffee, 10)
    assert [(each.word, each.sentences) for each in found] == [("hot", 2), ("is", 1)]
    assert list(shared_sentences(view, coffee, found[0].row)) == [
        (0, "The coffee is ", "hot", "."),
        (1, "", "Hot", " hot coffee"),
    ]


def test_a_word_that_stands_alone_has_none(corpus_from):
    view = finish(make_view(corpus_from(["alone", "alone"]), Cleaning()))
    assert appears_with(view, 0, 5) == []


def test_counts_and_scores_agree_with_a_plain_count_and_scipy(corpus_from, monkeypatch):
    monkeypatch.setattr(companions, "_BYTES_AT_ONCE", 300)
    rng = np.random.default_rng(0)
    ends = [" "] * 40 + [". ", "? ", "\n"]
    texts = ["".join(f"é{rng.integers(30)}{rng.choice(ends)}" for _ in range(60)) for _ in range(30)]
    sentences = [part.split() for text in texts for part in re.split(r"[.?] |\n", text)]
    near, shared, totals = Counter(), Counter(), Counter(word for words in sentences for word in words if word != "é0")
    for words in sentences:
        around = [w for at, w in enumerate(words) if w != "é0" and "é0" in words[max(0, at - REACH) : at + REACH + 1]]
        near.update(around)
        shared.update(set(around))

    view = finish(make_view(corpus_from(texts), Cleaning()))
    row = view.vocabulary.find("é0")
    found = appears_with(view, row, 100)
    assert {each.word for each in found} == {w for w in near if near[w] / near.total() >= totals[w] / totals.total()}
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    for other, word, count, score in found:
        far = totals - near
        table = [[near[word], near.total() - near[word]], [far[word], far.total() - far[word]]]
        assert score == pytest.approx(chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic)
        assert count == shared[word] == len(shared_sentences(view, row, other))
