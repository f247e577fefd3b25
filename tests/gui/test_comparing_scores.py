import csv
import gc
import weakref
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from explorer.core.work import finish
from explorer.gui.compare.examiner import Examiner
from explorer.gui.compare.live_score import LiveScore
from explorer.scoring.marking import mark_exam
from explorer.scoring.reading import read_exam
from explorer.scoring.shipped import labels_of
from explorer.storage.project import Project


@pytest.fixture
def pairs(tmp_path, topics):
    """Words of one topic are alike. Zebra occurs once in the text, and yak never."""
    words = [(word, topic) for topic, own in topics.items() for word in own]
    lines = [f"{a},{b},{9 if one == other else 1}" for (a, one), (b, other) in combinations(words, 2)]
    (tmp_path / "pairs.csv").write_text("\n".join(["word1,word2,score", *lines, "cat,zebra,9", "cow,yak,9"]))
    return tmp_path / "pairs.csv"


def open_tab(person, title):
    person.go("compare")
    page = person.window.page("compare")
    bar = page.tabs.tabBar()
    (number,) = (number for number in range(bar.count()) if bar.tabText(number) == title)
    person.click(bar, bar.tabRect(number).center())
    person.settle()
    return page.tab(title)


def open_test(person, tab, path):
    person.click(tab.open_test)
    person.name_file(path)
    person.settle()


def shown(sheet):
    return [[cell.text for cell in sheet.rows.cells(row)] for row in sheet.rows.rows]


def choose_for_row(person, sheet, number, label):
    person.click(sheet.rows.viewport(), QPoint(20, sheet.rows.rowViewportPosition(number) + 10))
    QApplication.sendEvent(sheet.rows, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    person.choose(label)
    person.settle()


def rho(model, path):
    return finish(mark_exam(model, finish(read_exam(path)))).score().value


def test_own_pairs_are_scored_plotted_and_listed(trained, pairs, arrive):
    tab = open_tab(trained, "Scores")
    assert "never occur" in tab.reason.text()  # The shipped analogies have none of these words.
    open_test(trained, tab, pairs)
    assert float(tab.figure.text()) == pytest.approx(rho(trained.state.model, pairs), abs=0.001)
    assert float(tab.figure.text()) > 0.7
    assert "153 of 155 answered" in tab.facts.text()
    assert len(tab.scatter.points.data) == 153
    trained.click_row(tab.answers.sheet.rows, 0)
    assert [f"{each[0]:.2f}" for each in tab.scatter.tip.getData()] == shown(tab.answers.sheet)[0][1:]
    trained.click(tab.answers.which.buttons["skipped"])
    assert [row[0] for row in shown(tab.answers.sheet)] == ["cat · zebra", "cow · yak"]

    trained.state.theme = "dark"
    trained.settle()
    assert trained.window.page("compare").tab("Scores").title.text() == "pairs.csv"
    later = arrive()
    later.paste("cat dog\ncow dog")
    assert shown(open_tab(later, "Scores").tests)[0][0] == "pairs.csv"


def test_a_section_lists_its_wrong_answers_or_says_why_it_has_none(trained, tmp_path, topics):
    (tmp_path / "a.txt").write_text(": odd\ncat dog piano rome\n: rare\ncat dog cow zebra\n")
    tab = open_tab(trained, "Scores")
    open_test(trained, tab, tmp_path / "a.txt")
    trained.click_row(tab.sections.rows, 1)
    ((question, expected, answer),) = shown(tab.answers.sheet)
    assert (question, expected, answer in topics["music"]) == ("cat : dog = piano : ?", "rome", True)
    trained.click_row(tab.sections.rows, 2)
    assert "zebra occur less often than the minimum count" in tab.reason.text()

    (tmp_path / "bad.txt").write_text("cat dog\n")
    open_test(trained, tab, tmp_path / "bad.txt")
    assert "bad.txt is not laid out as a test" in trained.notice
    assert tab.title.text() == "a.txt"


def test_one_button_fills_the_leaderboard(trained, pairs, tmp_path):
    board = open_tab(trained, "Leaderboard")
    open_test(trained, board, pairs)
    trained.click(board.fill)
    trained.settle()
    rows = shown(board.sheet)
    assert sorted(row[0] for row in rows) == ["CBOW", "FastText", "GloVe", "LSA", "Skip-gram"]
    scores = [float(row[3]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert scores == pytest.approx([rho(entry.model, pairs) for entry in board.sheet.rows.rows], abs=0.001)
    assert (trained.state.page, board.fill.isEnabled()) == ("compare", False)

    choose_for_row(trained, board.sheet, 0, "Save the table…")
    trained.name_file(tmp_path / "board.csv")
    trained.settle()
    saved = list(csv.DictReader((tmp_path / "board.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["pairs.csv"]) for row in saved] == pytest.approx(scores, abs=0.001)

    last = board.sheet.rows.rows[-1].model
    trained.click_row(board.sheet.rows, 4)
    trained.qtbot.keyClick(board.sheet.rows, Qt.Key.Key_Return)
    trained.settle()
    assert trained.window.page("compare").tab("Scores").isVisible()
    assert trained.state.model is last


def test_the_leaderboard_compares_on_shared_questions_and_names_the_differences(trained, pairs):
    trained.train(window=2)
    trained.train_kind("swivel", top_words=10)
    board = open_tab(trained, "Leaderboard")
    open_test(trained, board, pairs)
    notes = {entry.cells[0].text: entry.cells[0].note for entry in board.sheet.rows.rows}
    assert (notes["Skip-gram 2"].startswith("Window 2"), "Seed" in notes["Skip-gram 2"]) == (True, False)
    assert board.sheet.rows.columns[3].title.endswith("45 / 155")
    assert "Swivel answers the fewest" in board.caution.text()
    choose_for_row(trained, board.sheet, list(notes).index("Swivel"), "Leave it out of the comparison")
    assert board.sheet.rows.columns[3].title.endswith("153 / 155")
    trained.session.training.remove(trained.state.models[-1])
    trained.settle()
    assert len(shown(board.sheet)) == 2


def test_the_classifier_test_can_be_cancelled_and_taken_up_again(labelled):
    labelled.click(labelled.window.header.pages.buttons["compare"])
    board = labelled.window.page("compare").tab("Leaderboard")
    labelled.until(lambda: board.examiner.own.shipped and labelled.session.jobs["scoring"])
    labelled.session.jobs["scoring"].cancel()
    labelled.settle()
    assert shown(board.sheet)[0][-1] == "–"
    labelled.click(board.resume)
    labelled.settle()
    assert float(shown(board.sheet)[0][-1]) > 0.95


def test_a_sweep_plots_each_value_and_a_run_is_kept(trained, pairs):
    tab = open_tab(trained, "Sweeps")
    open_test(trained, tab, pairs)
    trained.type(tab.form.values, "0-2", enter=False)
    assert ("between 1 and 100" in tab.form.note.text(), tab.form.start.isEnabled()) == (True, False)
    trained.pick(tab.form.seeds, "2")
    trained.type(tab.form.others.fields["epochs"], "3", enter=False)
    trained.type(tab.form.values, "1-3")
    trained.settle()
    windows, means = tab.plot.curve.getData()
    assert (windows.tolist(), len(tab.plot.seeds.data), len(trained.state.models)) == ([1, 2, 3], 6, 1)
    assert tab.verdict.text().startswith(f"Highest: Window {means.argmax() + 1}, at {means.max():.3f}.")
    for number in (2, 3):
        trained.click_row(tab.runs.rows, number)
        trained.click(tab.keep)
        trained.settle()
    assert not tab.keep.isEnabled()
    kept = trained.state.models[1:]
    assert [model.name for model in kept] == [f"Skip-gram · Window 2 · Seed {seed}" for seed in (1, 2)]
    assert means[1] == pytest.approx(sum(rho(model, pairs) for model in kept) / 2)


def test_stopping_a_sweep_keeps_its_finished_runs_until_the_corpus_goes(trained, pairs):
    tab = open_tab(trained, "Sweeps")
    open_test(trained, tab, pairs)
    trained.pick(tab.form.varied, "Epochs")
    trained.type(tab.form.values, "1, 2, 9998-10000")
    trained.until(lambda: len(tab.plot.tip.data) == 2)
    trained.click(tab.form.stop)
    trained.settle()
    assert [bool(row[2]) for row in shown(tab.runs)] == [True, True, False, False, False]

    trained.click(tab.form.start)
    trained.session.projects.show(Project())
    trained.settle()
    trained.paste("cat dog\ncow dog")
    assert not open_tab(trained, "Sweeps").plot.isVisible()


def test_a_score_is_plotted_while_training_and_stays_with_the_model(trained, pairs):
    open_test(trained, open_tab(trained, "Scores"), pairs)
    trained.go("explore")
    first, live = trained.state.model, LiveScore(trained.session)
    trained.qtbot.addWidget(live)
    live.show()
    trained.start_long_training()
    trained.until(lambda: len(live.plot.curve.getData()[0]) >= 3)
    trained.session.training.stop()
    trained.settle()
    model, (epochs, scores) = trained.state.model, live.plot.curve.getData()
    assert len(epochs) >= 3
    assert (epochs[-1], scores[-1]) == (model.result.history.curve[-1, 0], rho(model, pairs))
    for shown_model, count in ((first, 1), (model, len(epochs))):
        trained.session.training.show(shown_model)
        trained.settle()
        assert len(live.plot.curve.getData()[0]) == count


def test_hidden_tabs_let_go_of_a_removed_model(trained, pairs):
    trained.train(window=2)
    open_test(trained, open_tab(trained, "Leaderboard"), pairs)
    for title in ("Scores", "Neighbours by model", "Side by side", "Real or noise", "Leaderboard"):
        open_tab(trained, title)
    trained.go("explore")
    removed = weakref.ref(trained.state.model.result)
    trained.session.training.remove(trained.state.model)
    trained.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert removed() is None
    assert len(shown(open_tab(trained, "Leaderboard").sheet)) == 1


def test_a_score_that_has_begun_is_finished_out_of_sight(labelled):
    examiner, model = labelled.session.part(Examiner), labelled.state.model
    (exam,) = labels_of([model])
    labelled.settle()
    examiner.want([(model, exam)])
    examiner.want(())
    labelled.settle()
    assert examiner.outcome(model, exam).whole.score.value > 0.95


def test_a_file_in_another_language_comes_last_and_takes_no_column(trained, pairs, tmp_path):
    (tmp_path / "a.txt").write_text("한국 서울 일본 도쿄", "utf-8")
    board = open_tab(trained, "Leaderboard")
    for path in (tmp_path / "a.txt", pairs):
        open_test(trained, board, path)
    assert [each.title for each in board.sheet.rows.columns[3:]] == ["↓ pairs.csv\n153 / 155"]
    assert "English analogies, a.txt" in board.unanswered.text()
    test = open_tab(trained, "Sweeps").test  # It can be chosen before the first run.
    assert [test.itemText(at) for at in range(test.count())] == ["pairs.csv", "English analogies", "a.txt"]


def test_the_leaderboard_is_ranked_by_a_test_that_tells_models_apart(trained, pairs, tmp_path):
    good = trained.state.model
    noise = np.random.default_rng(0).normal(size=good.result.word_vectors.shape).astype(np.float32)
    trained.state.models = replace(good, result=replace(good.result, word_vectors=noise)), good
    (tmp_path / "few.csv").write_text("\n".join(pairs.read_text().splitlines()[:9]))
    board = open_tab(trained, "Leaderboard")
    for path in (pairs, tmp_path / "few.csv"):
        open_test(trained, board, path)
    assert [each.title.split("\n")[0] for each in board.sheet.rows.columns[3:]] == ["few.csv", "↓ pairs.csv"]
    assert board.sheet.rows.rows[0].model is good
