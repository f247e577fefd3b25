import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from explorer.core.messages import UserError
from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.models.lsa import LSA, LsaSettings
from explorer.models.term_counts import BOW, TFIDF, TfidfSettings


@pytest.fixture(scope="module")
def lines():
    rng = np.random.default_rng(0)
    return [" ".join(f"w{n}" for n in rng.zipf(1.3, rng.integers(15)) % 90) for _ in range(60)]


def dense(matrix):
    return matrix.as_scipy().toarray()


def test_the_document_term_matrix_example(stream_of):
    stream = stream_of(["광복절 만세", "대한민국 만세 독립 만세", "애국 독립 만세"])
    counts, column = dense(finish(BOW.train(stream, Settings())).document_terms), stream.vocabulary.index
    assert counts[:, column["만세"]].tolist() == [1, 2, 1]
    assert counts[:, column["독립"]].tolist() == [0, 1, 1]


def test_the_tfidf_example(stream_of):
    stream = stream_of(["대한민국 좋아요 대한민국 역사 좋아요", "공학 좋아요 나머진 관심 없어요", "저는 잘래요"])
    weights, column = dense(finish(TFIDF.train(stream, TfidfSettings())).document_terms), stream.vocabulary.index
    first = weights[0, [column[word] for word in ("대한민국", "역사", "좋아요")]]
    assert [*first, weights[1, column["좋아요"]]] == pytest.approx([0.95424, 0.47712, 0.35218, 0.17609], abs=5e-6)


def test_a_word_in_every_document_weighs_nothing(stream_of):
    weights = dense(finish(TFIDF.train(stream_of(["a b", "a c"]), TfidfSettings())).document_terms)
    assert weights[:, 0].tolist() == [0, 0] and weights[0, 1] > 0
    with pytest.raises(UserError, match="all zeros"):
        finish(TFIDF.train(stream_of(["a b", "b a"]), TfidfSettings()))


@pytest.mark.parametrize(
    ("kind", "settings", "peer"),
    [(BOW, Settings(), CountVectorizer), (TFIDF, TfidfSettings("smoothed"), TfidfVectorizer)],
)
def test_fitting_and_inferring_agree_with_scikit_learn(
    stream_of, documents_of, lines, monkeypatch, kind, settings, peer
):
    monkeypatch.setattr("explorer.models.term_counts._WORDS_AT_ONCE", 30)
    monkeypatch.setattr("explorer.models.term_counts._CELLS_AT_ONCE", 20)
    stream = stream_of(lines)
    result = finish(kind.train(documents_of(stream, range(40)), settings))
    vectoriser = peer().fit(lines[:40])
    columns = [stream.vocabulary.index[word] for word in vectoriser.get_feature_names_out()]
    assert len(columns) < len(stream.vocabulary)
    inferred = finish(kind.infer(result, documents_of(stream, range(40, 60))))
    found = np.vstack([dense(result.document_terms), dense(inferred)])[:, columns]
    assert found == pytest.approx(vectoriser.transform(lines).toarray(), abs=1e-6)


def test_classic_lsa_keeps_the_documents_products(stream_of, lines):
    stream = stream_of(lines)
    weights = dense(finish(TFIDF.train(stream, TfidfSettings())).document_terms)
    left, values, _ = np.linalg.svd(weights, full_matrices=False)
    expected = left[:, :8] * values[:8]
    found = finish(LSA.train(stream, LsaSettings("tfidf", dim=8, singular_power=1))).document_vectors
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=1e-2)


def test_lsa_folds_a_document_in_where_it_was(stream_of, lines):
    stream = stream_of(lines)
    result = finish(LSA.train(stream, LsaSettings("tfidf", dim=8)))
    assert finish(LSA.infer(result, stream)) == pytest.approx(result.document_vectors, abs=1e-5)
    assert not finish(LSA.train(stream, LsaSettings("ppmi"))).has_documents
