from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.space import duplicates
from explorer.space.comparing import keywords, near_duplicates, pairwise, shared_words, telling_words, term_matrix
from explorer.space.documents import embed_documents

TFIDF_EXAMPLE = ["대한민국 좋아요 대한민국 역사 좋아요", "공학 좋아요 나머진 관심 없어요", "저는 잘래요"]


def test_keywords_are_those_of_the_worked_example(fitted):
    found = keywords(fitted("bow", TFIDF_EXAMPLE).view, 0, 5)
    assert [(word, round(weight, 5)) for word, weight in found] == [
        ("대한민국", 0.95424),
        ("역사", 0.47712),
        ("좋아요", 0.35218),
    ]


@pytest.mark.parametrize(("name", "expected"), [("tfidf", [0.35218, 0.17609, 0]), ("cbow", [2, 1, 0])])
def test_the_term_matrix_is_the_models_own_or_counts(fitted, name, expected):
    model = fitted(name, TFIDF_EXAMPLE)
    column = finish(term_matrix(model)).as_scipy().toarray()[:, model.vocabulary.index["좋아요"]]
    assert column == pytest.approx(expected, abs=1e-5)


def test_shared_words_add_up_to_the_cosine(fitted):
    space = finish(embed_documents(fitted("bow", ["a a b c", "a b d d", "?!"])))
    assert shared_words(space, 0, 1, 9) == [("a", pytest.approx(2 / 6)), ("b", pytest.approx(1 / 6))]
    assert shared_words(space, 0, 2, 9) == []


def test_pooled_words_add_up_to_the_cosine(trained):
    space = finish(embed_documents(trained("skipgram")))
    cosine = pairwise(space, [0, 2], "cosine")[0, 1]
    assert sum(weight for _, weight in shared_words(space, 0, 2, 9)) == pytest.approx(cosine, abs=1e-4)


def test_learned_vectors_are_explained_by_the_rare_words_in_common(fitted):
    space = finish(
        embed_documents(fitted("lsa", ["the red fox", "the red hen", "the blue fox", "the fox"], matrix="tfidf"))
    )
    assert [word for word, _ in shared_words(space, 0, 1, 9)] == ["red"]


def test_pairwise_scores_leave_a_blank_document_out(fitted):
    space = finish(embed_documents(fitted("bow", ["a b", "a b a b a b", "a c", "?!"])))
    assert pairwise(space, [0, 1, 2, 3], "cosine")[0] == pytest.approx([1, 1, 0.5, np.nan], nan_ok=True)
    assert pairwise(space, [3, 2, 1, 0], "euclidean")[3] == pytest.approx([np.nan, 2**0.5, 8**0.5, 0], nan_ok=True)


def test_telling_words_are_scored_by_the_g_test(fitted):
    view = fitted("bow", ["the sea sea boat", "the sea", "the hill", "the the hill boat boat"]).view
    expected = chi2_contingency([[3, 3], [0, 7]], correction=False, lambda_="log-likelihood").statistic
    assert telling_words(view, np.array([0, 1]), 5) == [("sea", pytest.approx(expected))]
    assert telling_words(view, np.arange(4), 1) == [("the", 5)]
    assert telling_words(view, np.array([]), 5) == []


def test_near_duplicates_are_those_of_a_comparison_of_every_pair(fitted, monkeypatch):
    monkeypatch.setattr(duplicates, "_CELLS_AT_ONCE", 500)
    rng = np.random.default_rng(0)
    rows = [rng.zipf(1.2, rng.integers(4, 40)) % 3000 for _ in range(200)]
    rows += [np.append(row[rng.integers(3) :], rng.integers(3000, size=rng.integers(3))) for row in rows[:100]]
    overlaps = {
        pair: overlap
        for pair in combinations(range(len(rows)), 2)
        if (overlap := len(set(rows[pair[0]]) & set(rows[pair[1]])) / len({*rows[pair[0]], *rows[pair[1]]})) >= 0.8
    }
    space = finish(embed_documents(fitted("bow", [" ".join(f"w{n}" for n in row) for row in rows])))
    assert 40 < len(overlaps) < 100
    assert dict(finish(near_duplicates(space))) == pytest.approx(overlaps)


def test_near_duplicates_heed_rare_words_and_pass_over_wordless_documents(fitted):
    texts = ["ann is good", "x y", "bob is good", "?!", "?!", "y x", "is", "x y", "is"]
    space = finish(embed_documents(fitted("bow", texts, cleaning=Cleaning(min_count=2, stop_words=("?!",)))))
    assert finish(near_duplicates(space)) == [((1, 5, 7), 1), ((6, 8), 1)]
    assert finish(near_duplicates(finish(embed_documents(fitted("bow", ["a", "b"]))))) == []
