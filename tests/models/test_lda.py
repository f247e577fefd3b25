from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from scipy.special import gammaln, softmax

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.kernels import lda
from explorer.models.gibbs import Chain
from explorer.models.lda import LDA, LdaSettings
from explorer.models.result import TrainingProgress


def log_joint(of_words, of_documents, alpha, beta):
    def dirichlet_multinomial(rows, prior):
        whole = gammaln(prior.sum()) - gammaln(rows.sum(1) + prior.sum())
        return (gammaln(rows + prior) - gammaln(prior)).sum() + whole.sum()

    return dirichlet_multinomial(of_words.T, np.full(len(of_words), beta)) + dirichlet_multinomial(of_documents, alpha)


def counted(tokens, topics):
    counts = lda.Counts.zeros(tokens.words.max() + 1, tokens.documents.max() + 1, topics)
    lda.count_tokens(tokens, counts)
    return counts


def test_the_sampler_visits_each_state_as_often_as_the_posterior_says():
    alpha, beta, words, documents = np.array([0.3, 1.0, 0.6]), 0.4, np.int32([0, 1, 0]), np.int32([0, 0, 1])
    states = [counted(lda.Tokens(words, documents, np.uint16(each)), 3) for each in product(range(3), repeat=3)]
    expected = softmax([log_joint(each.of_words[:, :3], each.of_documents[:, :3], alpha, beta) for each in states])
    tokens, visits = lda.Tokens(words, documents, np.zeros(3, np.uint16)), np.zeros((3, 3, 3))
    counts = counted(tokens, 3)
    for seed in np.random.default_rng(0).integers(2**63, size=20_000).tolist():
        lda.resample(tokens, counts, alpha, beta, 1, seed)
        visits[tuple(tokens.topics)] += 1
    assert visits.ravel() / visits.sum() == pytest.approx(expected, rel=0.1, abs=0.002)


@pytest.mark.parametrize("topics", [2, 8, 9, 21, 70])
def test_tokens_drawn_together_follow_the_conditional(topics):
    rng, size, beta = np.random.default_rng(topics), 100_000, 0.5
    alpha, counts = rng.random(topics), lda.Counts.zeros(2, 1, topics)
    counts.of_words[:, :topics], counts.of_documents[:, :topics] = (
        rng.integers(9, size=(2, topics)),
        rng.integers(4, size=topics),
    )
    counts.of_topics[:] = counts.of_words.sum(0)
    expected = ((counts.of_words[1] + beta) / (counts.of_topics + 2 * beta))[:topics] * (
        counts.of_documents[0, :topics] + alpha
    )
    tokens = lda.Tokens(np.ones(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.uint16))
    lda.count_tokens(tokens, counts)
    lda.resample(tokens, counts, alpha, beta, size, 1)
    assert np.bincount(tokens.topics, minlength=topics) == pytest.approx(
        size * expected / expected.sum(), rel=0.04, abs=150
    )


@pytest.mark.parametrize("threads", [1, 3])
def test_the_counts_stay_true_and_give_the_log_likelihood(stream_of, monkeypatch, threads):
    monkeypatch.setattr("explorer.models.gibbs._BAND_SECONDS", 3e-5)
    rng = np.random.default_rng(0)
    stream = stream_of([" ".join(f"w{n}" for n in rng.zipf(1.5, size) % 200) for size in [0, 9000, *range(150), 0]])
    chain = finish(Chain.random(stream, np.full(5, 0.1), 0.01, threads, rng))
    with ThreadPoolExecutor(threads) as pool:
        assert len([share for _ in range(5) for share in chain.sweep(pool, rng)]) >= 5
    tokens = lda.Tokens(*map(np.concatenate, zip(*(part for band in chain.bands for part in band), strict=True)))
    of_words, of_documents = np.zeros((len(stream.vocabulary), 5)), np.zeros((stream.document_count, 5))
    np.add.at(of_words, (tokens.words, tokens.topics), 1)
    np.add.at(of_documents, (tokens.documents, tokens.topics), 1)
    assert np.array_equal(of_words.sum(1), stream.vocabulary.counts)
    assert np.array_equal(of_documents.sum(1), np.diff(stream.document_bounds))
    for kept, true in zip(chain.counts, (of_words, of_documents, of_words.sum(0)), strict=True):
        assert np.array_equal(kept[..., :5], true)
    found = chain.measure(fit_alpha=True)
    assert found == pytest.approx(log_joint(of_words, of_documents, chain.alpha, 0.01) / len(stream.ids))


def test_planted_topics_and_their_prior_are_recovered(stream_of):
    rng, alpha = np.random.default_rng(0), [0.1, 0.2, 0.4]
    shares = rng.dirichlet(alpha, 1000)
    lines = [
        " ".join(f"{t}-{n}" for t, n in zip(rng.choice(3, 50, p=own), rng.integers(20, size=50), strict=True))
        for own in shares
    ]
    stream = stream_of(lines)
    result = finish(LDA.train(stream, LdaSettings(topics=3, epochs=200)))
    order = result.topics.word_counts[[stream.vocabulary.index[f"{t}-0"] for t in range(3)]].argmax(1)
    assert result.topics.document_prior[order] == pytest.approx(alpha, rel=0.2)
    assert abs(result.document_vectors[:, order] - shares).mean() < 0.035
    assert result.history.epoch_losses[-1] > result.history.epoch_losses[0] + 1


def test_shares_are_the_fixed_point_and_pass_over_unseen_words():
    rng = np.random.default_rng(0)
    chances, alpha, uses = np.zeros((6, 16), np.float32), np.float32(rng.random(11)), np.float32([3, 1, 2, 1, 5, 4])
    chances[:5, :11] = rng.dirichlet(np.full(5, 0.3), 11).T
    (shares,) = lda.fit_shares(np.array([0, 6]), np.arange(6, dtype=np.int32), uses, chances, alpha)
    joint = chances[:5, :11] * shares
    expected = alpha + uses[:5] @ (joint / joint.sum(1, keepdims=True))
    assert shares == pytest.approx(expected / expected.sum(), abs=1e-3)


@pytest.mark.parametrize("threads", [1, 2])
def test_topics_keep_their_numbers_while_training_and_between_runs(topics, threads):
    settings, seen = LdaSettings(topics=10, epochs=400, threads=threads), []
    result = finish(
        LDA.train(topics, settings), lambda p: isinstance(p, TrainingProgress) and seen.append(p.snapshot())
    )
    assert (seen[-1].topics.word_counts.argmax(1) == result.topics.word_counts.argmax(1)).mean() > 0.9
    assert np.array_equal(finish(LDA.train(topics, settings)).topics.word_counts, result.topics.word_counts)


def test_one_document_is_refused(stream_of):
    with pytest.raises(UserError, match="only one has words"):
        finish(LDA.train(stream_of(["a b c", ""]), LdaSettings()))
