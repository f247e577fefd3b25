import threading
from dataclasses import replace

import numpy as np
import pytest

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.view import make_view
from explorer.models.registry import MODELS
from explorer.models.word2vec import Word2VecSettings
from explorer.scoring.queueing import Order, sensible_orders, train_all
from explorer.scoring.sweeps import Sweep, listed_values, parse_values, usual_values, variable_settings
from explorer.space.training import train_model

SETTINGS = Word2VecSettings(dim=8, epochs=3, seed=7)
VARIABLE = {each.name: each for each in variable_settings(SETTINGS)}


@pytest.fixture(scope="module")
def view(fitted):
    rng = np.random.default_rng(0)
    return fitted("bow", [" ".join(f"w{word}" for word in rng.geometric(0.1, 9)) for _ in range(200)]).view


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("window", "1-4", (1, 2, 3, 4)),
        ("window", "8; 1 .. 2,２ ～ 3,", (1, 2, 3, 8)),
        ("dim", "50,100,200", (50, 100, 200)),
        ("subsample", "0, 1e-5 .001", (0, 1e-5, 0.001)),
        ("subsample", "0,0.1", (0, 0.1)),
        ("negative_exponent", "−0.5, 1", (-0.5, 1)),
    ],
)
def test_values_are_read_as_people_type_them(name, text, values):
    assert parse_values(text, VARIABLE[name]) == values


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("window", " ", "List the values"),
        ("window", "0-3", "between 1 and 100"),
        ("window", "1.5", "whole number"),
        ("epochs", "1-9999999999", "up to 200 runs"),
        ("epochs", "1,000", "one number or two"),
        ("subsample", "0,05", "one number or two"),
        ("subsample", "nan", "between 0 and 1"),
    ],
)
def test_bad_values_are_refused(name, text, message):
    with pytest.raises(UserError) as refusal:
        parse_values(text, VARIABLE[name])
    assert message in str(refusal.value)


@pytest.mark.parametrize("kind", MODELS)
def test_every_setting_of_every_model_has_values_to_start_from(kind):
    settings = MODELS[kind].settings_type()
    for each in variable_settings(settings):
        values = listed_values(each) or parse_values(usual_values(each, getattr(settings, each.name, None)), each)
        assert len(set(values)) > 1


def test_each_run_is_the_model_that_training_alone_gives(view):
    sweep = Sweep("skipgram", SETTINGS, VARIABLE["window"], (1, 3), seeds=2)
    outcomes = finish(train_all(sweep.orders, view))
    assert sweep.runs == [(1, 7), (3, 7), (1, 8), (3, 8)]
    for place, (window, seed) in enumerate(sweep.runs):
        alone = finish(train_model("skipgram", view, replace(SETTINGS, window=window, seed=seed)))
        assert np.array_equal(outcomes[place].word_vectors, alone.word_vectors)


def test_the_minimum_count_varies_and_a_refused_run_stops_no_other(view):
    outcomes = finish(train_all(Sweep("cbow", SETTINGS, VARIABLE["min_count"], (1, 20, 9999)).orders, view))
    assert [outcomes[place].vocabulary.counts.min() >= 20 for place in (0, 1)] == [False, True]
    assert "No word occurs 9,999 times" in str(outcomes[2])


def test_cancelling_ends_every_thread(view):
    work = train_all(
        [Order("cbow", SETTINGS), *[Order("skipgram", Word2VecSettings(dim=300, epochs=10_000))] * 5], view
    )
    assert list(next(progress for progress in work if progress.outcomes).outcomes) == [0]
    work.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("queue")]


def test_the_sensible_set_leaves_out_what_is_trained_already(view):
    other_words = finish(make_view(view.corpus, Cleaning(stop_words=("w1",))))
    models = [
        finish(train_model(kind, each, MODELS[kind].settings_type()))
        for kind, each in (("lsa", view), ("cbow", other_words))
    ]
    assert [order.kind for order in sensible_orders(view, models)] == ["skipgram", "cbow", "fasttext", "glove"]
