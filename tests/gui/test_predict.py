"""The Predict page, by mouse and keys."""

import pytest
from PySide6.QtCore import Qt

from explorer.encoders import extra
from explorer.encoders.catalogue import GPT
from explorer.gui.predict.flow import Predicting
from tests.contextual import needs_extra, real

ROOMS = ["the cat is walking in the bedroom", "a dog was running in a room", "the cat is running in a room"]


def predict(person, text):
    page = person.window.page("predict")
    person.type(page.text, text)
    person.settle()
    return page


def listed(page):
    return [row.word for row in page.candidates.rows]


def press(person, widget):
    person.click(widget)
    person.settle()


@pytest.fixture
def counted(person):
    """With skip-gram, and then an n-gram model from the page's one button."""
    person.paste("\n".join(ROOMS))
    person.go("predict")
    page = person.window.page("predict")
    predict(person, "cat")
    assert page.candidates.accessibleName() == "The words around it" and listed(page)[0] in ("the", "is", "in")
    press(person, page.start)
    assert (person.state.page, person.state.model.result.kind, page.start.isVisible()) == ("predict", "ngram", False)
    return person


def test_with_nothing_open_one_click_trains_on_a_sample(person, monkeypatch):
    monkeypatch.setattr("explorer.gui.predict.page.usual_sample", lambda: "ko-reviews")
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    person.go("predict")
    page = person.window.page("predict")
    assert page.sidebar.models.missing.isVisible() and not page.text.isVisible()
    press(person, page.start)
    assert page.text.text() == "배우들의 연기가 너무" and listed(page)[0] == "좋다"
    assert [row.word for row in page.sidebar.scores.rows] == ["n-gram model", "Unigram: no context"]
    for word in ("좋다", "었", "다"):
        person.click_row(page.candidates, listed(page).index(word))
        person.settle()
    assert page.text.text() == "배우들의 연기가 너무 좋았다"
    assert [each.word for each in page.bars.chances][-3:] == ["좋다", "었", "다"]


def test_the_next_word_each_words_share_and_samples(counted):
    page = predict(counted, "The cat is")
    assert set(listed(page)[:2]) == {"walking", "running"}
    assert sum(row.cells[0] for row in page.candidates.rows) == pytest.approx(1)
    first, second, third = (each.probability for each in page.bars.chances)
    assert page.probability.text() == f"= {first * second * third:.2g}"
    assert sum(page.shares.shares()) == pytest.approx(1) and page.shares.grab().width() > 300
    drawn = page.samples.rows
    assert len(drawn) == 5 and all(text.startswith("The cat is") for text in drawn)
    press(counted, page.again)
    assert page.samples.rows != drawn
    counted.qtbot.keyClick(page.temperature, Qt.Key.Key_Home)
    counted.settle()
    assert len(set(page.samples.rows)) == 1


def test_typing_answers_without_enter_and_survives_a_change_of_language(counted):
    page = counted.window.page("predict")
    counted.type(page.text, "a _ was", enter=False)
    counted.until(lambda: page.samples.rows[:1] == ["a dog was"])
    counted.state.language = "ko"
    counted.settle()
    page = counted.window.page("predict")
    assert (page.text.text(), listed(page)[0], page.candidates.accessibleName()) == (
        "a _ was",
        "dog",
        "빈칸에 들어갈 단어",
    )
    counted.state.language = "en"
    counted.settle()


def test_odd_texts_are_explained(counted):
    assert "zebra" in predict(counted, "the <b>zebra").message.text()
    page = predict(counted, "_ cat _")
    assert "2 blanks" in page.message.text() and not listed(page) and not page.bars.isVisible()
    assert "2,000 characters" in predict(counted, "cat " * 600).message.text()
    assert len(predict(counted, "cat " * 499).bars.chances) == 499 and counted.window.height() == 720
    assert listed(predict(counted, ""))[0] == "the" and counted.notice == ""


def test_nplm_answers_while_it_learns_and_keeps_its_perplexity(trained):
    trained.pick(trained.page.form.kind, "NPLM")
    trained.set(epochs=10_000)
    trained.go("predict")
    page = trained.window.page("predict")
    trained.click(page.sidebar.train["nplm"])
    trained.until(lambda: page.samples.rows and page.sidebar.plot.isVisible() and trained.state.run.fraction)
    assert page.sidebar.models.choice.currentText() == "NPLM (training)"
    press(trained, page.strip.stop)
    assert trained.session.part(Predicting).shown.source is trained.state.models[-1]
    assert "NPLM" in [row.word for row in page.sidebar.scores.rows]


def test_the_page_follows_models_that_are_renamed_or_removed(counted):
    page, training = predict(counted, "the"), counted.session.training
    training.rename(counted.state.model, "Counts")
    counted.settle()
    assert page.sidebar.models.choice.currentText() == "Counts" and listed(page)[0] == "cat"
    counted.session.corpora.remove(counted.state.corpus)
    counted.go("predict")
    assert not listed(page) and page.start.isVisible() and not page.samples.isVisible()


def test_every_page_copes_with_a_model_that_has_no_vectors(counted):
    counted.go("explore")
    counted.ask("cat")
    assert "no word vectors" in counted.page.map.hint.text()
    for page in counted.window.header.pages.buttons:
        counted.go(page)
        assert counted.notice == "", page


def test_an_invalid_entry_stays_when_the_models_change_and_goes_with_reset(trained):
    form = trained.page.form
    trained.set(dim="many")
    trained.session.training.rename(trained.state.model, "First")
    trained.settle()
    assert form.settings.fields["dim"].text() == "many" and form.settings.problem.text()
    press(trained, form.reset)
    assert form.settings.fields["dim"].text() == "" and "MB" in form.cost.text()


@needs_extra
def test_elmo_trains_from_the_window_and_answers(counted):
    counted.train_kind("elmo", epochs=60)
    assert counted.notice == "" and counted.page.map.view.scene.cloud_size == len(counted.state.model.vocabulary)
    counted.go("predict")
    assert listed(predict(counted, "a dog"))[0] == "was"


@needs_extra
def test_gpt_answers_in_the_same_page_with_no_corpus(person):
    real(GPT)
    person.go("predict")
    page = person.window.page("predict")
    person.pick(page.sidebar.models.choice, "GPT-2")
    person.type(page.text, "The President of the United")
    person.until(lambda: listed(page)[:1] == ["States"])
    person.click_row(page.candidates, 0)
    person.until(lambda: page.samples.rows and len(page.bars.chances) == 6)
    assert page.text.text() == "The President of the United States"
