"""What the model list promises of every word model in it."""

from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.messages import UserError
from explorer.core.settings import Settings, declarations
from explorer.core.work import StopEarly, finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.epochs import Diverged
from explorer.models.kind import COUNTING, PREDICTING
from explorer.models.registry import MODELS
from explorer.models.result import History, Result, TrainingProgress
from explorer.space.model import IMPORTED, Model

OF_WORDS = [name for name, kind in MODELS.items() if kind.family in (PREDICTING, COUNTING)]
WITH_EPOCHS = [name for name in OF_WORDS if MODELS[name].has_epochs]
LEAST_SHARE = {"glove": 0.7}  # it never sees the pairs that do not occur, which are what parts these topics
every_model = pytest.mark.parametrize("name", OF_WORDS)
with_epochs = pytest.mark.parametrize("name", WITH_EPOCHS)


def begin(name, stream, start=None, **settings):
    return MODELS[name].train(stream, MODELS[name].settings_type(**settings), start)


def train(name, stream, start=None, **settings):
    return finish(begin(name, stream, start, **settings))


def units(result):
    return Model(result, None).unit_vectors(slice(None))


def share_in_own_topic(result):
    vectors, letters = units(result), np.array([word[0] for word in result.vocabulary.words])
    return (letters[(vectors @ vectors.T - 3 * np.eye(len(vectors))).argmax(1)] == letters).mean()


@every_model
def test_defaults_separate_topics_and_repeat_exactly(topics, name):
    result = train(name, topics)
    assert share_in_own_topic(result) > LEAST_SHARE.get(name, 0.99)
    assert None not in astuple(result.settings)
    watched = finish(begin(name, replace(topics)), lambda p: isinstance(p, TrainingProgress) and p.snapshot())
    assert np.array_equal(units(result), units(watched))


@with_epochs
@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_loss_falls_on_any_number_of_threads(topics, name, threads):
    result = train(name, topics, threads=threads, epochs=20, dim=20)
    losses = result.history.epoch_losses
    assert len(losses) == 20 and losses[-1] < 0.9 * losses[0]
    assert share_in_own_topic(result) > LEAST_SHARE.get(name, 0.99)


@every_model
@pytest.mark.parametrize("lines", [["a b"], ["a b c", "", "lone"], ["가 나 " * 300], ["😀 é 𠀀 <", "> < é"]])
def test_tiny_and_odd_texts_train(stream_of, name, lines):
    result = train(name, stream_of(lines))
    assert len(units(result)) == len(stream_of(lines).vocabulary)
    assert np.isfinite(units(result)).all() and units(result).any()


@every_model
def test_stopping_at_any_moment_cancels_or_keeps_what_was_learned(topics, name):
    settings = {"epochs": 3} if name in WITH_EPOCHS else {}
    reports = []
    whole = finish(begin(name, replace(topics), **settings), reports.append)
    for moment, report in enumerate(reports):
        work = begin(name, replace(topics), **settings)
        for _ in range(moment + 1):
            progress = next(work)
        if isinstance(report, TrainingProgress):
            shown = progress.snapshot().word_vectors
            with pytest.raises(StopIteration) as end:
                work.throw(StopEarly())
            assert np.array_equal(end.value.value.word_vectors, shown)
            assert end.value.value.history.stopped and end.value.value.context_vectors is not None
        else:
            with pytest.raises(StopEarly):
                work.throw(StopEarly())
    assert np.array_equal(units(train(name, topics, **settings)), units(whole))


@with_epochs
def test_a_rate_that_diverges_is_named(topics, name):
    with pytest.raises(Diverged, match="learning rate 100 is too high"):
        train(name, topics, learning_rate=100)


@given(
    lines=st.lists(
        st.tuples(st.text("abcdefgh", min_size=2, max_size=9), st.integers(1, 2000)), min_size=1, max_size=5
    ),
    name=st.sampled_from(["glove", "swivel", "fasttext"]),
    epochs=st.integers(1, 8),
)
def test_the_automatic_rate_survives_lopsided_counts(stream_of, lines, name, epochs):
    stream = stream_of(
        [" ".join(f"word{letter}" for letter in letters) for letters, times in lines for _ in range(times)]
    )
    assert abs(train(name, stream, epochs=epochs).word_vectors).max() < 100


@pytest.mark.parametrize(
    ("name", "fixed"), [("skipgram", {"output": "softmax"}), ("lsa", {"matrix": "tfidf"}), ("fasttext", {})]
)
def test_a_setting_matters_exactly_when_it_is_said_to_apply(stream_of, name, fixed):
    rng = np.random.default_rng(0)
    stream = stream_of([" ".join(f"낱말{n}" for n in rng.zipf(1.5, 9) % 20) for _ in range(40)])
    others = {"negative": 2, "negative_exponent": 0.1, "window": 2, "by_distance": False, "smoothing": 0.3}
    usual = train(name, stream, **fixed)
    for declaration in declarations(type(usual.settings)):
        if declaration.name in others:
            changed = train(name, stream, **fixed, **{declaration.name: others[declaration.name]})
            assert declaration.applies(usual.settings) != np.array_equal(changed.word_vectors, usual.word_vectors)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_fasttext_survives_a_list_of_words_that_share_most_of_their_ngrams(stream_of, architecture):
    rng = np.random.default_rng(0)
    endings = ["년대에이르러서는", "번째국회의원선거구", "호선도시철도역에서"]
    stream = stream_of([" ".join(f"{n}{ending}" for n in rng.integers(99, size=300)) for ending in endings * 10])
    losses = train("fasttext", stream, architecture=architecture, epochs=3).history.epoch_losses
    assert max(losses) < 6 * np.log(2)


@pytest.mark.parametrize(("other_lines", "runs"), [(2000, 10), (0, 400)])
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "alike",
    [
        [f"대한민국{particle}" for particle in "은는이가을를의에도만"],
        [f"{number}번째국회의원선거구" for number in range(10)],
        ["ㅋ" * length for length in range(3, 10)],
    ],
    ids=["inflected", "numbered", "laughter"],
)
def test_fasttext_survives_runs_of_lookalikes(stream_of, alike, threads, other_lines, runs):
    rng = np.random.default_rng(0)
    others = ["".join(map(chr, 0xAC00 + rng.integers(11172, size=2))) for _ in range(3000)]
    lines = [*rng.choice(others, (other_lines, 10)), *rng.choice(alike, (runs, 300))]
    result = train("fasttext", stream_of(map(" ".join, lines)), epochs=4, threads=threads)
    assert result.history.curve[:, 1].max() < 1.1 * result.settings.untrained_loss
    assert np.linalg.norm(result.word_vectors, axis=1).max() < 30


def test_swivel_takes_the_top_words(topics):
    result = train("swivel", topics, top_words=270)
    assert result.vocabulary.words == topics.vocabulary.words[:270]
    assert len(result.word_vectors) == 270 and share_in_own_topic(result) == 1


def test_swivel_fits_pmi(stream_of):
    stream = stream_of(["a b"] * 60 + ["a c"] * 20 + ["c d"] * 40)
    result, row = train("swivel", stream, epochs=2000), stream.vocabulary.index
    products = result.word_vectors @ result.context_vectors.T
    assert products[row["a"], row["b"]] == pytest.approx(np.log(60 * 240 / (80 * 60)), abs=0.01)
    assert products[row["c"], row["a"]] == pytest.approx(np.log(20 * 240 / (60 * 80)), abs=0.01)
    assert products[row["a"], row["d"]] < np.log(1 * 240 / (80 * 40))


@pytest.mark.parametrize("band_bytes", [300, 500_000])
def test_glove_fits_log_counts(stream_of, monkeypatch, band_bytes):
    monkeypatch.setattr("explorer.models.glove._BAND_BYTES", band_bytes)
    stream = stream_of(["a b"] * 60 + ["a c"] * 20 + ["c d"] * 40)
    result, row = train("glove", stream, epochs=500), stream.vocabulary.index
    fitted = np.exp(result.word_vectors @ result.context_vectors.T + result.biases[:, :1] + result.biases[:, 1])
    found = [fitted[row[word], row[context]] for word, context in ("ab", "ba", "ac", "ca", "cd", "dc")]
    assert found == pytest.approx([60, 60, 20, 20, 40, 40], rel=0.01)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("letters", ["jamo", "characters"])
def test_fasttext_finds_the_word_behind_a_typo(stream_of, architecture, letters):
    rng = np.random.default_rng(0)
    groups = [
        ["대한민국", "우리나라", "한반도"],
        ["피아노", "바이올린", "오케스트라"],
        ["축구선수", "월드컵", "운동장"],
    ]
    stream = stream_of([" ".join(rng.choice(group, 6)) for group in groups * 50])
    model = Model(train("fasttext", stream, architecture=architecture, letters=letters), None)
    for typo, group in zip(["대한밍국", "바이올닌", "월드컵을"], groups, strict=True):
        assert stream.vocabulary.words[model.cosines(model.subword_vector(typo)).argmax()] in group
    assert model.subword_vector("xyz") is None
    assert len(model.result.subwords.vectors) < 30


@with_epochs
def test_more_epochs_go_on_from_where_training_ended(topics, name):
    first = train(name, topics, epochs=20, dim=20)
    kept = first.word_vectors.copy()
    second = train(name, topics, first, epochs=5, seed=2)
    assert second.history.epoch_losses[0] < first.history.epoch_losses[5]
    assert (units(first) * units(second)).sum(1).mean() > 0.9
    assert np.array_equal(first.word_vectors, kept)


@with_epochs
@pytest.mark.parametrize("scale", [1e-3, 1, 1e4])
def test_imported_vectors_are_fine_tuned_and_new_words_join_them(topics, name, scale):
    rng, words = np.random.default_rng(0), topics.vocabulary.words
    centres = dict(zip("abcdefghij", rng.normal(size=(10, 24)), strict=True))
    known = [word for word in reversed(words) if int(word[1:]) < 25]
    vectors = np.float32([scale * (centres[word[0]] + rng.normal(0, 0.3, 24)) for word in known])
    vocabulary = Vocabulary([word.upper() for word in known], np.zeros(len(known), np.int64))
    result = train(name, topics, Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), vectors))
    assert result.vocabulary.words == words and result.settings.dim == 24
    nearest = (units(result) @ np.array(list(centres.values())).T).argmax(1)
    assert np.mean([word[0] == "abcdefghij"[topic] for word, topic in zip(words, nearest, strict=True)]) > 0.97


@with_epochs
@pytest.mark.parametrize("source", ["fasttext", "glove", "swivel", "lsa"])
def test_training_begins_at_the_vectors_of_any_dense_model(topics, name, source):
    start = train(source, topics, dim=12, **({} if source == "lsa" else {"epochs": 3}))
    work = begin(name, topics, Model(start, None).as_start(name))
    first = next(report for report in work if isinstance(report, TrainingProgress)).snapshot()
    expected = units(start) if name != source else start.word_vectors
    cosines = (first.word_vectors * expected).sum(1) / np.linalg.norm([first.word_vectors, expected], axis=2).prod(0)
    assert cosines.min() > 0.999


def test_a_start_that_cannot_serve_is_explained(topics, stream_of):
    dense = train("lsa", topics, dim=8)
    for name, stream, start, settings, reason in (
        ("cbow", topics, dense, {"dim": 9}, "have 8 dimensions, not 9"),
        ("glove", topics, train("ppmi", topics), {}, "sparse"),
        ("lsa", topics, dense, {}, "computed in one go"),
        ("skipgram", stream_of(["다른 언어"]), dense, {}, "none of this text's words"),
    ):
        with pytest.raises(UserError, match=reason):
            train(name, stream, start, **settings)
