import numpy as np
import pytest


def test_pausing_changes_nothing_in_the_result(trained):
    trained.train(epochs=300)
    trained.click(trained.page.form.train)
    trained.until(lambda: trained.state.run and trained.state.run.progress)
    trained.click(trained.page.strip.pause)
    trained.qtbot.wait(200)
    reached = trained.state.run.progress.fraction
    trained.qtbot.wait(100)
    assert trained.state.run.progress.fraction == reached < 1
    trained.click(trained.page.strip.pause)
    trained.settle()
    _, straight, paused = trained.state.models
    assert np.array_equal(straight.word_vectors, paused.word_vectors)


def test_stopping_keeps_what_was_learned_with_the_earlier_run_behind_it(trained):
    trained.start_long_training()
    trained.until(lambda: len(trained.state.run.progress.curve))
    assert len(trained.page.strip.plot.faint) == 1
    trained.click(trained.page.strip.stop)
    trained.settle()
    first, stopped = trained.state.models
    assert trained.state.model is stopped
    assert stopped.result.history.stopped
    assert [row.note == "stopped" for row in trained.page.models.list.rows] == [True, False]
    trained.click_row(trained.page.models.list, 1)
    trained.settle()
    assert trained.state.model is trained.state.word_map.model is first


def test_closing_in_mid_training_asks_and_then_ends_every_job(trained):
    trained.start_long_training()
    trained.window.close()
    trained.dialog().reject()
    assert trained.window.isVisible()
    assert trained.state.run
    trained.window.close()
    trained.answer("Don’t save")
    assert not trained.window.isVisible()
    trained.settle()
    assert len(trained.state.models) == 1


def test_closing_in_mid_training_can_save_what_was_learned(trained, arrive, tmp_path):
    trained.start_long_training()
    trained.window.close()
    trained.answer("Save")
    trained.name_file(tmp_path / "work.embx")
    trained.until(lambda: not trained.window.isVisible())
    later = arrive()
    later.open(tmp_path / "work.embx")
    assert [model.result.history.stopped for model in later.state.models] == [False, True]


def test_opening_another_corpus_in_mid_training(trained):
    first = trained.state.corpus
    trained.start_long_training()
    trained.paste("red green blue\n" * 50)
    assert [model.corpus is first for model in trained.state.models] == [True, True, False]
    assert sorted(trained.page.map.view.scene.words) == ["blue", "green", "red"]
    assert trained.state.model.dimensions < 300  # A new corpus starts from the defaults.


def test_switching_corpus_in_mid_training_and_back(trained):
    trained.paste("red green blue\n" * 5000)
    trained.start_long_training()
    trained.pick(trained.page.corpus.choice, "Pasted text")
    trained.until(lambda: "cat" in trained.page.map.view.scene.words)
    assert trained.state.run
    assert trained.state.model is trained.state.models[0]
    trained.pick(trained.page.corpus.choice, "Pasted text 2")
    trained.until(lambda: "red" in trained.page.map.view.scene.words)
    assert trained.state.is_live


def test_a_diverging_rate_is_named_and_earlier_models_stay(trained):
    (earlier,) = trained.state.models
    vectors = earlier.word_vectors.copy()
    trained.train(learning_rate=100)
    assert "learning rate" in trained.notice.lower()
    assert trained.state.models[0] is earlier
    assert np.array_equal(earlier.word_vectors, vectors)
    assert all(np.isfinite(model.word_vectors).all() for model in trained.state.models)


@pytest.mark.parametrize(("text", "cause"), [("0", "between 1 and"), ("ten", "whole number")])
def test_a_bad_setting_is_explained_and_nothing_trains(trained, text, cause):
    trained.train(dim=text)
    assert cause in trained.page.form.settings.problem.text()
    assert cause in trained.notice
    assert len(trained.state.models) == 1
    trained.train(dim=7)
    assert trained.state.model.dimensions == 7
    assert trained.notice == ""


def test_training_further_keeps_the_original_and_adds_new_words(trained):
    (original,) = trained.state.models
    trained.paste("piano oboe violin\n" * 200)
    trained.click_row(trained.page.models.list, 1)
    trained.click(trained.page.models.more)
    trained.choose("Train further")
    trained.pick(trained.page.corpus.choice, "Pasted text 2")
    trained.settle()
    assert trained.page.form.train.text() == "Train further"
    trained.train(learning_rate=0.00001, epochs=1)
    further = trained.state.model
    assert trained.state.models[0] is original
    assert trained.page.models.list.rows[0].title.endswith("← Skip-gram")
    assert "oboe" in further.vocabulary.words
    before, after = (model.word_vectors[model.vocabulary.find("piano")] for model in (original, further))
    assert np.allclose(before, after, atol=0.01)
    assert trained.page.form.train.text() == "Train"


def test_the_vector_switch_changes_the_answers_without_training(trained):
    trained.ask("piano")
    before, result = trained.page.neighbours.words.rows, trained.state.model.result
    trained.click(trained.page.models.vectors)
    trained.choose("Both side by side")
    trained.settle()
    assert trained.state.model.result is result
    assert trained.state.model.dimensions == 2 * result.settings.dim
    assert trained.page.neighbours.words.rows != before


def test_rename_and_remove(trained):
    trained.click(trained.page.models.more)
    trained.choose("Rename…")
    trained.type(trained.dialog().focusWidget(), "<b>mine</b>")
    trained.settle()
    assert trained.page.models.list.rows[0].title == "<b>mine</b>"
    trained.click(trained.page.models.more)
    trained.choose("Remove…")
    trained.answer("Remove")
    trained.settle()
    assert trained.state.models == ()
    assert "Press Train" in trained.page.map.hint.text()


def test_a_typo_asked_during_training_is_answered_when_fasttext_ends(trained):
    trained.ask("pianno")
    trained.train_kind("fasttext", epochs=100)
    assert trained.page.neighbours.words.rows[0].word == "piano"
    assert "subwords" in trained.page.neighbours.facts.text()
    assert trained.page.neighbours.reasons.rows
