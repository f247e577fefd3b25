import lzma
import subprocess
import sys
from dataclasses import astuple, replace
from itertools import islice

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.work import StopEarly, core_count, finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.kernels import sampling, windows, word2vec
from explorer.models.epochs import Diverged
from explorer.models.registry import MODELS, warm_up
from explorer.models.result import TrainingProgress
from explorer.models.word2vec import Word2VecSettings

each_model = pytest.mark.parametrize("model", ["skipgram", "cbow"])
each_output = pytest.mark.parametrize("output", ["negative", "softmax"])

PROVERBS = [
    "소 잃고 외양간 고친다",
    "원숭이도 나무에서 떨어진다",
    "고래 싸움에 새우 등 터진다",
    "개구리 올챙이 적 생각 못 한다",
    "닭 쫓던 개 지붕 쳐다본다",
    "호랑이도 제 말 하면 온다",
]


def start(model, stream, **settings):
    return MODELS[model].train(stream, Word2VecSettings(**settings))


def train(model, stream, **settings):
    return finish(start(model, stream, **settings))


def cosines(result):
    units = result.word_vectors / np.linalg.norm(result.word_vectors, axis=1, keepdims=True)
    return units @ units.T - 3 * np.eye(len(units))


@each_output
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_cbow_fills_the_blank(stream_of, output, seed):
    result = train("cbow", stream_of(PROVERBS), output=output, seed=seed)
    context = [result.vocabulary.index[word] for word in ("잃고", "외양간", "고친다")]
    scores = result.context_vectors @ result.word_vectors[context].mean(0)
    assert result.vocabulary.words[scores.argmax()] == "소"


@each_model
@each_output
def test_words_in_the_same_company_lie_together(stream_of, model, output):
    adjectives = ["귀엽다", "예쁘다", "사랑스럽다"]
    result = train(model, stream_of([f"강아지는 {word}" for word in adjectives]), output=output)
    rows = [result.vocabulary.index[word] for word in adjectives]
    similar = cosines(result)[rows]
    assert np.sort(similar[:, rows])[:, 1:].min() > 0.95
    assert similar[:, result.vocabulary.index["강아지는"]].max() < 0.5


@each_model
@each_output
@pytest.mark.parametrize("threads", [1, 2])
def test_topics_separate_and_the_loss_falls(topics, model, output, threads):
    result = train(model, topics, output=output, threads=threads, epochs=4, dim=20)
    letters = np.array([word[0] for word in result.vocabulary.words])
    assert (letters[cosines(result).argmax(1)] == letters).all()
    losses = result.history.epoch_losses
    assert len(losses) == 4
    assert losses[-1] < losses[0]
    if output == "softmax":  # a topic's 30 words are equally likely, and nothing can predict better than that
        assert losses[-1] == pytest.approx(np.log(30), abs=0.1)
    for vectors in (result.word_vectors, result.context_vectors):
        assert (vectors.shape, vectors.dtype, vectors.flags.c_contiguous) == ((300, 20), np.float32, True)


@each_model
def test_one_seed_gives_identical_vectors_however_it_is_watched(topics, model):
    first = train(model, topics, epochs=20)
    watched = finish(start(model, topics, epochs=20), lambda p: isinstance(p, TrainingProgress) and p.snapshot())
    assert np.array_equal(first.word_vectors, watched.word_vectors)
    assert np.array_equal(first.history.curve, watched.history.curve)
    assert not np.array_equal(first.word_vectors, train(model, topics, epochs=20, seed=2).word_vectors)


def test_snapshots_start_untrained_and_stopping_keeps_the_last(topics):
    work = start("skipgram", topics, dim=16, epochs=200)
    reports = (progress for progress in work if isinstance(progress, TrainingProgress))
    first = next(reports)
    untrained = first.snapshot().word_vectors
    assert (first.fraction, first.curve.shape) == (0, (0, 2))
    assert first.seconds_left > 0
    latest = next(reports).snapshot().word_vectors
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    assert abs(untrained).max() <= 1 / 16 < abs(latest).max()
    assert np.array_equal(end.value.value.word_vectors, latest)
    assert end.value.value.history.stopped


def test_one_long_line_loses_no_pair_and_is_shared_between_threads(stream_of, monkeypatch):
    predictions, real = [], word2vec.train_negative

    def counting(*arguments):
        loss, count = real(*arguments)
        predictions.append(count)
        return loss, count

    monkeypatch.setattr(word2vec, "train_negative", counting)
    stream = stream_of([" ".join(str(i % 997) for i in range(100_000))])
    train("skipgram", stream, window=3, fixed_window=True, subsample=0, epochs=1, threads=2, dim=8)
    assert sum(predictions) == 2 * (3 * 100_000 - 6)
    assert max(predictions) < sum(predictions) / 4


def test_subsampling_and_negatives_follow_their_formulas(stream_of, monkeypatch):
    words, negatives = [], []

    def recording(inputs, outputs, found, drawn, *_):
        words.extend(found.words[found.spans[:, 1]])
        negatives.extend(drawn.ravel())
        return 1.0, 1

    monkeypatch.setattr(word2vec, "train_negative", recording)
    shares = np.array([0.8, 0.19, 0.01])
    stream = stream_of([("a " * 80 + "b " * 19 + "c ") * 3000])
    train("cbow", stream, subsample=0.02, negative_exponent=0.5, epochs=1)
    kept = np.minimum(1, np.sqrt(0.02 / shares) + 0.02 / shares)
    assert np.bincount(words) / stream.vocabulary.counts == pytest.approx(kept, abs=0.01)
    assert np.bincount(negatives) / len(negatives) == pytest.approx(shares**0.5 / (shares**0.5).sum(), abs=0.01)


@each_model
@each_output
@pytest.mark.parametrize("rate", [2, 100])
def test_a_rate_that_diverges_is_named(topics, model, output, rate):
    with pytest.raises(Diverged, match=f"learning rate {rate} is too high"):
        train(model, topics, output=output, learning_rate=rate)


@given(
    lines=st.lists(
        st.tuples(st.lists(st.sampled_from("abcdef"), min_size=2, max_size=6), st.integers(1, 30)),
        min_size=1,
        max_size=4,
    ),
    model=st.sampled_from(["skipgram", "cbow"]),
    output=st.sampled_from(["negative", "softmax"]),
    window=st.integers(1, 100),
    negative=st.integers(1, 30),
    fixed_window=st.booleans(),
)
def test_the_automatic_rate_survives_repetitive_text(stream_of, lines, model, **settings):
    result = train(model, stream_of([" ".join(words * times) for words, times in lines]), epochs=30, **settings)
    assert abs(result.word_vectors).max() < 100


@pytest.mark.parametrize("lines", [[], [""], ["one", "", "word", "one"]])
def test_a_text_without_pairs_is_refused(stream_of, lines):
    with pytest.raises(UserError, match="No line has two words"):
        train("skipgram", stream_of(lines))


def test_subsampling_that_leaves_nothing_is_refused(stream_of):
    with pytest.raises(UserError, match="Subsampling"):
        train("cbow", stream_of(PROVERBS), subsample=1e-15)


def test_a_model_too_large_for_memory_is_refused(topics):
    vast = replace(topics, vocabulary=Vocabulary(range(10**10), topics.vocabulary.counts))
    with pytest.raises(UserError, match="GB of memory"):
        train("cbow", vast, dim=1000)


@each_model
def test_automatic_settings_follow_the_size_of_the_text(topics, model):
    def resolved(words, **given):
        stream = replace(topics, ids=np.broadcast_to(np.int32(0), words))
        return MODELS[model].resolve(Word2VecSettings(**given), stream)

    tiny, sample, large = resolved(30), resolved(2_500_000), resolved(10_000_000)
    assert None not in astuple(tiny)
    assert tiny.subsample == 0 < sample.subsample
    assert tiny.dim < sample.dim
    assert tiny.epochs > sample.epochs >= large.epochs
    assert (tiny.threads, sample.threads, large.threads) == (1, 1, core_count())
    assert resolved(10_000_000, subsample=0).subsample == 0


def test_warming_up_compiles_the_only_versions_needed(topics):
    warm_up("skipgram")
    frozen = replace(topics, ids=np.frombuffer(topics.ids.tobytes(), np.int32))
    train("skipgram", frozen, epochs=1, negative=13, dim=3, learning_rate=0.01, subsample=0, negative_exponent=1)
    assert sum(str(signature[-1]) == "none" for signature in windows.fill_windows.signatures) == 1
    for kernel in (word2vec.train_windows, sampling.draw, sampling._fill_slots):
        assert len(kernel.signatures) == 1


def test_the_registry_loads_without_numba():
    check = "import sys, explorer.models.registry; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@each_model
def test_similarity_is_as_good_as_gensims(test_data, stream_of, model):
    with lzma.open(test_data / "corpora" / "enwiki_10m.txt.xz", "rt", encoding="utf-8") as file:
        lines = list(islice(file, 9000))
    ours = train(model, stream_of(lines, 5), dim=32, epochs=3, learning_rate=0.05, subsample=1e-3)
    vectors = KeyedVectors(32)
    vectors.add_vectors(ours.vocabulary.words, ours.word_vectors)
    sentences = [line.split() for line in lines]
    peer = Word2Vec(sentences, sg=model == "skipgram", vector_size=32, epochs=3, alpha=0.05, workers=1).wv
    rho, peer_rho = (v.evaluate_word_pairs(test_data / "eval/en/wordsim353.tsv")[1][0] for v in (vectors, peer))
    assert rho > peer_rho - 0.03 > 0.1
