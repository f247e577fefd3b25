import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2_contingency, special_ortho_group, zscore

from explorer.contrasting.across import line_up
from explorer.contrasting.changes import changed_words, neighbour_falls, shared_words
from explorer.contrasting.company import excess
from explorer.contrasting.groups import groups_of, narrowed
from explorer.contrasting.pairing import aligned, pair, sight
from explorer.contrasting.stability import rerun, standings, why_not_rerun
from explorer.core.messages import UserError
from explorer.core.texts import Texts
from explorer.core.work import finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.documents import Documents
from explorer.corpus.filters import RowFilter, included_rows
from explorer.corpus.view import make_view
from explorer.corpus.vocabulary import Vocabulary
from explorer.models.registry import MODELS
from explorer.space.model import unit
from explorer.space.training import train_model
from explorer.storage.samples import open_sample

SWAPPED = {"대통령": "출시", "출시": "대통령"}


def changes(left, right):
    return finish(changed_words(left, right, finish(shared_words(left, right))))


def imported(model):
    vocabulary = Vocabulary(model.vocabulary.words, np.zeros(len(model.vocabulary), np.int64))
    return replace(model, result=replace(model.result, vocabulary=vocabulary), view=None)


@pytest.fixture(scope="module")
def news():
    return finish(open_sample("ko-news"))


@pytest.fixture(scope="module")
def headlines(news):
    view = finish(make_view(news, Cleaning()))
    words = np.array([word.replace(" ", "") for word in view.vocabulary.words])
    return [" ".join(words[ids]) for ids in np.split(view.ids, view.document_bounds[1:-1]) if len(ids)]


@pytest.fixture(scope="module")
def original_and_swapped(headlines, fitted):
    swapped = [re.sub(r"\S+", lambda word: SWAPPED.get(word[0], word[0]), line) for line in headlines]
    return fitted("skipgram", headlines, epochs=8), fitted("skipgram", swapped, epochs=8, seed=2)


@pytest.fixture(scope="module")
def small(fitted):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"{'abcd'[line % 4]}{word}" for word in rng.integers(0, 6, 8)) for line in range(400)]
    return lambda kind, extra=(), **settings: fitted(kind, [*texts, *extra], **settings)


@pytest.mark.parametrize("seen", [lambda model: model, imported], ids=["with their texts", "vectors alone"])
def test_two_swapped_words_head_the_list(original_and_swapped, seen):
    found = changes(*map(seen, original_and_swapped)).words
    assert {each.word for each in found[:2]} == set(SWAPPED)
    assert found[1].score > 1.5 * found[2].score if len(found) > 2 else True


def test_swapped_words_trade_places_on_the_maps_and_the_rest_stay(original_and_swapped):
    pairing = finish(pair(*original_and_swapped))
    left, right = (side.points for side in pairing.sides)
    one, other = map(pairing.words.index, SWAPPED)
    apart = np.linalg.norm(left[one] - left[other])
    assert np.linalg.norm(left[one] - right[other]) < apart / 10
    assert np.median(np.linalg.norm(left - right, axis=1)) < apart / 10
    before, after = finish(sight("대통령", pairing))
    assert not {each.word for each in before.neighbours} & {each.word for each in after.neighbours}
    assert (before.sentences[0].word, after.sentences[0].word) == ("대통령", "대통령")
    np.testing.assert_array_equal(after.points[0], right[one])


def test_two_topics_differ_in_their_homonyms(news):
    sides = []
    for topic in ("정치", "스포츠"):
        view = finish(make_view(news, narrowed(Cleaning(), RowFilter("label", (topic,)))))
        sides.append(finish(train_model("skipgram", view, MODELS["skipgram"].settings_type())))
    assert {"정상", "훈련"} <= {each.word for each in changes(*sides).words[:5]}


def test_random_halves_of_one_text_hardly_differ(headlines, fitted):
    chant = ["출시 " + "대통령 만세 " * 60]
    found = changes(fitted("cbow", headlines[::2] + chant, epochs=3), fitted("cbow", headlines[1::2], epochs=3))
    assert found.is_in_text
    assert len(found.words) < found.ranked / 100
    assert "대통령" not in [each.word for each in found.words]


def test_a_model_does_not_differ_from_itself(small):
    model = small("skipgram")
    assert changes(model, model).words == []


def test_falls_agree_with_plain_numpy():
    left, right = unit(np.random.default_rng(0).normal(size=(2, 300, 8)).astype(np.float32))
    expected = []
    for row in range(250):
        one, other = (zscore(np.delete(side @ side[row], row)) for side in (left, right))
        expected.append(
            ((one - other)[np.argsort(one)[-25:]].mean() + (other - one)[np.argsort(other)[-25:]].mean()) / 2
        )
    np.testing.assert_allclose(finish(neighbour_falls(left, right, 250)), expected, atol=1e-4)


@pytest.mark.parametrize("share", [0.5, 0.1])
def test_the_margin_is_three_deviations_of_chi_squared_under_shuffling(share):
    rng, totals = np.random.default_rng(0), np.repeat([1, 2, 5, 30], [200, 50, 20, 5])
    draws = rng.multivariate_hypergeometric(totals, int(share * totals.sum()), 400)
    excesses = np.array([excess(counts, totals) for counts in draws])
    squares = np.array([chi2_contingency([counts, totals - counts]).statistic for counts in draws])
    assert excesses.mean() / excesses.std() == pytest.approx(-3, abs=0.4)
    assert np.ptp(excesses * (totals.sum() - len(totals)) - squares) < 1e-6


def test_procrustes_undoes_a_rotation_into_more_dimensions():
    left = np.random.default_rng(0).normal(size=(50, 4))
    both = aligned(left, np.pad(left, ((0, 0), (0, 3))) @ special_ortho_group.rvs(7, random_state=0))
    np.testing.assert_allclose(both[1], both[0], atol=1e-4)


@pytest.mark.parametrize("kind", ["ppmi", "fasttext"])
def test_sparse_and_subword_models_pair_and_a_word_may_be_on_one_side_only(small, kind):
    pairing = finish(pair(small(kind, ["zebra a1 a2"]), small("cbow")))
    here, there = finish(sight("zebra", pairing))
    assert (here.word, len(here.sentences), len(here.points)) == ("zebra", 1, 9)
    assert "never occurs" in str(there.problem)


def test_sides_with_few_shared_words(fitted):
    tiny = fitted("skipgram", ["a b c", "c a"])
    assert len(finish(pair(tiny, fitted("cbow", ["a b c d"]))).words) == 3
    with pytest.raises(UserError, match="1 word in common"):
        finish(pair(tiny, fitted("cbow", ["a x y"])))


def test_one_query_marks_shared_and_unique_neighbours(small):
    first, second = small("skipgram", ["zebra a1 a2 zebra a3"] * 30), small("ppmi")
    lineup = finish(line_up("a1", [first, second]))
    assert (lineup.votes("a2"), lineup.votes("zebra"), lineup.lacking["zebra"], lineup.lacking["a2"]) == (2, 1, 1, 0)
    in_both = [word for word in lineup.columns[0].words if word in lineup.columns[1].words]
    assert lineup.most_shared(99) == [(word, 2) for word in in_both]
    lineup = finish(line_up("zebra", [first, second]))
    assert (lineup.answered, "never occurs" in str(lineup.columns[1].problem)) == (1, True)


def test_real_neighbours_stay_and_chance_ones_go(small):
    model = small("skipgram", seed=2**31 - 1)
    runs = [finish(rerun(model, number, 4)) for number in range(1, 5)]
    assert [run.model.result.settings for run in runs] == [replace(model.result.settings, seed=n) for n in range(4)]
    found = finish(standings("a0", model, runs))
    assert [(each.word[0], each.stays) for each in found[:5]] == [("a", 4)] * 5
    assert sum(each.stays for each in found[5:10]) < 20
    assert [each.ranks[0] for each in found[:10]] == list(range(1, 11))
    assert all(0.5 <= run.kept < 1 for run in runs)
    assert "no random choices" in str(why_not_rerun(small("ppmi")))


@pytest.mark.parametrize(
    ("cells", "sizes"),
    [
        (["Good", "bad", "good ", "", "GOOD"], [3, 1]),
        (["10", "2", "2.0", "9"], [2, 1, 1]),
        (["2023-12-31", "2024.01.05", "2024-07-01"] * 2 + ["?"], [2, 4]),
        (["20240105", "20240131", "20240301"], [2, 1]),
        ([str(number / 4 - 5) for number in range(100)], [50, 50]),
    ],
)
def test_groups_are_filters_that_keep_just_their_rows(cells, sizes):
    documents = Documents("test", Texts.of("x" * len(cells)), {"by": Texts.of(cells)})
    groups = finish(groups_of(documents, "by"))
    assert [group.size for group in groups] == sizes
    assert [finish(included_rows(documents, (group.rows,))).sum() for group in groups] == sizes
