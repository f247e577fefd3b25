"""Co-occurrence, PPMI, TF-IDF and the SVD against plain references."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.models import cooccurrence, ppmi
from explorer.models.cooccurrence import count_cooccurrences
from explorer.models.lsa import LSA, LsaSettings
from explorer.models.ppmi import PPMI, PpmiSettings
from explorer.models.term_counts import fit_tfidf

texts = st.lists(st.lists(st.sampled_from("abcdefg"), max_size=12).map(" ".join), min_size=1, max_size=6).filter(any)


def plain_counts(stream, window, by_distance=True):
    counts = np.zeros((len(stream.vocabulary),) * 2)
    for line in np.split(stream.ids, stream.line_bounds[1:-1]):
        for i, word in enumerate(line):
            for j in range(max(0, i - window), min(len(line), i + window + 1)):
                if i != j:
                    counts[word, line[j]] += 1 / abs(i - j) if by_distance else 1
    return counts


def plain_ppmi(counts, smoothing):
    of_words, of_contexts = counts.sum(1, keepdims=True), counts.sum(0) ** smoothing
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.fmax(0, np.log(counts / of_words / (of_contexts / of_contexts.sum())))


@pytest.fixture(scope="module")
def zipf(stream_of):
    rng = np.random.default_rng(0)
    lines = [" ".join(f"w{(n + line % 5 * 7) % 60}" for n in rng.zipf(1.5, 10)) for line in range(300)]
    return stream_of([*lines, "alone"])


@given(lines=texts, window=st.integers(1, 14), by_distance=st.booleans(), at_once=st.sampled_from([30, 10_000]))
def test_counts_match_a_plain_loop_however_the_work_is_cut(stream_of, lines, window, by_distance, at_once):
    stream = stream_of(lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cooccurrence, "_PAIRS_AT_ONCE", at_once)
        patch.setattr(cooccurrence, "_WORDS_AT_ONCE", at_once // 7)
        counts = finish(count_cooccurrences(stream, window, by_distance))
    expected = plain_counts(stream, window, by_distance)
    np.testing.assert_allclose(counts.cells.as_scipy().toarray(), expected, rtol=1e-6)
    np.testing.assert_allclose(counts.totals, expected.sum(1), rtol=1e-6)
    assert len(counts.cells.values) == np.count_nonzero(expected)


def test_the_sliding_window_of_the_course(stream_of):
    stream = stream_of(["The fat cat sat on the mat"])
    sat = stream.vocabulary.index["sat"]
    row = finish(count_cooccurrences(stream, 2)).cells.between(sat, sat + 1)
    found = {stream.vocabulary.words[column]: value for column, value in zip(row.columns, row.values, strict=True)}
    assert found == {"fat": 0.5, "cat": 1, "on": 1, "the": 0.5}


def test_a_count_is_reused_only_for_the_same_text_and_window(zipf):
    first = finish(count_cooccurrences(zipf, 3))
    assert finish(count_cooccurrences(zipf, 3)) is first
    for stream, window, by_distance in ((zipf, 4, True), (zipf, 3, False), (replace(zipf), 3, True)):
        assert finish(count_cooccurrences(stream, window, by_distance)) is not first


def test_past_the_limit_the_faintest_cells_go_and_the_rest_stay_exact(zipf, monkeypatch):
    monkeypatch.setattr(cooccurrence, "MOST_CELLS", 500)
    monkeypatch.setattr(cooccurrence, "_PAIRS_AT_ONCE", 1000)
    counts, expected = finish(count_cooccurrences(replace(zipf), 5)), plain_counts(zipf, 5)
    kept = counts.cells.as_scipy().toarray()
    assert 250 < np.count_nonzero(kept) <= 500 < np.count_nonzero(expected)
    np.testing.assert_allclose(kept[kept > 0], expected[kept > 0], rtol=1e-6)
    assert expected[kept == 0].max() < kept[kept > 0].min()
    np.testing.assert_allclose(counts.totals, expected.sum(1), rtol=1e-6)


@pytest.mark.parametrize(("by_distance", "smoothing"), [(False, 1.0), (True, 0.75), (False, 0.5)])
def test_ppmi_follows_its_formula(zipf, by_distance, smoothing, monkeypatch):
    monkeypatch.setattr(ppmi, "_CELLS_AT_ONCE", 200)
    result = finish(PPMI.train(zipf, PpmiSettings(window=3, by_distance=by_distance, smoothing=smoothing)))
    expected = plain_ppmi(plain_counts(zipf, 3, by_distance), smoothing)
    np.testing.assert_allclose(result.sparse_vectors.as_scipy().toarray(), expected, atol=2e-5)
    assert result.sparse_vectors.values.min() > 0


def test_tfidf_of_the_course(stream_of):
    stream = stream_of(["대한민국 좋아요 대한민국 역사 좋아요", "공학 좋아요 나머진 관심 없어요", "저는 잘래요"])
    matrix, index = finish(fit_tfidf(stream))[0].as_scipy().toarray(), stream.vocabulary.index
    first = matrix[0, [index["대한민국"], index["역사"], index["좋아요"]]]
    assert [*first, matrix[1, index["좋아요"]]] == pytest.approx([0.95424, 0.47712, 0.35218, 0.17609], abs=1e-5)


@pytest.mark.parametrize("matrix", ["ppmi", "tfidf"])
@pytest.mark.parametrize("power", [0.0, 0.5, 1.0])
def test_lsa_matches_a_full_svd(zipf, matrix, power):
    result = finish(LSA.train(zipf, LsaSettings(matrix=matrix, dim=5, window=3, smoothing=0.75, singular_power=power)))
    if matrix == "ppmi":
        dense = plain_ppmi(plain_counts(zipf, 3), 0.75)
    else:
        dense = finish(fit_tfidf(zipf))[0].as_scipy().toarray().T
    left, values, _ = np.linalg.svd(dense)
    expected = left[:, :5] * values[:5] ** power
    np.testing.assert_allclose(result.singular_values, values[:5], rtol=1e-4)
    np.testing.assert_allclose(abs(result.word_vectors), abs(expected), atol=2e-3 * abs(expected).max())


def test_lsa_keeps_only_the_dimensions_that_exist(stream_of):
    result = finish(LSA.train(stream_of(["a b c", "d e f", "a b c"]), LsaSettings(matrix="tfidf", dim=50)))
    assert result.settings.dim == result.word_vectors.shape[1] == len(result.singular_values) == 2


def test_matrices_of_zeros_are_explained(stream_of):
    with pytest.raises(UserError, match="every document"):
        finish(LSA.train(stream_of(["a b c"]), LsaSettings(matrix="tfidf")))
    with pytest.raises(UserError, match="by chance"):
        finish(PPMI.train(stream_of(["a a a"]), PpmiSettings()))
