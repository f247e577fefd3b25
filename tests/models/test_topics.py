from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from explorer.core.texts import Texts
from explorer.core.work import StopEarly, finish
from explorer.corpus.cleaning import Cleaning
from explorer.corpus.corpus import AnalysisSettings
from explorer.corpus.documents import Documents
from explorer.corpus.view import make_view
from explorer.models.lda import LDA, LdaSettings
from explorer.models.result import Topics
from explorer.space.model import Model
from explorer.space.topics import coherence_by_count, coherences, describe_topics, topic_shares, topic_words
from explorer.storage.analysis_cache import corpus_of
from explorer.storage.project import Project, open_project, save_project

SETTINGS = LdaSettings(topics=3, epochs=100)


@pytest.fixture(scope="module")
def model():
    """Half the documents are about a, and a quarter each about b and c; all use "the". Then a copy, and a blank."""
    rng, letters = np.random.default_rng(0), "aabc" * 60
    texts = [" ".join(["the"] * 4 + [f"{letter}{n}" for n in rng.integers(12, size=16)]) for letter in letters]
    texts[0] *= 5
    labels = [*letters, "a", "none"]
    days = [f"2024-{'abc'.index(letter) + 9:02}-{n % 28 + 1:02}" for n, letter in enumerate(letters)]
    columns = {"label": Texts.of(labels), "day": Texts.of([*days, "", ""])}
    documents = Documents("test", Texts.of([*texts, texts[0], "..."]), columns, ("text",), "label")
    view = finish(make_view(finish(corpus_of(documents, AnalysisSettings("words"))), Cleaning(min_count=2)))
    return Model(finish(LDA.train(view, SETTINGS)), view)


def number_of(model, letter):
    return int(model.result.topics.word_counts[model.vocabulary.index[letter + "0"]].argmax())


def test_a_topic_has_its_share_and_its_own_documents_without_copies(model):
    topics, labels = finish(describe_topics(model)), model.corpus.documents.label
    assert [topics[number_of(model, letter)].share for letter in "abc"] == pytest.approx([0.5, 0.25, 0.25], abs=0.03)
    for letter in "abc":
        assert {labels(document) for document in topics[number_of(model, letter)].typical} == {letter}
    typical = topics[number_of(model, "a")].typical
    assert typical[0] == 0 and 240 not in typical


def test_relevance_moves_from_common_words_to_particular_ones(model):
    number = number_of(model, "b")
    (commonest,) = topic_words(model, number, 1, 1)
    assert commonest.word == "the" and commonest.in_topic == pytest.approx(commonest.overall / 4, rel=0.1)
    assert {each.word for each in topic_words(model, number, 0, 12)} == {f"b{n}" for n in range(12)}


def test_coherence_is_the_mean_npmi_of_the_top_words(stream_of):
    lines = ["a b a", "a b c", "a c", "d", "", "d e"]
    stream, sets = stream_of(lines), [set(line.split()) for line in lines if line]
    counts = np.float32([[word in topic for topic in ("abc", "ad", "e")] for word in stream.vocabulary.words])

    def chance(*words):
        return np.mean([set(words) <= each for each in sets])

    npmi = [np.log(chance(x, y) / chance(x) / chance(y)) / -np.log(chance(x, y)) for x, y in combinations("abc", 2)]
    assert finish(coherences(Topics(counts, np.ones(3), 0.1), stream)) == pytest.approx([np.mean(npmi), -1, 0])


@pytest.mark.parametrize(
    ("column", "groups", "sizes"),
    [("label", ["a", "b", "c"], [121, 60, 60]), ("day", ["2024-09", "2024-10", "2024-11"], [120, 60, 60])],
)
def test_shares_by_label_and_by_month(model, column, groups, sizes):
    found = finish(topic_shares(model, column))
    assert (found.groups, found.sizes.tolist()) == (groups, sizes)
    assert found.shares[:, [number_of(model, letter) for letter in "abc"]] == pytest.approx(np.eye(3), abs=0.03)


def test_coherence_is_higher_at_the_true_number_and_stopping_keeps_the_points_so_far(model):
    reports = []
    points = finish(coherence_by_count(model.view, SETTINGS, [2, 3]), reports.append)
    assert [count for count, _ in points] == [2, 3] and points[0][1] < points[1][1]
    assert (np.diff([each.fraction for each in reports]) >= 0).all()
    work = coherence_by_count(model.view, SETTINGS, [2, 3])
    next(progress for progress in work if progress.points)
    with pytest.raises(StopIteration) as end:
        work.throw(StopEarly())
    assert end.value.value == points[:1]


def test_names_are_saved(model, tmp_path):
    named = replace(model, topic_names=("배송", "", "=가격"))
    finish(save_project(Project({model.corpus: model.view.cleaning}, (named,)), tmp_path / "p.embx"))
    assert finish(open_project(tmp_path / "p.embx")).models[0].topic_names == named.topic_names
