import csv

import numpy as np
import pytest


@pytest.fixture
def page(labelled):
    labelled.click(labelled.page.map.controls.method.buttons["pca"])
    labelled.train_kind("lda", topics=3, seed=2)  # On topics this pure, one chain in six merges two for good.
    labelled.go("topics")
    return labelled.window.page("topics")


def run_test(person):
    person.go("classify")
    person.click(person.window.page("classify").start)
    person.settle()
    return person.window.page("classify")


def test_one_click_finds_topics_and_stays_on_the_page(labelled):
    labelled.go("topics")
    labelled.click(labelled.window.page("topics").start)
    labelled.settle()
    assert labelled.window.page("topics").isVisible()
    assert sum(row.topic.share for row in labelled.window.page("topics").list.rows) == pytest.approx(1, abs=1e-3)
    likelihoods = labelled.page.strip.plot.curve.yData
    assert likelihoods[0] < likelihoods[-1] < 0


def test_each_topic_has_its_words_documents_and_label(labelled, page, topics):
    found = []
    for number in range(3):
        labelled.click_row(page.list, number)
        (label,) = set(map(labelled.state.corpus.documents.label, page.detail.documents.rows[:5])) - {""}
        assert {row.word for row in page.detail.words.rows[:6]} == set(topics[label])
        found.append(label)
    page.tabs.setCurrentWidget(page.shares)
    labelled.settle()
    matrix = page.shares.grid.matrix
    assert all(
        matrix.value(number, [name.split()[0] for name in matrix.column_names].index(label)) > 0.9
        for number, label in enumerate(found)
    )


def test_a_name_reaches_the_map_and_the_saved_project(labelled, page, arrive, tmp_path):
    labelled.click_row(page.list, 1)
    labelled.type(page.detail.name, "my topic")
    labelled.settle()
    assert page.list.rows[1].title == "2  my topic"
    labelled.click(page.detail.on_map)
    labelled.settle()
    scene = labelled.page.map.view.scene
    assert (scene.legend[1], set(scene.groups)) == ("2. my topic", {1, -1})
    labelled.choose("Save")
    labelled.name_file(tmp_path / "topics.embx")
    labelled.settle()
    later = arrive()
    later.open(tmp_path / "topics.embx")
    assert later.state.model.topic_names[1] == "my topic"


def test_coherence_points_to_the_true_number_of_topics(labelled, page):
    page.tabs.setCurrentWidget(page.counting)
    labelled.type(page.counting.counts, "two")
    assert "whole numbers" in labelled.notice
    labelled.type(page.counting.counts, "3, 2")
    labelled.settle()
    counts, coherence = page.counting.plot.curve.getData()
    assert counts.tolist() == [2, 3]
    assert coherence[1] > coherence[0]


def test_the_classifier_test_end_to_end(labelled, rows):
    page = run_test(labelled)
    scores = {row.word: row.cells[0] for row in page.scores.list.rows}
    assert len(scores) == 3
    assert scores["Skip-gram · Logistic regression"] > 0.99 > 0.4 > min(scores.values())
    assert "have seen" in page.message.text()
    labelled.click_cell(page.confusion, 1, 1)
    assert len(page.documents.rows) == page.confusion.matrix.value(1, 1) > 0
    assert {page.documents.documents.label(row) for row in page.documents.rows} == {page.confusion.matrix.row_names[1]}
    labelled.type(page.text, "rome and paris", enter=False)
    labelled.settle()
    assert page.guess.rows[0].word == "cities"

    labelled.pick(page.settings.fields["method"], "Deep Averaging Network")
    run_test(labelled)
    assert len(page.scores.list.rows) == 4
    assert page.scores.plot.isVisible()
    assert np.diff(page.scores.plot.curve.yData[[0, -1]]) < 0


def test_a_corpus_without_labels_says_what_it_needs(trained):
    trained.go("classify")
    assert "needs labels" in trained.window.page("classify").message.text()
    assert not trained.window.page("classify").start.isEnabled()


def test_rows_leave_with_their_findings_unlabelled_ones_too(labelled, page, tmp_path):
    labelled.click(run_test(labelled).export)
    labelled.name_file(tmp_path / "out.csv")
    labelled.settle()
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = list(csv.DictReader(file))
    assert len(saved) == 903
    assert list(saved[-3].values()) == ["", "music", "1", "", "", ""]
    unlabelled = saved[-2]
    assert (unlabelled["text"], unlabelled["label"], unlabelled["Predicted label"]) == ("harp drum", "", "music")
    assert unlabelled["Topic"] in {row["Topic"] for row in saved if row["label"] == "music"}
    assert unlabelled["Cluster"]
