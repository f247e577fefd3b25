"""Axes, pairs, the odd one out and the graph, on vectors whose right answers are known."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.settings import Settings
from explorer.core.work import finish
from explorer.corpus.vocabulary import Vocabulary
from explorer.maps.relations import Relations, find_relations
from explorer.models.result import History, Result
from explorer.space.finder import Finder, as_list
from explorer.space.model import IMPORTED, Model, unit

NOISE = np.random.default_rng(0).normal(size=(60, 200)).astype(np.float32)
COUNTRIES, CAPITALS = ["한국", "일본", "프랑스", "독일"], ["서울", "도쿄", "파리", "베를린"]
WORDS = [*COUNTRIES, *CAPITALS, "new york", "K-pop", *(f"w{n}" for n in range(40))]
VECTORS = np.vstack([NOISE[:4] + NOISE[4], NOISE[:4] + NOISE[5], NOISE[6:48]])
MODEL = Model(
    Result(IMPORTED, Settings(), Vocabulary(WORDS, np.zeros(50, np.int64)), History.without_epochs(0), VECTORS), None
)
UNITS = dict(zip(WORDS, unit(VECTORS), strict=True))


def find(query="", **relations):
    return finish(find_relations(Relations(**relations), query, MODEL, Finder()))


def test_a_words_place_is_its_cosine_with_each_formula():
    plane = find("파리", across="서울 - 한국", up="일본", on_axes="독일 베를린").picture
    axes = np.column_stack([unit(UNITS["서울"] - UNITS["한국"]), UNITS["일본"]])
    assert (plane.marked, plane.ends) == (["파리", "독일", "베를린"], [("한국", "서울"), ("", "일본")])
    assert plane.marked_points == pytest.approx(np.array([UNITS[word] for word in plane.marked]) @ axes, abs=1e-5)


def test_without_a_list_all_but_the_axes_own_words_are_placed():
    plane = find(across="서울 - 한국", up="일본").picture
    assert {WORDS[row] for row in plane.rows} == set(WORDS) - {"서울", "한국", "일본"}
    assert {WORDS[row] for row in plane.rows[np.argsort(-plane.points[:, 0])[:3]]} == set(CAPITALS[1:])


@pytest.mark.parametrize(
    "text",
    [
        "한국 서울, 일본 도쿄, 프랑스 파리",
        "한국,서울\r\n일본,도쿄\r\n\r\n프랑스,파리",
        "한국\t서울\n일본\t도쿄\n프랑스\t파리",
        "한국 - 서울; 일본 → 도쿄; 프랑스->파리",
        "한국-서울, 일본:도쿄, 프랑스 = 파리",
        "한국 서울, 없음 베를린, 일본 도쿄, 독일-없음, 프랑스 파리",
    ],
)
def test_pairs_however_they_are_typed(text):
    pairs = find(lens="pairs", pairs=text).picture
    words, points = pairs.diagram.words, pairs.diagram.points
    assert [(words[a], words[b]) for a, b in pairs.diagram.arrows] == list(zip(COUNTRIES[:3], CAPITALS, strict=False))
    arrows = unit(np.array([UNITS[b] - UNITS[a] for a, b in zip(COUNTRIES[:3], CAPITALS, strict=False)]))
    assert pairs.agreement == pytest.approx(
        np.mean([arrows[0] @ arrows[1], arrows[0] @ arrows[2], arrows[1] @ arrows[2]])
    )
    assert (unit(points[1::2] - points[::2])[:, 0] > 0.98).all()


def test_unrelated_pairs_are_not_passed_off_as_a_relation():
    pairs = find(lens="pairs", pairs=" ".join(f"w{n}" for n in range(10))).picture
    assert abs(pairs.agreement) < 0.06 and len(pairs.strays) == 5 and not pairs.diagram.arrows
    assert find(lens="pairs", pairs="한국 서울 일본 도쿄 독일 베를린 파리 프랑스").picture.strays == [
        ("파리", "프랑스")
    ]


@pytest.mark.parametrize(
    ("relations", "cause"),
    [
        ({"lens": "pairs", "pairs": "한국 서울 일본"}, "lacks its partner"),
        ({"lens": "pairs", "pairs": "없음 서울"}, "none of these pairs"),
        ({"lens": "heat", "words": "w1 " * 61}, "up to 60 words"),
        ({"across": "한국 - 없음", "up": "서울"}, "없음"),
    ],
)
def test_what_cannot_be_drawn_is_explained(relations, cause):
    assert cause in str(find(**relations).problem)


@pytest.mark.parametrize("words", [["한국", "일본", "w3", "독일"], ["w1", "w2", "w3", "w4", "w5"], [*CAPITALS, "한국"]])
def test_the_odd_one_out_is_gensims(words):
    peer = KeyedVectors(200)
    peer.add_vectors(WORDS, VECTORS)
    found = find(lens="heat", words=" ".join([*words, "없음", words[0]]))
    assert found.picture.words[found.picture.odd_one] == peer.doesnt_match(words)
    assert found.picture.cosines[0, 1] == pytest.approx(peer.similarity(*words[:2]), abs=1e-5)
    assert found.unknown == ("없음",)


def test_the_graph_grows_by_true_neighbours_and_keeps_its_words_apart():
    def nearest(word):
        return sorted(set(WORDS) - {word}, key=lambda other: -UNITS[word] @ UNITS[other])[:7]

    graph = find("한국", lens="graph", root="한국", opened=("서울", "unseen")).picture
    words, points = graph.diagram.words, graph.diagram.points
    wanted = {frozenset((word, other)) for word in ("한국", "서울") for other in nearest(word)}
    assert {frozenset((words[a], words[b])) for a, b in graph.diagram.ties} == wanted
    assert np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1].min() > 0.2
    assert find("일본", lens="graph", root="한국", opened=("도쿄",)).picture.opened == ["일본"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(WORDS[:12]), unique=True))
def test_a_list_reads_back(words):
    assert finish(Finder().words(as_list(words), MODEL, 50)).known_to(MODEL) == words


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["axes", "pairs", "heat", "graph"]), st.text('한국서울w1 ,-+:="“\n→', max_size=14))
def test_any_text_gives_a_finite_picture_or_a_message(lens, text):
    found = find(text, lens=lens, across=text, up="일본", on_axes=text, pairs=text, words=text)
    picture = getattr(found.picture, "diagram", found.picture)
    assert not (found.picture and found.problem)
    assert np.isfinite(getattr(picture, "points", getattr(picture, "cosines", 0))).all()
