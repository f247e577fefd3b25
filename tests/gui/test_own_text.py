"""From a person's own rows to phrases, topics, like documents and senses."""

from PySide6.QtCore import Qt

from explorer.gui.context import flow, form
from explorer.gui.widgets.grid import Grid, Matrix
from tests.gui.test_corpus_page import listed, show_page
from tests.senses.reading import BagReader, sentences


def test_the_phrases_that_were_joined_are_listed(person):
    person.paste("\n".join(f"w{number} new york x{number}" for number in range(30)))
    page = show_page(person)
    phrases = page.frequencies.which.buttons["phrase"]
    assert not phrases.isVisible()
    person.session.cleaner.change(phrases=True)
    person.settle()
    person.click(phrases)
    person.settle()
    assert listed(page) == {"new york": 30}
    person.session.cleaner.change(phrases=False)
    person.settle()
    assert listed(page)["york"] == 30


def test_the_number_of_topics_is_chosen_on_their_page(labelled):
    labelled.go("topics")
    page = labelled.window.page("topics")
    assert not page.models.isVisible()
    labelled.pick(page.number, "4 topics")
    labelled.click(page.start)
    labelled.settle()
    assert len(page.list.rows) == 4 and page.models.isVisible()
    labelled.pick(page.number, "Automatic number")
    labelled.click(page.start)
    labelled.settle()
    assert labelled.session.training.topic_settings.topics is None


def test_a_typed_search_closes_the_document_that_was_being_read(labelled):
    panel = labelled.page.documents
    labelled.choose("Documents")
    labelled.click_row(panel.list, 0)
    assert panel.reader.isVisible()
    labelled.type(panel.text, "piano")
    labelled.settle()
    assert not panel.reader.isVisible()


def test_the_one_vector_comes_from_the_corpus_on_the_map(person, monkeypatch):
    person.paste("\n".join(sentences()))
    person.train_kind("cbow")
    static, reading = person.state.models
    person.train_kind("nplm", epochs=1)
    person.paste("the bank is shut\nthe bank is open")
    for module in (flow, form):
        monkeypatch.setattr(module, "reader_of", lambda model: BagReader() if model.result is reading.result else None)
    person.go("context")
    person.session.corpora.select(static.corpus)
    person.settle()
    page = person.window.page("context")
    person.pick(page.form.encoder.choice, "CBOW")
    assert [word for word, chip in page.form.examples.items() if chip.isVisible()] == ["bank"]
    person.click(page.form.examples["bank"])
    person.settle()
    assert person.session.part(flow.Context).shown.static.model is static


def test_a_grid_of_months_names_them_and_its_figure_holds_them_all(person):
    grid = Grid("Shares", narrowest_cell=56)
    person.qtbot.addWidget(grid)
    grid.resize(400, 200)
    grid.show_matrix(Matrix(list("abcdefghijklmnopqrst"), [f"2024-{month:02}\n(1,240)" for month in range(1, 13)]))
    grid.show()
    assert grid.model().headerData(11, Qt.Orientation.Horizontal) == "2024-12\n(1,240)"
    whole = grid.whole()
    whole.grab()
    assert whole.viewport().rect().contains(whole.visualRect(whole.model().index(19, 11)))
