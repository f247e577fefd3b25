from itertools import combinations

import numpy as np
from PySide6.QtCore import QRectF


def test_the_whole_demo(person, tmp_path):
    page, state = person.page, person.state
    person.click(person.window.page("welcome").cards["ko-wiki"])

    # Training starts by itself; the curve, the map and the answer move while it runs.
    person.until(lambda: state.run and state.run.progress and state.word_map)
    person.click(page.strip.pause)
    person.type(page.map.search, "한국 - 서울 + 도쿄")
    person.until(lambda: state.reply and state.reply.answer)
    assert state.is_live
    assert "Paused" in page.strip.status.text()
    early_map, early_answers = state.word_map.points, state.reply.answer.neighbours
    early_points = len(page.strip.plot.curve.xData)
    person.click(page.strip.pause)
    person.settle()

    (model,) = state.models
    epochs, losses = page.strip.plot.curve.getData()
    assert len(losses) > max(early_points, 3 * epochs[-1])
    assert losses[-1] < 0.7 * losses[0]
    assert not state.word_map.is_linear
    assert not np.allclose(state.word_map.points, early_map)
    assert state.reply.answer.neighbours != early_answers
    assert page.tabs.currentWidget() is page.analogy
    assert page.analogy.result.text() == page.analogy.words.rows[0].word == "일본"
    assert [field.text() for field in page.analogy.fields] == ["서울", "한국", "도쿄"]
    person.click(page.analogy.method.buttons["mul"])
    person.settle()
    assert page.analogy.words.table.header[1] == "3CosMul"
    assert page.analogy.result.text() == "일본"

    person.until(lambda: page.map.view.is_still)
    labels = page.map.view.labels
    assert {"한국", "서울", "도쿄", "일본"} <= {label.text for label in labels}
    assert not any(QRectF(*one.box).intersects(QRectF(*other.box)) for one, other in combinations(labels, 2))

    # A word from the audience, in a form that the vocabulary lacks.
    person.ask("부산에서")
    assert page.neighbours.heading.text() == "부산"
    assert "부산에서" in page.neighbours.facts.text()
    assert {"인천", "대구", "울산", "마산"} & {row.word for row in page.neighbours.words.rows[:10]}
    assert page.neighbours.sentences.rows[0].word == "부산"

    person.choose("Documents")
    person.type(page.documents.text, "피아노와 바이올린을 위한 협주곡을 작곡했다")
    person.settle()
    person.click_row(page.documents.list, 0)
    assert "음악" in page.documents.reader.text.toPlainText()

    person.choose("Save")
    person.name_file(tmp_path / "demo.embx")
    person.settle()
    person.choose("New project")
    assert person.window.page("welcome").isVisible()
    person.open(tmp_path / "demo.embx")
    assert np.array_equal(state.model.word_vectors, model.word_vectors)
    assert page.neighbours.heading.text() == "부산"
