"""The n-gram model and NPLM, against worked examples and plain formulas."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.work import StopEarly, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view
from explorer.models import ngram
from explorer.models.epochs import Diverged
from explorer.models.kind import view_for
from explorer.models.language import EDGE, MARKS, UNKNOWN, line_contexts, lines_of
from explorer.models.ngram import NGRAM, NgramSettings
from explorer.models.nplm import NPLM, NplmSettings
from explorer.models.nplm_network import DENSE, Network
from explorer.models.result import TrainingProgress
from explorer.space.model import Model
from explorer.space.predicting import sentence_chances
from explorer.storage.samples import open_sample

ROOMS = [
    "the cat is walking in the bedroom",
    "a dog was running in a room",
    "the cat is running in a room",
    "a dog is walking in a bedroom",
    "the dog was walking in the room",
]
LIKELIHOOD = NgramSettings(estimator="maximum-likelihood")


def trained(stream, settings, start=None):
    kind = NGRAM if isinstance(settings, NgramSettings) else NPLM
    return Model(finish(kind.train(stream, settings, start)), None)


def chances(model, text):
    return [each.probability for each in sentence_chances(model, text.split())]


@pytest.fixture(scope="module")
def chains(stream_of):
    """Each word is one of three that its predecessor allows, so the best perplexity is about 3."""
    rng = np.random.default_rng(0)
    steps = np.cumsum(rng.integers(1, 4, (600, 20)), axis=1) % 40
    return stream_of([" ".join(f"w{n}" for n in line) for line in steps])


@pytest.fixture(scope="module")
def news():
    return finish(view_for(NPLM, finish(make_view(finish(open_sample("ko-news")), Cleaning()))))


def test_maximum_likelihood_is_a_ratio_of_counts(stream_of):
    model = trained(
        stream_of(["I am Sam", "Sam I am", "I do not like green eggs and ham"]), replace(LIKELIHOOD, order=2)
    )
    assert chances(model, "I am Sam") == pytest.approx([2 / 3, 2 / 3, 1 / 2, 1 / 2])
    assert chances(model, "I like ham")[1] == 0


def test_an_unseen_sentence_is_impossible_by_counts_and_sensible_to_nplm(stream_of):
    stream, unseen = stream_of(ROOMS), "a cat was running in the bedroom"
    assert math.prod(chances(trained(stream, LIKELIHOOD), unseen)) == 0
    for settings in (NgramSettings(), NplmSettings()):
        model = trained(stream, settings)
        reordered = math.prod(chances(model, " ".join(reversed(unseen.split()))))
        assert math.prod(chances(model, unseen)) > 1000 * reordered > 0


def kneser_ney(lines, order, size):
    """As Heafield et al. (2013) state it, over tuples."""
    grams = Counter(
        padded[max(0, end - order) : end]
        for padded in (("<s>", *line, "</s>") for line in lines)
        for end in range(2, len(padded) + 1)
    )
    for length in range(order, 1, -1):
        grams.update(gram[1:] for gram in list(grams) if len(gram) == length)

    def discounts(length):
        having = Counter(count for gram, count in grams.items() if len(gram) == length)
        if all(having[count] for count in range(1, 5)):
            y = having[1] / (having[1] + 2 * having[2])
            if min(found := [k - (k + 1) * y * having[k + 1] / having[k] for k in (1, 2, 3)]) > 0:
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    def chance(context, word):
        lower, taken = chance(context[1:], word) if context else 1 / size, discounts(len(context) + 1)
        followers = [count for gram, count in grams.items() if gram[:-1] == context]
        if not followers:
            return lower
        own = grams[*context, word]
        return (own - taken[min(own, 3)] + lower * sum(taken[min(count, 3)] for count in followers)) / sum(followers)

    return chance


@pytest.mark.parametrize("order", [1, 2, 3, 5])
@pytest.mark.parametrize("at_once", [40, 400_000])
def test_kneser_ney_follows_its_formula_however_the_counting_is_divided(stream_of, monkeypatch, order, at_once):
    monkeypatch.setattr(ngram, "AT_ONCE", at_once)
    rng = np.random.default_rng(order)
    lines = [[f"w{n}" for n in rng.zipf(1.4, rng.integers(1, 9)) % 90] for _ in range(260)]
    stream = stream_of(map(" ".join, lines[:250]))
    model, chance = trained(stream, NgramSettings(order)), kneser_ney(lines[:250], order, len(stream.vocabulary) + 2)
    for line in lines[245:]:
        padded = ("<s>", *line, "</s>")
        expected = [chance(padded[max(0, at - order + 1) : at], padded[at]) for at in range(1, len(padded))]
        assert chances(model, " ".join(line)) == pytest.approx(expected)


@given(
    lines=st.lists(st.text("abcde", min_size=1, max_size=7), min_size=1, max_size=6),
    line=st.lists(st.integers(UNKNOWN, 6), max_size=5),
    settings=st.builds(NgramSettings, st.integers(1, 6), st.sampled_from(["kneser-ney", "maximum-likelihood"]))
    | st.builds(
        NplmSettings, window=st.integers(1, 4), epochs=st.just(3), softmax=st.sampled_from(["full", "classes"])
    ),
)
def test_the_next_words_chances_sum_to_one(stream_of, lines, line, settings):
    stream = stream_of(map(" ".join, lines))
    result = trained(stream, settings).result
    language, size = Model(result, None).language_model, len(stream.vocabulary) + MARKS
    context = line_contexts([min(symbol, size - 1) for symbol in line], language.width)[-1]
    every = language.next_chances(context)
    assert every.sum() == pytest.approx(1) and every.min() >= 0
    assert language.chances(np.tile(context, (size, 1)), np.arange(size)) == pytest.approx(every, rel=1e-4)
    assert (NGRAM if result.kind == "ngram" else NPLM).is_whole(result)


@pytest.mark.parametrize("bounds", [[0, 1, 2, 3, 4, 5, 6, 7], [0, 1, 2, 4, 7]], ids=["full", "classes"])
def test_nplms_gradient_is_the_numerical_one(bounds):
    rng, classes, rate = np.random.default_rng(0), len(bounds) - 1, 1e-7
    shapes = (7, 3), (6, 4), (4,), (4, classes), (classes,), (7, 4), (7,)
    network = Network(*(rng.normal(size=shape) for shape in shapes), np.array(bounds))
    contexts, symbols = rng.integers(7, size=(9, 2)), np.arange(9) % 7
    kept = [2.0 * (rng.random((9, width)) > 0.3) for width in (6, 4)]
    stepped = replace(network, symbol_weights=network.symbol_weights.copy(), symbol_biases=network.symbol_biases.copy())
    found = stepped.descend(contexts, symbols, rate, kept)
    gradients = dict(zip(DENSE, found.dense, strict=True), vectors=np.zeros((7, 3)))
    np.add.at(gradients["vectors"], contexts.ravel(), found.inputs)
    for name in ("symbol_weights", "symbol_biases"):
        gradients[name] = (getattr(network, name) - getattr(stepped, name)) / rate
    for name, gradient in gradients.items():
        weights, numerical = getattr(network, name), np.zeros_like(gradient)
        for place in np.ndindex(weights.shape):
            for change in (1e-5, -1e-5):
                weights[place] += change
                numerical[place] += network.descend(contexts, symbols, 0.0, kept).loss / (2 * change)
                weights[place] -= change
        assert gradient == pytest.approx(numerical, abs=1e-4), name
    unthinned = network.descend(contexts, symbols, 0.0, (1, 1)).loss
    assert unthinned == pytest.approx(
        -sum(math.log(network.next_chances(c)[s]) for c, s in zip(contexts, symbols, strict=True))
    )


def test_held_out_lines_are_whole_and_never_learned(stream_of):
    stream = stream_of([f"a{n} b{n} c{n}" for n in range(50)] + [""])
    lines = finish(lines_of(stream, 0.2))
    held = lines.symbols[lines.held_out].reshape(10, 4)
    assert (held[:, 3] == EDGE).all() and not lines.counts[held[:, :3]].any()
    held_out = trained(stream, replace(LIKELIHOOD, order=2, hold_out=0.2)).result.history.held_out
    assert (held_out.words, held_out.impossible, held_out.perplexity) == (40, 30, math.inf)
    assert held_out.unigram_loss == pytest.approx(-(3 * math.log(1 / 312) + math.log(41 / 312)) / 4)
    assert trained(stream, NplmSettings(hold_out=0.2)).result.history.held_out.perplexity > held_out.unigram_perplexity


def test_the_finished_ngram_model_has_counted_the_held_out_lines_too(stream_of):
    model = trained(stream_of([f"a{n} b{n}" for n in range(10)]), replace(LIKELIHOOD, hold_out=0.5))
    assert [math.prod(chances(model, f"a{n} b{n}")) for n in range(10)] == pytest.approx([0.1] * 10)


def test_part_of_one_long_line_is_held_out(stream_of):
    held_out = trained(stream_of(["a b c d " * 1000]), NgramSettings()).result.history.held_out
    assert 400 <= held_out.words <= 600 and held_out.perplexity < 1.1


@pytest.mark.parametrize(
    "settings", [NgramSettings(2), NplmSettings(epochs=8), NplmSettings(epochs=8, softmax="classes", threads=2)]
)
def test_held_out_perplexity_nears_that_of_the_source(chains, settings):
    held_out = trained(chains, settings).result.history.held_out
    assert 3 < held_out.perplexity < 4.2 and 35 < held_out.unigram_perplexity < 42


def test_nplm_shows_its_held_out_loss_as_it_learns_and_can_be_stopped_and_continued(chains):
    work = NPLM.train(chains, NplmSettings(epochs=6))
    shown = next(each for each in work if isinstance(each, TrainingProgress) and each.fraction > 0.5).snapshot()
    curve = shown.history.held_out.curve
    assert len(curve) > 5 and curve[-1, 1] < curve[0, 1] - 1
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    stopped = end.value.value
    assert stopped.history.stopped and np.array_equal(stopped.word_vectors, shown.word_vectors)
    further = trained(chains, NplmSettings(epochs=1), stopped).result
    assert further.history.held_out.curve[0, 1] == pytest.approx(stopped.history.held_out.loss)
    assert np.array_equal(stopped.word_vectors, shown.word_vectors)


def test_a_rate_that_diverges_is_named(chains):
    with pytest.raises(Diverged, match="learning rate 100 is too high"):
        trained(chains, NplmSettings(learning_rate=100))


def test_every_morpheme_is_kept_unless_others_are_chosen_and_rare_words_leave_a_mark(news):
    assert {"의", "에", "ㄴ다"} <= news.vocabulary.index.keys()
    nouns = finish(make_view(news.corpus, Cleaning(word_classes=("noun",))))
    assert finish(view_for(NGRAM, nouns)) is nouns
    lines = finish(lines_of(news, 0))
    assert lines.counts[UNKNOWN] == news.rare.counts.sum()
    assert np.array_equal(lines.symbols[lines.symbols >= MARKS] - MARKS, news.ids)


def test_both_beat_the_unigram_model_on_the_news(news):
    counted, learned = (
        trained(news, each).result.history.held_out for each in (NgramSettings(), NplmSettings(epochs=1))
    )
    assert counted.unigram_loss == learned.unigram_loss
    assert max(counted.perplexity, learned.perplexity) < counted.unigram_perplexity / 2


@pytest.mark.parametrize(
    ("settings", "name", "change"),
    [
        (NgramSettings(), "grams2", lambda keys: keys + 10_000),
        (NgramSettings(), "contexts1", lambda keys: keys[::-1]),
        (NgramSettings(), "counts1", lambda counts: counts - 1),
        (NplmSettings(epochs=1), "bounds", lambda bounds: bounds + 1),
        (NplmSettings(epochs=1), "symbol_weights", lambda weights: weights[1:]),
        (NplmSettings(epochs=1), "symbol_biases", lambda biases: biases.astype(int)),
    ],
)
def test_parameters_that_would_mislead_are_not_whole(stream_of, settings, name, change):
    result = trained(stream_of(ROOMS), settings).result
    damaged = replace(result, parameters={**result.parameters, name: change(result.parameters[name])})
    assert not (NGRAM if result.kind == "ngram" else NPLM).is_whole(damaged)
