"""Sentences with a bar over each word, and the words that could fill a blank."""

from functools import partial

from PySide6.QtCore import QRectF

from explorer.core.messages import tr
from explorer.gui.learn.board import BODY, LEFT, Board, brief, figure
from explorer.gui.learn.charts import bars, lay_out
from explorer.lessons.order import MODEL_NAMES, Filled, Ordered
from explorer.space.predictions import RARE, probability_text


def paint(board: Board, worked: Ordered | Filled) -> None:
    _sentences(board, worked) if isinstance(worked, Ordered) else _blank(board, worked)


def _sentences(board: Board, worked: Ordered) -> None:
    theme, sentences = board.theme, worked.sentences
    chosen, place = board.picked(len(sentences), max(len(each.chances) for each in sentences))
    place = min(place, len(sentences[chosen].chances) - 1)
    area = BODY
    if unknown := {brief(each.word): None for sentence in sentences for each in sentence.chances if each.mark == RARE}:
        area = board.heading(area, tr("The text never has these words: {words}", words=", ".join(unknown)))
    elif worked.settings.stage == "order":
        is_same = sentences[0].bag == sentences[1].bag
        title = tr("The same bag of words") if is_same else tr("These two differ in their words, not only in order")
        area = board.heading(area, title)
    height = area.height() / len(sentences)
    for number, sentence in enumerate(sentences):
        card = QRectF(area.left(), area.top() + number * height, area.width(), height - 8)
        board.plate(card, edge=theme.line, radius=10, weight=1.2)
        side, total = QRectF(card.left() + 16, card.center().y() - 38, 172, 28), probability_text(sentence.bits)
        board.write(side, tr(MODEL_NAMES[sentence.model]), 18, theme.muted, LEFT, True)
        ink = theme.danger if total == "0" else theme.accent
        board.write(side.translated(0, 38), total, 32, ink, LEFT, True, ("sentence", number))
        width = min(750 / len(sentence.chances), 126)
        floor, tallest = card.bottom() - 44, card.height() - 80
        for at, chance in enumerate(sentence.chances):
            box, is_chosen = QRectF(220 + at * width, floor + 3, width - 5, 34), (number, at) == (chosen, place)
            ink = theme.muted if chance.mark else ""
            board.chip(box, chance.label, 20, theme.accent if is_chosen else "", "" if is_chosen else ink)
            rise = max(tallest * chance.probability, 2)
            bar = QRectF(box.left() + 0.12 * width, floor - rise, box.width() - 0.24 * width, rise)
            fill = theme.accent if is_chosen else board.tint(theme.accent, 0.35)
            board.plate(bar, fill if chance.probability else theme.danger, radius=3)
            over, ink = QRectF(box.left(), bar.top() - 27, box.width(), 26), "" if chance.probability else theme.danger
            board.write(over, probability_text(chance.bits), 19, ink, key=("chance", number, at))
            board.spots[(number, at)] = QRectF(box.left(), card.top(), width, card.height())
    chances = sentences[chosen].chances
    context = [brief(each.word) for each in chances[max(place - worked.settings.window, 0) : place]]
    given = " ".join([tr("〈start〉")] * (place < worked.settings.window) + context)
    word = tr(RARE) if chances[place].mark == RARE else brief(chances[place].label)
    board.formula(
        tr(
            "{chance}. A sentence’s probability is the product of its words’ and its end’s.",
            chance=f"P({word} | {given}) = {probability_text(chances[place].bits)}",
        ),
        " × ".join(probability_text(each.bits) for each in chances) + " =",
        probability_text(sentences[chosen].bits),
    )


def _blank(board: Board, worked: Filled) -> None:
    candidates, blank = worked.prediction.candidates, len(worked.before)
    (chosen,) = board.picked(len(candidates))
    words = [*worked.before, candidates[chosen].word, *worked.after]
    (boxes,), size = lay_out([words], QRectF(BODY.left(), 28, BODY.width(), 84), 36, centred=True)
    for place, (box, word) in enumerate(zip(boxes, words, strict=True)):
        board.chip(box, word, size, board.theme.accent if place == blank else "")
    labels, chances = [each.word for each in candidates], [each.probability for each in candidates]
    cells = bars(
        board, QRectF(160, 124, 680, 350), labels, chances, "blank", [chosen], 1, partial(figure, decimals=3), 58
    )
    board.spots = {(row,): cells.box(row, 0).adjusted(-120, 0, 60, 0) for row in range(len(candidates))}
    around = " ".join(map(brief, [*worked.before, "○", *worked.after]))
    working = f"P({brief(labels[chosen])} | {around}) ="
    board.formula(" ".join(map(str, worked.prediction.notes)), working, figure(chances[chosen], 3))
