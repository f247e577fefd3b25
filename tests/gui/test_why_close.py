from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from explorer.gui.dialogs.why_close import show_why_close


def compose(person, field, committed, composing):
    event = QInputMethodEvent(composing, [])
    event.setCommitString(committed)
    QApplication.sendEvent(field, event)
    person.settle()
    return [field.completions.item(row).text() for row in range(field.completions.count())]


def test_a_neighbour_is_explained_and_either_word_can_be_retyped(person, rows, topics):
    person.paste("\n".join([*(text for _, text in rows), *["cat dog yak horse cow"] * 6]))
    person.ask("cat")
    words = person.page.neighbours.words
    assert {each.word: each.few for each in words.rows if each.few} == {"yak": 6}
    number = next(number for number, each in enumerate(words.rows) if number and not each.few)
    chip = QPoint(words.viewport().width() - 15, words.rowViewportPosition(number) + 12)
    person.qtbot.mouseMove(words.viewport(), chip)
    person.click(words.viewport(), chip)
    dialog = person.dialog()
    person.settle()
    pair = [field.text() for field in dialog.fields]
    assert pair == ["cat", words.rows[number].word] and person.state.query == "cat"
    assert {link.word for link in dialog.links.rows} - {"yak"} == set(topics["animals"]) - set(pair)
    person.click_row(dialog.links, 1)
    person.settle()
    assert tuple(len(each.rows) for each in dialog.examples) == dialog.links.rows[1].figures
    assert not dialog.warning.isVisible() and not dialog.grab().isNull()

    for word, label, said in [
        ("yak", dialog.warning, "only 6 times"),
        ("pianno", dialog.facts, "Did you mean: piano"),
        ("piano", dialog.warning, "No context is typical of both"),
    ]:
        person.type(dialog.fields[1], word)
        person.settle()
        assert said in label.text()
    assert not dialog.links.rows and not dialog.examples[0].rows
    person.click(dialog.kinds.buttons["second"])
    assert {link.word for link in dialog.links.rows} == set(topics["music"]) - {"piano"}
    person.qtbot.keyClick(dialog.fields[1], Qt.Key.Key_Escape)
    assert not dialog.isVisible()


def test_vectors_without_text_say_what_they_cannot_show(trained, topics):
    trained.state.model = replace(trained.state.model, view=None)
    show_why_close(trained.window, trained.session, "cat", "dog")
    dialog = trained.dialog()
    trained.settle()
    assert "without text" in dialog.method.text() and not dialog.examples[0].isVisible()
    assert {link.word for link in dialog.links.rows[:4]} == set(topics["animals"]) - {"cat", "dog"}


def test_hangul_completes_while_it_is_composed(person, rows):
    person.paste("\n".join(text for _, text in rows))
    model, search = person.state.model, person.page.map.search
    words = replace(model.vocabulary, words=["하나", "한국", "학교", "한글", *model.vocabulary.words[4:]])
    person.state.model = replace(model, result=replace(model.result, vocabulary=words), view=None)
    search.setFocus()
    assert compose(person, search, "", "한") == ["한국", "한글", "하나"]
    assert compose(person, search, "한", "ㄱ") == ["한국", "한글"]
    person.qtbot.keyClick(search, Qt.Key.Key_Down)
    compose(person, search, "ㄱ", "")
    person.qtbot.keyClick(search, Qt.Key.Key_Return)
    assert search.text() == person.state.query == "한국"
