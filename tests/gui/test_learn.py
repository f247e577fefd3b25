"""Each worked example, read from the lesson's picture; then other text, and its values."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from explorer.core.settings import declarations
from explorer.lessons.registry import LESSONS


class Student:
    def __init__(self, person):
        self.person = person
        person.go("learn")

    @property
    def page(self):
        return self.person.window.page("learn")

    @property
    def seen(self):
        """The texts of the picture, as they are painted now."""
        self.person.settle()
        self.page.picture.repaint()
        return self.page.picture.written

    @property
    def formula(self):
        return self.seen["formula"]

    def open(self, lesson, example=None):
        tabs = self.page.lessons
        self.person.click(tabs, tabs.tabRect(list(LESSONS).index(lesson)).center())
        if example:
            self.person.pick(self.page.examples, example)
        self.person.settle()

    def write(self, *lines):
        self.person.type(self.page.text, "\n".join(lines), enter=False)

    def switch(self, name, value):
        self.person.click(self.page.controls.fields[name].buttons[value])

    def slide(self, name, *keys):
        for key in keys:
            self.person.qtbot.keyClick(self.page.controls.fields[name].slider, key)

    def say(self, name, text):
        self.person.type(self.page.controls.fields[name].field, text, enter=False)

    def click(self, target):
        assert self.seen
        picture = self.page.picture
        self.person.click(picture, picture.placing.map(picture.spots[target].center()).toPoint())

    def press(self, key):
        assert self.seen
        self.person.qtbot.keyClick(self.page.picture, key)

    def go_to_the_end(self):
        assert self.seen
        self.person.qtbot.keyClick(self.page.transport.time, Qt.Key.Key_End)

    def listed(self, name):
        return [text for key, text in self.seen.items() if key[0] == name and type(key[-1]) is int and len(key) == 2]

    def table(self, name):
        """By the headings of the row and the column."""
        seen = self.seen
        cells = [key for key in seen if key[0] == name and None not in key]
        return {(seen[name, row, None], seen[name, None, column]): seen[name, row, column] for _, row, column in cells}

    def bars(self, name):
        seen = self.seen
        return {seen[name, row, None]: text for row, text in enumerate(self.listed(name))}

    def matrix(self, name):
        cells = {key[1:]: number(text) for key, text in self.seen.items() if key[0] == name and len(key) == 3}
        return np.reshape(list(cells.values()), np.add(max(cells), 1))


def number(text):
    mantissa, _, power = text.replace("−", "-").partition(" × 10")
    return float(mantissa) * 10.0 ** int(power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)


@pytest.fixture
def student(person):
    return Student(person)


def test_document_term_matrix_and_one_hot(student):
    cells = student.table("matrix")
    assert [[cells[f"Doc {n}", word] for n in (1, 2, 3)] for word in ("만세", "독립")] == [list("121"), list("011")]
    assert student.formula == "tf(만세, Doc 2) = 0 + 1 + 0 + 1 = 2"
    student.press(Qt.Key.Key_Right)
    student.press(Qt.Key.Key_Up)
    assert student.formula == "tf(대한민국, Doc 1) = 0 + 0 = 0"
    student.write("만세 만세 만세", "<b>x</b> 만세")
    assert list(student.table("matrix").items())[::3] == [(("Doc 1", "만세"), "3"), (("Doc 2", "<b>x</b>"), "1")]
    student.open("counting", "One-hot")
    assert {text for (one, other), text in student.table("distance").items() if one != other} == {"1.41"}


def test_a_syllable_still_being_composed_counts_and_a_huge_paste_is_cut(student):
    student.write("😀 만 끝")
    student.person.qtbot.keyClick(student.page.text, Qt.Key.Key_Left)
    student.person.qtbot.keyClick(student.page.text, Qt.Key.Key_Left)
    QApplication.sendEvent(student.page.text, QInputMethodEvent("세", []))
    assert [word for _, word in student.table("matrix")] == ["😀", "만세", "끝"]
    assert student.page.text.toPlainText() == "😀 만 끝"
    student.open("counting", "TF-IDF")
    assert student.table("matrix")["Doc 1", "역사"] == "0.47712"
    QApplication.clipboard().setText("가 나\r\n" * 500_000)
    student.page.text.selectAll()
    student.page.text.paste()
    assert student.table("matrix")["Doc 6", "나"] == "0"
    assert student.page.note.text().startswith("This picture has room for 6 lines.")


def test_tfidf(student):
    student.open("counting", "TF-IDF")
    cells = student.table("matrix")
    assert [cells["Doc 1", word] for word in ("대한민국", "역사", "좋아요")] == ["0.95424", "0.47712", "0.35218"]
    assert cells["Doc 2", "좋아요"] == "0.17609"
    student.click((0, 1, "matrix"))
    assert student.formula == "(좋아요, Doc 1):  2 × log₁₀(3 / 2) = 2 × 0.17609 = 0.35218"
    student.write("a b b", "a")
    assert list(student.table("matrix").values()) == ["0", "0.60206", "0", "0"]


def test_reordering_leaves_the_bag(student):
    student.open("counting", "Word order")
    before = student.page.text.toPlainText()
    assert student.formula == "Doc 1 = Doc 2 = (1, 1, 1, 1, 1)"
    student.person.click(student.page.shuffle)
    assert student.formula == "Doc 1 = Doc 2 = (1, 1, 1, 1, 1)"
    assert student.page.text.toPlainText() != before
    student.write("a b a", "a b")
    assert (student.formula, student.seen["bag", 0, "a"]) == ("Doc 1 = (2, 1)", "a ×2")


def test_distance_against_angle(student):
    student.open("distance")
    assert [student.table(name)["Doc 1", f"Doc {n}"] for name in ("distance", "cosine") for n in (2, 3)] == [
        *("2.83", "1.41"),
        *("1", "0.5"),
    ]
    assert student.seen["angle"] == "θ = 60°"
    student.click((0, 1, "cosine"))
    assert student.seen["angle"] == "θ = 0°" and "√8 = 2.828" in student.formula
    student.write("a a a", "b b b b")
    assert (student.table("distance")["Doc 1", "Doc 2"], student.seen["angle"]) == ("5", "θ = 90°")


def test_windows_and_their_pairs(student):
    student.open("window")
    assert (student.seen["cbow", "centre"], student.listed("cbow")) == ("sat", ["fat", "cat", "on", "the"])
    student.open("window", "Positive samples")
    assert student.seen["skipgram", "centre"] == "속옷"
    assert student.listed("skipgram") == ["개울가", "에서", "빨래", "를"]
    student.write("a b c", "d e")
    assert student.formula == "a, b  ↔  c"
    student.slide("window", Qt.Key.Key_Left)
    student.click(1)
    assert student.formula == "a, c  ↔  b"


def test_subsampling_and_negatives(student):
    student.open("window", "Subsampling")
    student.write("a a a a a a a a b")
    assert student.bars("keep") == {"a ×8": "0.17", "b ×1": "0.60"}
    student.switch("stage", "negatives")
    assert student.seen["chance", "a"] == f"{8**0.75 / (8**0.75 + 1):.3f}"
    student.slide("exponent", Qt.Key.Key_Home)
    assert student.seen["chance", "a"] == "0.500"
    student.slide("exponent", Qt.Key.Key_End)
    assert student.seen["chance", "a"] == "0.889"


def test_one_step_changes_only_the_rows_that_it_uses(student):
    def changed():
        student.click(3 * 7 + 5)
        before = student.matrix("W"), student.matrix("W′")
        student.person.click(student.page.transport.step)
        assert student.seen["phase"] == "Update"
        return [
            np.flatnonzero((student.matrix(n) != old).any(axis=1)) for n, old in zip(("W", "W′"), before, strict=True)
        ]

    student.open("step")
    student.click(3 * 7 + 2)
    assert student.formula.startswith("h = (W[fat] + W[cat] + W[on] + W[the]) / 4 = ")
    assert student.matrix("h").ravel() == pytest.approx(student.matrix("W")[[1, 2, 4, 5]].mean(axis=0), abs=0.011)
    assert sum(map(number, student.listed("p"))) == pytest.approx(1, abs=0.03)
    inputs, outputs = changed()
    assert set() < set(inputs) <= {1, 2, 4, 5} and len(outputs) >= 5
    assert student.seen["rule"].endswith("4 in W, and 7 of 7 in W′.")
    student.switch("output", "negative")
    assert 3 in changed()[1] and len(changed()[1]) <= 3
    student.write("x y z")
    student.person.click(student.page.transport.reset)
    assert student.formula == "x(y) = (0, 1, 0)"


def test_playing_brings_words_of_the_same_company_together(student):
    student.open("step", "Same company, same meaning")
    student.press(Qt.Key.Key_Space)
    student.person.until(lambda: student.page.transport.time.value() > 20)
    student.go_to_the_end()
    dog, *adjectives = student.matrix("W")
    assert student.page.transport.play.text() == "Play"
    assert 3 * np.ptp(adjectives, axis=0).max() < np.linalg.norm(dog - adjectives[0])


def test_subwords(student):
    student.open("subwords")
    assert student.listed("where") == ["<wh", "whe", "her", "ere", "re>", "<where>"]
    student.write("사과", "사괴")
    assert student.listed("사과") == ["<사과", "사과>", "<사과>"]
    assert student.bars(("shared", 1)) == {"Characters 0/2": "0%", "Jamo 2/4": "50%"}
    student.switch("letters", "jamo")
    assert student.listed("사과") == ["<ㅅㅏ", "ㅅㅏㄱ", "ㅏㄱㅘ", "ㄱㅘ>", "<사과>"]


def test_doc2vec_windows(student):
    student.open("doc2vec")
    assert [window for window in student.listed("window") if "∅" not in window] == [
        "[Doc 1, the, cat, sat] → on",
        "[Doc 1, cat, sat, on] → the",
        "[Doc 1, sat, on, the] → mat",
    ]
    assert next(iter(student.bars("chance"))) == "on"
    student.write("a b c", "d e")
    student.slide("before", Qt.Key.Key_Home)
    assert student.listed("window") == ["[Doc 2, ∅] → d", "[Doc 2, d] → e"]
    student.switch("model", "pv-dbow")
    student.click(0)
    assert student.listed("window") == ["[Doc 1] → a", "[Doc 1] → b", "[Doc 1] → c"]
    student.open("doc2vec", "Three documents")
    itself, alike, other = map(number, student.listed("cosine"))
    assert itself == 1 > alike > other + 0.3


def test_from_counts_to_the_svd_glove_and_swivel(student):
    student.open("cooccurrence")
    assert student.formula == "x(귀엽다, 강아지는) = 1"
    student.switch("stage", "ppmi")
    assert student.bars("cosine") == {"예쁘다": "1.00", "사랑스럽다": "1.00", "강아지는": "0.00"}
    student.write("a b", "a b", "a b", "a c", "c d", "c d", "c d", "c d")
    student.switch("stage", "pmi")
    student.click((0, 2, "matrix"))
    assert student.formula == "PMI(a, c) = ln(1 / (4 × 5 / 16)) = −0.223"
    assert student.table("matrix")["a", "d"] == "−∞"
    student.switch("stage", "ppmi")
    ppmi = student.table("matrix")
    assert (ppmi["a", "b"], ppmi["a", "c"]) == ("1.39", "0")
    student.switch("stage", "svd")
    assert student.table("matrix") != ppmi
    student.slide("rank", Qt.Key.Key_End)
    assert student.table("matrix") == ppmi
    student.switch("stage", "glove")
    student.click((0, 1, "matrix"))
    assert student.table("matrix")["a", "b"] == "1.1" and f"½ × {0.3**0.75:.3f} ×" in student.formula
    student.switch("stage", "swivel")
    assert f"½ × {0.1 + 0.25 * 3**0.5:.3f} ×" in student.formula
    student.click((1, 3, "matrix"))
    assert student.table("matrix")["b", "d"] == "0.29" and "ln(1 + exp(" in student.formula


def test_words_take_their_topics_colour(student):
    def topics_of(*words):
        return {key[2] for key, text in student.seen.items() if key[0] == "word" and text in words}

    student.open("topics")
    assert topics_of("김치", "찌개", "두부") == {0, 1}
    student.go_to_the_end()
    assert sorted([*topics_of("김치", "찌개", "두부"), *topics_of("축구", "선수", "감독")]) == [0, 1]
    student.write(*["a b a b a b", "x y x y x y"] * 2)
    student.go_to_the_end()
    assert sorted([*topics_of("a", "b"), *topics_of("x", "y")]) == [0, 1]


def test_one_bag_has_two_probabilities(student):
    student.open("order")
    natural, reordered = map(number, student.listed("sentence"))
    assert natural > 100 * reordered > 0
    student.write("a b", "a b", "a b", "b a")
    student.switch("model", "maximum-likelihood")
    assert list(map(number, student.listed("sentence"))) == [0.75, 0.25]


def test_an_unseen_sentence_gets_zero_from_maximum_likelihood_alone(student):
    student.open("order", "A new sentence")
    counted, smoothed, neural = map(number, student.listed("sentence"))
    assert counted == 0 < smoothed < neural
    student.say("unseen", "bedroom the in running was cat a")
    assert number(student.listed("sentence")[2]) < neural / 1000
    student.say("unseen", "the dog was walking in the room")
    assert number(student.listed("sentence")[0]) == pytest.approx(3 / 5 / 3 / 2 / 3 * 2 / 2, abs=0.002)


def test_cbow_fills_the_proverb(student):
    student.open("order", "Filling a blank")
    assert next(iter(student.bars("blank"))) == "소"
    student.write("소 잃고 외양간 고친다", "등잔 밑이 어둡다")
    student.say("gapped", "등잔 _ 어둡다")
    assert next(iter(student.bars("blank"))) == "밑이"


def every_stage(lesson):
    usual = lesson.examples[0].settings
    switches = {each.name: each for each in declarations(type(usual)) if each.choices}
    for values in product(*(each.choices for each in switches.values())):
        settings = replace(usual, **dict(zip(switches, values, strict=True)))
        if all(each.applies(settings) or getattr(settings, name) == each.default for name, each in switches.items()):
            yield settings


def test_every_stage_copes_with_any_text(student):
    chance = random.Random(0)
    words = [f"낱말{number}" for number in range(60)]
    overlong = "\n".join(" ".join(chance.choices(words, k=40)) for _ in range(200))
    flow = student.page.flow
    for name, lesson in LESSONS.items():
        student.open(name)
        for settings in every_stage(lesson):
            for text in (" \n", "하나", "a a a\nb\n" + "긴" * 500 + " a", overlong):
                flow.take(lesson.examples[0]._replace(text=text, settings=settings, picked=(5, 5), moment=10**6))
                seen = student.seen
                assert bool(seen.get("formula")) != bool(seen.get("message")), (name, settings)
                assert "nan" not in seen.get("formula", "") and not student.person.notice
                assert text.strip() or seen["message"].startswith("Type a few words")
            assert "formula" in seen and "is left out" in student.page.note.text()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_example_is_whole_on_a_small_projector(student, language):
    student.person.state.language = language
    student.person.settle()
    page = student.page
    for name, lesson in LESSONS.items():
        student.open(name)
        stages = [lesson.examples[0]._replace(settings=each) for each in every_stage(lesson)]
        for example in (*lesson.examples, *stages):
            page.flow.take(example)
            seen = student.seen
            assert seen["formula"] and not page.note.text()
            assert [text for text in seen.values() if text.endswith("…")] == []
            assert page.picture.placing.m11() > 0.95 and page.window().width() == 1280
            for widget in (*page.findChildren(QLabel), *page.findChildren(QAbstractButton)):
                if widget.isVisible():
                    assert widget.visibleRegion().boundingRect() == widget.rect(), (name, widget.text())
                    assert widget.width() >= widget.minimumSizeHint().width()


def test_a_lesson_outlives_a_change_of_language_and_stops_playing_when_left(student):
    student.open("window")
    student.write("하나 둘 셋 넷 다섯")
    student.press(Qt.Key.Key_PageUp)
    student.press(Qt.Key.Key_Space)
    student.person.go("welcome")
    assert not student.page.flow.own.is_playing
    student.person.state.language = "ko"
    student.person.settle()
    student.person.go("learn")
    assert (student.page.text.toPlainText(), student.seen["cbow", "centre"]) == ("하나 둘 셋 넷 다섯", "셋")
    assert student.page.title.text() == "글이 곧 문제집"
