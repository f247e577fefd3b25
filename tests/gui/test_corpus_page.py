from collections import Counter

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from explorer.corpus.analysing import AnalysisProgress
from explorer.storage.analysis_cache import cache_size


@pytest.fixture
def page(person, rows, tmp_path):
    lines = [f"{text},{label},{number % 10}" for number, (label, text) in enumerate(rows)]
    (tmp_path / "rows.csv").write_text("\n".join(["text,label,rating", *lines, ",music,1"]))
    person.open(tmp_path / "rows.csv")
    person.answer("Open")
    person.settle()
    return show_page(person)


def show_page(person):
    person.click(person.window.header.pages.buttons["corpus"])
    person.settle()
    return person.window.page("corpus")


def listed(page):
    table = page.frequencies.list.table
    return {word: count for _, word, count, *_ in map(table.cells, table.rows)}


def right_click(rows, number):
    place = rows.visualRect(rows.model().index(number, 0)).center()
    QApplication.sendEvent(rows.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))


def apply_list(person, link, text):
    person.click(link)
    person.dialog().text.setPlainText(text)
    person.answer("Apply")
    person.settle()


def test_the_counts_add_up_and_the_table_saves(person, page, rows, tmp_path):
    assert page.account.text() == "901 read = 900 documents + 1 skipped (no text: 1)"
    expected = Counter(word for _, text in rows for word in text.split())
    assert listed(page) == expected
    assert 10 ** page.zipf.curve.yData[0] == pytest.approx(max(expected.values()))
    right_click(page.frequencies.list, 0)
    person.choose("Save the table…")
    person.name_file(tmp_path / "counts.xlsx")
    person.settle()
    header, *saved = load_workbook(tmp_path / "counts.xlsx").active.values
    assert (header, {word: count for _, word, count in saved}) == (("Rank", "Word", "Count"), expected)


def test_a_found_word_shows_its_concordance_and_opens_lit(person, page):
    person.type(page.frequencies.find_field, "Viol", enter=False)
    person.settle()
    assert len(page.concordance.rows) == listed(page)["violin"]
    person.click_row(page.concordance, 0)
    (lit,) = person.dialog().findChild(type(person.page.documents.reader)).text.extraSelections()
    assert lit.cursor.selectedText() == "violin"


def test_a_right_click_makes_a_stop_word_that_can_be_undone(person, page):
    commonest = next(iter(listed(page)))
    right_click(page.frequencies.list, 0)
    person.choose("Make it a stop word")
    person.settle()
    assert commonest not in listed(page)
    person.click(person.window.notice.act)
    person.settle()
    assert commonest in listed(page)


def test_a_stop_word_from_the_neighbours_leaves_the_next_model(trained):
    trained.ask("piano")
    nearest = trained.page.neighbours.words.rows[0].word
    right_click(trained.page.neighbours.words, 0)
    trained.choose("Make it a stop word")
    trained.click(trained.window.notice.act)
    trained.settle()
    assert [nearest in model.vocabulary.words for model in trained.state.models] == [True, False]
    trained.ask(nearest)
    assert "stop word" in trained.page.neighbours.prompt.text.text()


def test_synonyms_merge_and_a_bad_list_stays_open_for_mending(person, page):
    before = listed(page)
    apply_list(person, page.form.synonyms, "cat, dog\nhorse")
    assert "Line 2" in person.dialog().problem.text()
    person.dialog().text.setPlainText("cat, dog")
    person.answer("Apply")
    person.settle()
    assert listed(page)["cat"] == before["cat"] + before["dog"]


def test_stop_words_load_from_a_file(person, page, tmp_path):
    (tmp_path / "stop.txt").write_text("Cat\r\ndog\r\nunicorn", "utf-16")
    person.click(page.form.stop_words)
    dialog = person.dialog()
    person.click(dialog.load)
    person.name_file(tmp_path / "stop.txt")
    person.settle()
    person.click(dialog.answers["Apply"])
    person.settle()
    assert len(listed(page)) == 16
    assert page.form.unused.text().startswith("No word matches: unicorn.")


def test_filters_by_value_and_by_range_choose_what_is_trained(person, page, rows, topics):
    person.click(page.form.add_filter)
    person.settle()
    values = person.dialog().values
    for item in map(values.item, range(values.count())):
        item.setCheckState(Qt.CheckState.Checked if item.text().startswith("music") else Qt.CheckState.Unchecked)
    person.settle()
    person.answer("Apply")
    person.click(page.form.add_filter)
    person.pick(person.dialog().column, "rating")
    person.settle()
    person.type(person.dialog().low, "high", enter=False)
    person.settle()
    assert not person.dialog().ok.isEnabled()
    person.type(person.dialog().low, "8", enter=False)
    person.settle()
    person.answer("Apply")
    person.click(page.train)
    person.settle()
    model = person.state.model
    assert sorted(model.vocabulary.words) == sorted(topics["music"])
    assert model.view.document_count == sum(label == "music" and n % 10 >= 8 for n, (label, _) in enumerate(rows))


def test_no_word_above_the_minimum_count_is_explained_and_models_stay(person, page):
    models = person.state.models
    person.type(page.form.settings.fields["min_count"], "100,000", enter=False)
    person.click(page.train)
    person.settle()
    assert "No word occurs 100,000 times" in person.notice
    assert person.state.models is models
    assert person.state.model is models[0]


def test_korean_parts_of_speech_and_the_user_dictionary(person):
    person.paste("무선이어폰을 새로 샀는데 소리가 맑다\n무선이어폰 소리는 크다")
    page = show_page(person)
    assert "무선이어폰" not in listed(page)
    person.click(page.form.classes["particle"])
    person.settle()
    assert "을" in listed(page)
    apply_list(person, page.form.user_words, "무선이어폰")
    assert listed(page)["무선이어폰"] == 2
    assert "을" in listed(page)
    assert len(person.state.corpora) == 2  # The first model keeps the analysis that it was trained on.


def test_appears_with_leads_to_the_shared_sentences(trained, rows, topics):
    panel = trained.page.neighbours
    trained.ask("piano")
    assert {row.word for row in panel.companions.rows} == set(topics["music"]) - {"piano"}
    trained.click_row(panel.companions, 0)
    trained.settle()
    assert str(len(panel.sentences.rows)) == panel.companions.rows[0].figure
    assert all("piano" in rows[each.document][1] for each in panel.sentences.rows)
    trained.click(panel.all_sentences)
    assert panel.sentences.rows[0].word == "piano"


def test_a_long_analysis_can_start_from_its_first_part_and_finish_later(person, monkeypatch):
    monkeypatch.setattr("explorer.corpus.analysing._KIWI_BLOCK", 500)
    person.paste("\n".join(f"{number}번째 손님이 따뜻한 차를 마셨다" for number in range(4000)), settle=False)
    job, banner = person.session.jobs["open"], person.window.opening
    person.until(lambda: isinstance(job.progress, AnalysisProgress))
    job.pause(True)
    person.until(banner.start.isVisible)
    person.click(banner.start)
    person.settle()
    assert 0 < len(person.state.model.corpus.documents) < 4000
    assert "partial" in person.page.corpus.choice.currentText()
    person.click(person.window.notice.act)
    person.settle()
    assert len(person.state.model.corpus.documents) == 4000


def test_the_cache_is_cleared_from_the_menu(trained):
    assert cache_size() > 0
    trained.choose("Clear the analysis cache…")
    trained.answer("Clear")
    trained.settle()
    assert cache_size() == 0
