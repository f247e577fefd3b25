"""Maps of a model's words: their groups, the words placed on them afterwards, and a formula's diagram."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.maps.analogy import draw_formula
from explorer.maps.clusters import find_groups
from explorer.maps.settings import MapSettings
from explorer.maps.word_colours import colour_words
from explorer.maps.word_map import MapProgress, follow_training, map_words
from explorer.models.result import History, Result
from explorer.space.model import IMPORTED, Model, unit
from explorer.space.neighbours import answer
from explorer.space.query import look_up

TOPICS = np.arange(200) % 4
VECTORS = np.float32(np.eye(16)[TOPICS] * (3 + TOPICS[:, None]) + np.random.default_rng(0).normal(0, 0.2, (200, 16)))


def model_of(vectors, vocabulary=None):
    vocabulary = vocabulary or Vocabulary([f"w{n}" for n in range(len(vectors))], np.zeros(len(vectors), np.int64))
    return Model(Result(IMPORTED, Settings(), vocabulary, History.without_epochs(0), np.float32(vectors)), None)


def test_groups_are_the_topics_and_keep_their_numbers_as_vectors_move():
    groups = find_groups(unit(VECTORS))
    assert adjusted_rand_score(TOPICS, groups.members) == 1
    moved = unit(VECTORS[::-1] + np.float32(0.1))
    assert np.array_equal(find_groups(moved, groups).members, groups.members[::-1])


@pytest.mark.parametrize("method", ["pca", "tsne"])
@pytest.mark.parametrize("vectors", [VECTORS[:1], VECTORS[:2], VECTORS[:3], np.ones((50, 1)), np.zeros((50, 4))])
def test_few_or_identical_vectors_have_a_map(method, vectors):
    word_map = finish(map_words(model_of(vectors), MapSettings(method)))
    assert word_map.points.shape == (len(vectors), 2) and np.isfinite(word_map.points).all()
    assert len(set(word_map.groups.members)) == 1


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_a_word_beyond_the_map_is_placed_among_its_topic(method):
    word_map = finish(map_words(model_of(VECTORS), MapSettings(method, words=160)))
    positions = word_map.positions([3, *range(160, 200)])
    assert len(word_map.points) == 160 and np.array_equal(positions[0], word_map.points[3])
    nearest = np.linalg.norm(positions[1:, None] - word_map.points, axis=2).argmin(1)
    assert (TOPICS[nearest] == TOPICS[160:]).mean() > 0.9


def test_pca_places_a_term_exactly_where_its_word_lies():
    model = model_of(VECTORS)
    word_map = finish(map_words(model, MapSettings("pca")))
    assert word_map.position_of(finish(look_up("w9", model)).terms[0]) == pytest.approx(word_map.points[9], abs=1e-4)


def test_tsne_shows_frames_unless_a_layout_of_the_right_size_is_saved():
    model, saved = model_of(VECTORS), np.ones((200, 2), np.float32)
    assert finish(map_words(model, MapSettings(), saved)).points is saved
    reports = []
    fresh = finish(map_words(model, MapSettings(words=100), saved), reports.append)
    frames = [report.word_map for report in reports if isinstance(report, MapProgress)]
    assert frames and all(frame.is_moving for frame in frames)
    assert len(fresh.points) == 100 and not fresh.is_moving


def test_frames_of_training_do_not_flip():
    first = follow_training(model := model_of(VECTORS), MapSettings(), None)
    second = follow_training(model_of(-VECTORS, model.vocabulary), MapSettings(), first)
    assert second.points == pytest.approx(first.points, abs=1e-4)


def diagram(text):
    gender, rank, common = np.eye(16)[[13, 14, 15]]
    family = [common + across * gender + down * rank for down in (-0.5, 0.5) for across in (-0.3, 0.3)]
    words = ["man", "woman", "king", "queen", *(f"w{n}" for n in range(200))]
    model = model_of(np.vstack([family, VECTORS]), Vocabulary(words, np.zeros(204, np.int64)))
    return draw_formula(answer(finish(look_up(text, model)), model, 10), model)


@pytest.mark.parametrize("text", ["woman - man + king", "-man + woman + king", "man : woman = king : ?"])
def test_an_analogy_is_drawn_as_a_parallelogram(text):
    drawn = diagram(text)
    named = [(drawn.words[start], drawn.words[end]) for start, end in drawn.arrows]
    assert named == [("man", "woman"), ("king", "queen")]
    length = np.sqrt(1 + 0.5**2 + 0.3**2)
    for lines, side in ((drawn.arrows, [0.6 / length, 0]), (drawn.ties, [0, -1 / length])):
        for start, end in lines:
            assert drawn.points[end] - drawn.points[start] == pytest.approx(side, abs=1e-5)


def test_another_formula_ties_its_terms_to_the_answer():
    drawn = diagram("woman + king")
    assert (drawn.arrows, drawn.ties) == ([], [(0, 2), (1, 2)])
    assert drawn.words[:2] == ["woman", "king"] and drawn.points.shape == (6, 2)


def test_other_components_and_their_variance_are_scikit_learns():
    word_map = finish(map_words(model_of(VECTORS), MapSettings("pca", across=3, up=1)))
    reference = PCA(10).fit(unit(VECTORS))
    assert np.abs(word_map.points) == pytest.approx(np.abs(reference.transform(unit(VECTORS))[:, [2, 0]]), abs=1e-3)
    assert word_map.variances == pytest.approx(reference.explained_variance_ratio_, abs=1e-4)


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_the_share_of_true_neighbours_kept(method):
    word_map = finish(map_words(model_of(VECTORS), MapSettings(method)))
    true, seen = (
        NearestNeighbors(n_neighbors=10).fit(each).kneighbors()[1] for each in (unit(VECTORS), word_map.points)
    )
    assert word_map.kept == pytest.approx(
        np.mean([len({*a} & {*b}) / 10 for a, b in zip(true, seen, strict=True)]), abs=2e-3
    )


def test_chosen_words_are_laid_out_afresh_and_others_placed_among_them():
    rows = [row for row in range(40, 200) if TOPICS[row] < 2]
    word_map = finish(
        map_words(model_of(VECTORS), MapSettings("pca", only_words=("none", *(f"w{n}" for n in rows[::-1]))))
    )
    reference = PCA(2).fit(unit(VECTORS[rows]))
    assert word_map.rows.tolist() == rows
    assert np.abs(word_map.positions([41, 0])) == pytest.approx(
        np.abs(reference.transform(unit(VECTORS[[41, 0]]))), abs=1e-3
    )


def test_each_cluster_is_named_by_its_own_frequent_words_where_it_lies():
    regions = finish(map_words(model_of(VECTORS), MapSettings("pca"))).regions
    named = [[int(word[1:]) for word in region.name.split(" · ")] for region in regions]
    assert sorted(TOPICS[rows].tolist() for rows in named) == [[topic, topic] for topic in range(4)]
    assert [TOPICS[region.point] for region in regions] == [TOPICS[rows[0]] for rows in named]
    assert np.max(named) < 40


def test_colours_of_frequency_and_similarity_agree_with_their_legends():
    counts = np.repeat([1000, 999, 300, 5], 50)
    model = model_of(VECTORS, Vocabulary([f"w{n}" for n in range(200)], counts))
    word_map = finish(map_words(model, MapSettings("pca")))
    by_count = colour_words(word_map, "frequency", None)
    names = [by_count.names[group] for group in by_count.members[::50]]
    assert names == ["1,000–2,999 times", "300–999 times", "300–999 times", "3–9 times"]
    similar, cosines = (
        colour_words(word_map, "similarity", finish(look_up("w0", model))),
        unit(VECTORS) @ unit(VECTORS[0]),
    )
    floors = np.array([float(name[2:]) for name in similar.names])
    assert np.array_equal(similar.members, floors.searchsorted(cosines, "right") - 1)
    assert set(TOPICS[similar.members >= 0]) == {0}
